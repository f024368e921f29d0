import { flagOf, MODULE_ID } from "../core/flags";
import { stringAt } from "../core/paths";
import type { Text } from "../core/text";
import { findActor, findDocument, itemData } from "../foundry/documents";
import { say } from "../foundry/words";
import { whyAttackIsVoid } from "../queries/owed-checks";

// The mark on the card of an attack that does not count. It is drawn from the weapon, so an undo takes it off.

const MARK = "mm-voided";

function speakerOf({ _source: source }: FoundryMessage): FoundryActor | undefined {
  const [scene, token, actor] = ["scene", "token", "actor"].map((part) => stringAt(source, `speaker.${part}`));
  const onScene = findDocument(`Scene.${scene}.Token.${token}`) as FoundryToken | undefined;
  return onScene?.actor ?? findActor(`Actor.${actor}`);
}

function whyVoid(message: FoundryMessage): Text | undefined {
  const weapons = speakerOf(message)?.items.filter((item) => flagOf(item._source, "voided") !== undefined) ?? [];
  return whyAttackIsVoid(weapons.map(itemData), message.id);
}

function draw(message: FoundryMessage, html: HTMLElement): void {
  const why = message.isContentVisible && whyVoid(message);
  const old = html.querySelector(`.${MARK}`);
  if (!why) return old?.remove();
  if (old) return;
  const mark = Object.assign(document.createElement("div"), { className: `${MODULE_ID} ${MARK}` });
  mark.append(Object.assign(document.createElement("p"), { className: "mm-notice", textContent: say(why) }));
  html.append(mark);
}

// The chat log drops old messages without saying so.
const drawn = new Map<WeakRef<HTMLElement>, string>();

export function markIfVoid(message: FoundryMessage, html: HTMLElement): void {
  draw(message, html);
  drawn.set(new WeakRef(html), message.id ?? "");
}

function redrawIfVoided(changes: unknown): void {
  // In v13 a flag that is removed has an operator before its name.
  if (["voided", "-=voided"].every((name) => flagOf(changes, name) === undefined)) return;
  for (const [reference, id] of drawn) {
    const [html, message] = [reference.deref(), game.messages.get(id)];
    if (html && message) draw(message, html);
    else drawn.delete(reference);
  }
}

export function watchVoidedAttacks(): void {
  Hooks.on("updateItem", (_item, changes) => redrawIfVoided(changes));
}
