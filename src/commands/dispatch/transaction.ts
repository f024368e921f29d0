import * as v from "valibot";
import type { Json } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import { ownedActor } from "../../domain/users/known-actors";
import type { Reader } from "../../ledger/store";
import { siteOf, WORLD, type Transaction } from "../../ledger/transaction";
import type { Context, Done } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { Dice, Order } from "../../model/ports/order";
import type { UserData } from "../../model/ports/world";
import { COMMANDS } from "..";
import type { Command } from "../command";
import { createDraft } from "./draft";
import { issueProblem } from "./input";
import { disguised, mustKnowSubject, recordOf, refusalFor, subjectRedaction } from "./secrets";

export interface Surroundings {
  env: Env;
  reader: Reader;
  dice: Dice;
  mayStart(start: Json): boolean;
  yieldToBrowser: Context["yieldToBrowser"];
}

/** Checks who is asking and what for, before anything is worked out. `senderId` is the one that the server gave. */
export function admit(
  env: Env,
  order: Order,
  senderId: string,
): { command: Command; sender: UserData; input: unknown } {
  const sender = env.world.users().find(({ id }) => id === senderId);
  const command = Object.hasOwn(COMMANDS, order.type) && (COMMANDS as Record<string, Command>)[order.type];
  if (!sender || !command || (command.access === "world") !== (order.actor === null)) refuse("workshop.malformed");
  if (!sender.isGM && (command.access === "gm" || command.access === "world")) refuse("workshop.gmOnly");
  if (order.actor !== null) actorOf(env, order.actor);
  if (order.actor !== null && command.access === "owner") ownedActor(env, sender, order.actor);
  if (command.access !== "target") mustKnowSubject(env, sender, order);
  const input = v.safeParse(command.input, order.input, { abortEarly: true });
  if (input.success) return { command, sender, input: input.output };
  throw new Refused(input.issues.map(issueProblem));
}

export async function runCommand(command: Command, context: Context, input: unknown): Promise<Done | null> {
  try {
    return await command.run(context, context.order.actor ?? WORLD, input);
  } catch (error) {
    throw error instanceof Refused ? refusalFor(context, error) : error;
  }
}

/** Gives the order a draft of the world to work on. */
export function contextFor({ env, ...surroundings }: Surroundings, order: Order, sender: UserData): Context {
  return {
    ...env,
    ...surroundings,
    world: createDraft(env.world, [env.system.quantityPath(), env.system.attachmentsPath ?? []].flat()),
    order,
    sender,
    redaction: subjectRedaction(env, order),
    notices: [],
    events: [],
    permitted: new Set(),
  };
}

/** Works out what an order would change, and writes nothing. */
export async function transactionOf(
  surroundings: Surroundings,
  order: Order,
  senderId: string,
): Promise<Transaction | null> {
  const { env, dice } = surroundings;
  const { command, sender, input } = admit(env, order, senderId);
  let rolled = false;
  const roll: Dice["roll"] = (formula) => {
    rolled = true;
    return dice.roll(formula);
  };
  const context = contextFor({ ...surroundings, dice: { ...dice, roll } }, order, sender);
  const { world } = context;
  const done = await runCommand(command, context, input);
  if (!done) return null;
  const changes = (done.changes ?? world.changes()).map((change) => disguised(env, change));

  // Each command checks its own permissions. This is the net under them all.
  const reached = changes.map(siteOf);
  const borrowed = (site: string): boolean =>
    !context.permitted.has(site) && (site === WORLD || !world.owns(sender.id, site));
  if (!sender.isGM && reached.some(borrowed)) refuse("workshop.gmOnly");

  const { undoable = true, undoes } = done;
  const { notices, events } = context;
  return { ...recordOf(context, done, rolled), changes, notices, events, undoable, undoes };
}
