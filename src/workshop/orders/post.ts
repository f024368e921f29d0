import type { Rolled } from "../../rules/ruleset";
import { text, type Json, type Text } from "../../rules/text";
import { actorOf } from "../env";
import { messagesFor, type Delivery } from "../secrecy/cards";
import { veiled } from "../secrecy/veil";
import { gmsOf } from "../users";
import type { CardInput } from "./card";
import type { Context, Done } from "./context";

/** Adds a chat card to the plan, in the sender's roll mode and for those who may know of it. */
export function post(context: Context, card: CardInput, delivery: Delivery = {}): void {
  const { order, veil } = context;
  const words = { title: veiled(card.title, veil), lines: card.lines.map((line) => veiled(line, veil)) };
  for (const message of messagesFor(context, { step: order.id, ...card, ...words }, delivery)) {
    context.notices.push({ id: context.dice.newId(), body: JSON.parse(JSON.stringify(message)) as Json });
  }
}

/** Posts a plain card about an actor. It tells of no roll, so no roll mode keeps it from the GM. */
export function announce(context: Context, actor: string, key: string, lines: Text[]): Done {
  const title = text(key, { name: actorOf(context, actor).name });
  post(context, { actor, title, lines }, { also: context.sender.isGM ? [] : gmsOf(context) });
  return { summary: lines.length === 1 && lines[0] ? lines[0] : title };
}

/** Tells other modules, once the plan is done. */
export function emit(context: Context, name: string, data: Json): void {
  context.events.push({ name, data });
}

const MOST_DICE_SHOWN = 30;

export function shownDice({ dice }: Rolled): number[] {
  return dice.flatMap(({ results }) => results).slice(0, MOST_DICE_SHOWN);
}
