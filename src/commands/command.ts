import * as v from "valibot";
import type { Context, Done } from "../model/ports/context";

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
