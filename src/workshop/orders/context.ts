import * as v from "valibot";
import type { Plan } from "../../ledger/plan";
import type { Reader } from "../../ledger/store";
import { refuse, Refused, text, type Json, type Text } from "../../rules/text";
import type { Env } from "../env";
import type { Veil } from "../secrecy/veil";
import type { UserData } from "../world";
import type { Draft } from "./draft";
import type { Dice, Order } from "./order";

/** One command being planned. */
export interface Context extends Env {
  world: Draft;
  reader: Reader;
  order: Order;
  sender: UserData;
  dice: Dice;
  notices: Plan["notices"];
  events: Json[];
  /** Actors that the sender does not own but this command may change, because of a consent or the stash. */
  permitted: Set<string>;
  /** Set when the order is about something whose name and figures some players may not read. */
  veil?: Veil;
  /** Lets other modules veto a start. */
  mayStart(start: Json): boolean;
}

/** What a command says of itself. Its changes are those of the draft, unless it brings its own. */
export type Done = Pick<Plan, "summary"> & Partial<Pick<Plan, "result" | "undoable" | "changes" | "undoes">>;

/**
 * Who may send it. `owner` and `gm` commands are about an actor; `world` is a GM's and about none. A `crew` command is
 * about an actor whom the sender need not own, and checks their standing itself. A `target` command is
 * about one whom the sender has attacked, and need not even know of.
 */
export type Access = "owner" | "crew" | "target" | "gm" | "world";

export interface Command<Schema extends v.GenericSchema = v.GenericSchema> {
  access: Access;
  input: Schema;
  /** Null when there is nothing to do. */
  run(context: Context, actor: string, input: v.InferOutput<Schema>): Promise<Done | null> | Done | null;
}

export function command<Schema extends v.GenericSchema>(
  access: Access,
  input: Schema,
  run: Command<Schema>["run"],
): Command<Schema> {
  return { access, input, run };
}

export const Flag = v.optional(v.boolean(), false);
export const Short = v.pipe(v.string(), v.maxLength(300));

/** Among a refusal's reasons, tells a GM that it can be overruled. */
export const MAY_OVERRULE = "workshop.mayOverrule";

/** Refuses, unless the GM overrules. Gives what the card must then say. */
export function overcome({ sender }: Context, obstacles: Text[], overrule: boolean): Text[] {
  if (overrule && !sender.isGM) refuse("workshop.gmOnly");
  if (!obstacles.length || overrule) return obstacles.map((what) => text("workshop.overruled", { what }));
  throw new Refused(sender.isGM ? [...obstacles, text(MAY_OVERRULE)] : obstacles);
}
