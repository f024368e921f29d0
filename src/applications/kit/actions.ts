import { text } from "../../core/text";
import type { CommandArgs } from "../../queries/kit/buttons";
import { act } from "./act";
import { withdrawHeld } from "./held";
import { ask } from "./prompt";

/** Handlers by the name in `data-action`, as ApplicationV2 takes them. One table can serve a window and a card. */
export type Actions = Record<string, (event: Event, target: HTMLElement) => unknown>;

/** The arguments that a query gave the button. */
export function argsOf<Args>(target: HTMLElement): Args {
  return JSON.parse(target.dataset.args ?? "{}") as Args;
}

async function command(_event: Event, target: HTMLElement): Promise<void> {
  const { type, actor, input, id } = argsOf<CommandArgs>(target);
  const { confirm, label = "" } = target.dataset;
  if (confirm) {
    if (!(await ask({ title: label, lines: [confirm], ok: text("plain", { text: label }) }))) return;
  }
  await act(type, actor, input, id);
}

/** Every window and card has these. */
export const SHARED_ACTIONS = {
  command,
  withdrawHeld: (_event, target) => withdrawHeld(argsOf<{ id: number }>(target).id),
} satisfies Actions;
