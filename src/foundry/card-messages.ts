import { flagOf } from "../core/flags";
import { storedCard, type Card } from "../model/records/card";
import { say } from "./words";

/** Foundry turns `[[…]]` and `@Word[…]` in a message into rolls and links. An invisible joiner keeps them text. */
function inert(words: string): string {
  return foundry.utils.escapeHTML(words.replace(/[[@&]/g, "$&\u2060"));
}

/** The card as it reads with the module off. */
export function contentOf({ title, quality, rolls, lines, facts = [] }: Card): string {
  const heading = quality ? `${say(title)} (${say(quality.label)})` : say(title);
  const rolled = rolls.map(({ label, total, outcome }) => `${say(label)}: ${total ?? ""} ${say(outcome)}`);
  const summary = facts.length ? [facts.map(say).join(" · ")] : [];
  const paragraphs = [...rolled, ...lines.map(say), ...summary].map((line) => `<p>${inert(line)}</p>`);
  return [`<p><strong>${inert(heading)}</strong></p>`, ...paragraphs].join("");
}

/**
 * The message that a check's result takes the place of, if this user may write it. The result names the same check, so
 * posting it again finds the same message.
 */
export function messageToReplace({ actor, prompt, layout }: Card): FoundryMessage | undefined {
  // Dice So Nice hides only a new message until its dice have landed.
  if (!prompt || layout !== "verdict" || game.modules.get("dice-so-nice")?.active) return undefined;
  const found = game.messages.contents.findLast(({ _source }) => {
    const stored = flagOf(_source, "card");
    const card = typeof stored === "string" && stored.includes(prompt) ? storedCard.read(stored).value : undefined;
    return card?.prompt === prompt && card.actor === actor;
  });
  return game.user.isGM || found?.isAuthor ? found : undefined;
}
