import { send } from "../../foundry/orders";
import { Refused } from "../../rules/text";
import type { CommandName, InputOf } from "../../workshop/commands";

/** Sends a command that nobody clicked for. A refusal loses nothing, so nobody is told of it. */
export async function sendQuietly<Name extends CommandName>(
  type: Name,
  actor: string,
  input: InputOf<Name>,
): Promise<void> {
  try {
    await send(type, actor, input);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
}
