import type { CommandName } from "../../commands";
import { text, type Text } from "../../core/text";
import { pinNotice } from "../../foundry/chat";
import { say } from "../../foundry/words";
import { button } from "../../queries/kit/buttons";
import type { Notice } from "../../queries/kit/widgets";
import { changed, TOPICS } from "./changes";

// Clicks that need a GM are kept in this tab until one comes, or until they are withdrawn.

interface Held {
  id: number;
  actor: string | null;
  what: Text;
  resume(): unknown;
  clearNotice(): void;
}

const NAMED: CommandName[] = ["start", "work", "cancel", "buy", "consent", "runOwn"];

const held = new Map<string, Held>();
let lastId = 0;

function release(key: string): Held | undefined {
  const order = held.get(key);
  held.delete(key);
  order?.clearNotice();
  changed(TOPICS.held);
  return order;
}

export function hold(key: string, type: CommandName, actor: string | null, why: Text, resume: () => unknown): void {
  release(key);
  const what = text("form.held", { what: text(`form.heldKinds.${NAMED.includes(type) ? type : "other"}`) });
  lastId += 1;
  held.set(key, { id: lastId, actor, what, resume, clearNotice: pinNotice("info", say(why)) });
}

export function withdrawHeld(id: number): void {
  for (const [key, order] of held) if (order.id === id) release(key);
}

export function heldNotices(actor: string): Notice[] {
  const own = [...held.values()].filter((order) => order.actor === actor);
  return own.map(({ id, what }) => ({
    id: `held${id}`,
    line: what,
    buttons: [button(text("approval.withdraw"), "withdrawHeld", { id }, { icon: "rotate-left" })],
  }));
}

Hooks.on("userConnected", (user: FoundryUser, connected: boolean) => {
  if (connected && user.isGM) for (const key of [...held.keys()]) release(key)?.resume();
});
