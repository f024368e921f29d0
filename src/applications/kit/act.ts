import type { CommandName, InputOf } from "../../commands";
import type { Json } from "../../core/json";
import { Refused } from "../../core/refusal";
import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { send } from "../../foundry/orders";
import { loadScript } from "../../foundry/start-up";
import { say } from "../../foundry/words";
import { hold } from "./held";

/**
 * Sends a command for a click, and says why when it is refused. Gives the result, or undefined when nothing came of it.
 * A GM is offered to overrule what can be, and a click that needs a GM waits for one.
 */
export async function act<Name extends CommandName>(
  type: Name,
  actor: string | null,
  input: InputOf<Name>,
  id?: string,
): Promise<Json | undefined> {
  try {
    return await send(type, actor, input, id);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.has("may-overrule")) {
      const { ask } = await loadScript(import("./prompt"));
      const agreed = await ask({ title: text("form.overrule"), lines: error.reasons, ok: text("form.overrule") });
      return agreed ? act(type, actor, { ...input, overrule: true }) : undefined;
    }
    // An assistant's own change is refused: made later, it could overwrite what the GM had done meanwhile.
    if (error.has("needs-gm") || (error.has("needs-settings") && !game.user.isGM)) {
      const why = text(error.has("needs-gm") ? "form.waitsForGM" : "form.waitsForSettings");
      return (await hold(JSON.stringify([type, actor, input, id]), type, why)) ? act(type, actor, input) : undefined;
    }
    notify(error.has("stale") ? "info" : "warn", say({ sentences: error.reasons }));
    return undefined;
  }
}

/** For a click that works something out before it sends a command, and may be refused there. */
export async function warningOfRefusal(run: () => Promise<void>): Promise<void> {
  try {
    await run();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    notify("warn", say({ sentences: error.reasons }));
  }
}
