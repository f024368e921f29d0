import type { Plan } from "../ledger/plan";
import type { Rolled } from "../rules/ruleset";
import type { Json } from "../rules/text";

export type RollMode = "public" | "gm" | "blind" | "self";

/** A command on its way to the executor. */
export interface Order {
  /** Sending the same id again never repeats the work. */
  id: string;
  type: string;
  /** The actor whose owner executes it when no GM is online; null for the world, which needs a GM. */
  actor: string | null;
  mode: RollMode;
  /** Unchecked until the command's own schema has read it. */
  input: Json;
}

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

/** Works out what an order would change, and writes nothing. `sender` is the user id that the server gave. */
export type Planner = (order: Order, sender: string, dice: Dice) => Promise<Plan>;
