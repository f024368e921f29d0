import type { CommandName, InputOf } from "../../commands";
import { Refused } from "../../core/refusal";
import { send } from "../../foundry/orders";

/** Sends a command that nobody clicked for. A refusal loses nothing, so nobody is told of it. */
export async function sendQuietly<Name extends CommandName>(
  type: Name,
  actor: string | null,
  input: InputOf<Name>,
): Promise<void> {
  try {
    await send(type, actor, input);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
}
