import * as v from "valibot";
import type { Json } from "../../core/json";
import { AnyJson, Id } from "../../core/schemas";
import type { Rolled } from "../../rules/contract/rolled";

/** A command on its way to the executor. */
export const Order = v.object({
  /** Sending the same id again never repeats the work. */
  id: Id,
  type: v.string(),
  /** The actor whose owner executes it when no GM is online; null for the world, which needs a GM. */
  actor: v.nullable(v.string()),
  mode: v.picklist(["public", "gm", "blind", "self"]),
  /** Unchecked until the command's own schema has read it. */
  input: AnyJson,
});

export type Order = v.InferOutput<typeof Order>;

export interface Roll extends Rolled {
  formula: string;
  /** The host's own record of the roll, for the chat message. */
  record: Json;
}

/** All the chance that a command may use. */
export interface Dice {
  /** Refuses a formula that the host cannot roll. */
  roll(formula: string): Promise<Roll>;
  newId(): string;
}
