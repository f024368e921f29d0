import type { Json } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { CardInput } from "../../model/records/card";
import type { Rolled } from "../../rules/contract/rolled";
import { gmsOf } from "../users/users";
import { veiled } from "../users/veil";
import { messagesFor, type Delivery } from "./audience";

/** Adds a chat card to the transaction, in the sender's roll mode and for those who may know of it. */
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

/** Tells other modules, once the transaction is done. */
export function emit(context: Context, name: string, data: Json): void {
  context.events.push({ name, data });
}

const MOST_DICE_SHOWN = 30;

export function shownDice({ dice }: Rolled): number[] {
  return dice.flatMap(({ results }) => results).slice(0, MOST_DICE_SHOWN);
}
