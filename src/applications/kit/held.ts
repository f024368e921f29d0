import type { CommandName } from "../../commands";
import { text, type Text } from "../../core/text";
import { pinNotice } from "../../foundry/chat";
import { say } from "../../foundry/words";
import { button } from "../../queries/kit/buttons";
import type { Notice } from "../../queries/kit/widgets";
import { changed, TOPICS } from "./changes";
import type { ViewEnv } from "./dependencies";

// Clicks that need a GM are kept in this tab until one comes, or until they are withdrawn.

interface Held {
  id: number;
  what: Text;
  /** Tells the click whether to go ahead. */
  settle(goesAhead: boolean): void;
  clearNotice(): void;
}

const NAMED: CommandName[] = ["start", "work", "cancel", "buy", "consent", "runOwn"];

const held = new Map<string, Held>();
let lastId = 0;

function release(key: string, goesAhead: boolean): void {
  const order = held.get(key);
  held.delete(key);
  order?.clearNotice();
  order?.settle(goesAhead);
  changed(TOPICS.held);
}

/** True once a GM has come, and false if the click is withdrawn or made again. */
export function hold(key: string, type: CommandName, why: Text): Promise<boolean> {
  release(key, false);
  const what = text("form.held", { what: text(`form.heldKinds.${NAMED.includes(type) ? type : "other"}`) });
  lastId += 1;
  return new Promise((settle) => held.set(key, { id: lastId, what, settle, clearNotice: pinNotice("info", say(why)) }));
}

export function withdrawHeld(id: number): void {
  for (const [key, order] of held) if (order.id === id) release(key, false);
}

/** All of this tab's, since a helper's click is about a lead whose Workshop they cannot open. */
export function heldNotices(env: ViewEnv): Notice[] {
  env.dependOn(TOPICS.held);
  return [...held.values()].map(({ id, what }) => ({
    id: `held${id}`,
    line: what,
    buttons: [button(text("approval.withdraw"), "withdrawHeld", { id }, { icon: "rotate-left" })],
  }));
}

Hooks.on("userConnected", (user: FoundryUser, connected: boolean) => {
  if (connected && user.isGM) for (const key of [...held.keys()]) release(key, true);
});
