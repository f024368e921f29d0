import type { Globals } from "../client/globals";
import type { HostMessage } from "../client/messages";

/**
 * Shows Dice So Nice to other modules. It hides a new message while its dice roll, and not one that is changed. Gives
 * the messages that are on show, with all dice still in the air.
 */
export function activateDiceSoNice({ game, Hooks }: Globals): () => HostMessage[] {
  const rolling = new Set<string>();
  game.modules.set("dice-so-nice", { id: "dice-so-nice", version: "5.2.0", active: true });
  Hooks.on("createChatMessage", ({ id, rolls }: HostMessage) => void (rolls.length && rolling.add(id)));
  return () => game.messages.filter(({ id }) => !rolling.has(id));
}
