import type { Rolled } from "../../rules/ruleset";
import { text, type Json, type Text } from "../../rules/text";
import { actorOf } from "../env";
import { gmsOf } from "../users";
import type { CardInput } from "./card";
import type { Context, Done } from "./context";

interface Delivery {
  records?: Json[];
  /** Whispers it to these users, whatever the roll mode. */
  only?: string[];
  /** Those who must see it even when the sender's roll mode is private. */
  also?: string[];
}

/** Adds a chat card to the plan, in the sender's roll mode. */
export function post(context: Context, card: CardInput, { records = [], only, also = [] }: Delivery = {}): void {
  const { order, sender } = context;
  const audience = order.mode === "self" ? [sender.id, ...also] : [...gmsOf(context), ...also];
  const whisper = [...new Set(only ?? (order.mode === "public" ? [] : audience))];
  const blind = order.mode === "blind" && !only && (records.length > 0 || Boolean(card.rolls?.length));
  // An author sees all but a blind roll, so a message that is not meant for the sender is the executor's own.
  const author = (only && !only.includes(sender.id)) || (blind && !records.length) ? "" : sender.id;
  const body = { card: { step: order.id, ...card }, author, whisper, blind, records };
  context.notices.push({ id: context.dice.newId(), body: JSON.parse(JSON.stringify(body)) as Json });
}

/** Posts a plain card about an actor. */
export function announce(context: Context, actor: string, key: string, lines: Text[]): Done {
  const title = text(key, { name: actorOf(context, actor).name });
  post(context, { actor, title, lines });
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
