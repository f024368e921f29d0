import type { Json } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { CardInput } from "../../model/records/card";
import type { Rolled } from "../../rules/contract/rolled";
import { redact } from "../users/redaction";
import { playersWho } from "../users/secret";
import { gmsOf } from "../users/users";
import { messagesFor, type Delivery } from "./audience";

function asText(fact: Value): Text {
  return typeof fact === "object" && "key" in fact ? fact : text("plain", { text: fact });
}

/** Adds a chat card to the transaction, in the sender's roll mode and for those who may know of it. */
export function post(context: Context, card: CardInput, delivery: Delivery = {}): void {
  const { order, redaction } = context;
  const words = {
    title: redact(card.title, redaction),
    lines: card.lines.map((line) => redact(line, redaction)),
    facts: card.facts?.map((fact) => (redaction ? redact(asText(fact), redaction) : fact)),
  };
  for (const message of messagesFor(context, { step: order.id, ...card, ...words }, delivery)) {
    context.notices.push({ id: context.dice.newId(), body: JSON.parse(JSON.stringify(message)) as Json });
  }
}

/** Posts a card that tells of no roll, so that no roll mode keeps it from the GM. */
export function postOpenly(context: Context, card: CardInput): void {
  post(context, card, { also: context.sender.isGM ? [] : gmsOf(context) });
}

/** Posts a card that is about no actor, and that every player may read. */
export function postToAll(context: Context, card: Omit<CardInput, "actor">): void {
  post(context, { ...card, actor: null, step: undefined }, { aware: playersWho(context, () => true) });
}

/** Posts a plain card about an actor. */
export function announce(context: Context, actor: string, key: string, lines: Text[]): Done {
  const title = text(key, { name: actorOf(context, actor).name });
  postOpenly(context, { actor, title, lines });
  return { summary: lines.length === 1 && lines[0] ? lines[0] : title };
}

/** A thing's name, with its count when there are several. */
export function counting(count: number, name: string): Text | string {
  return count > 1 ? text("card.several", { count, name }) : name;
}

/** Tells other modules, once the transaction is done. */
export function emit(context: Context, name: string, data: Json): void {
  context.events.push({ name, data });
}

const MOST_DICE_SHOWN = 30;

export function shownDice({ dice }: Rolled): number[] {
  return dice.flatMap(({ results }) => results).slice(0, MOST_DICE_SHOWN);
}
