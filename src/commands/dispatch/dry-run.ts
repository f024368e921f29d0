import type { Json } from "../../core/json";
import { Refused } from "../../core/refusal";
import { trialIds } from "../../domain/places/checking";
import { wholeReceipt } from "../../domain/receipts/receipt";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { Dice, Order } from "../../model/ports/order";
import type { Receipt } from "../../model/work/receipt";
import type { CommandName, InputOf } from "..";
import { admit, contextFor, runCommand } from "./transaction";

/** What a command would do if it were sent now. */
export interface DryRun {
  /** Why it would be refused. It then has no receipt. */
  refusal?: Refused;
  receipt?: Receipt;
  result?: Json;
  /** The world as the command would leave it. */
  after: Env;
}

class NeedsDice extends Error {}

function stopAtRoll(): never {
  throw new NeedsDice();
}

/**
 * Runs a command on a draft that is then thrown away. Unless it is given dice to `roll`, it stops at the first roll, and
 * its receipt is of what is paid whatever the result.
 */
export async function dryRun<Name extends CommandName>(
  env: Env,
  user: Viewer,
  asked: { type: Name; actor: string | null; input: InputOf<Name> },
  roll: Dice["roll"] = stopAtRoll,
): Promise<DryRun> {
  const order: Order = { ...asked, input: asked.input as Json, id: "dryRun", mode: "public" };
  const { actor, peek, setting } = env.world;
  const reader = { read: (uuid: string) => (actor(uuid) ?? peek(uuid))?.source, setting };
  const surroundings = {
    env,
    reader,
    dice: { roll, newId: trialIds() },
    mayStart: () => true,
    yieldToBrowser: async () => {},
  };
  try {
    const { command, sender, input } = admit(env, order, user.id);
    const context = contextFor(surroundings, order, sender);
    const done = await runCommand(command, context, input).catch((error: unknown) => {
      if (!(error instanceof NeedsDice)) throw error;
    });
    return { receipt: wholeReceipt(context), result: done?.result, after: context };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { refusal: error, after: env };
  }
}
