import { text, type Text, type Value } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { Receipt, ReceiptEntry } from "../../model/work/receipt";
import { bookkeeping } from "../cards/bookkeeping";
import { counting } from "../cards/post";
import { nameOf } from "../inventory/stacks";
import { entryOf } from "../items/identity";
import { ofEntry } from "../items/known-items";
import { faceOf } from "../items/marks";
import { placeHere } from "../settings/places";
import { actorNamed } from "../users/known-actors";
import { takeReceipt } from "./receipt";

/** Those who could not know of an item, and cannot see it on its holder's sheet, are not told its name. */
export function describeEntry(env: Env, { amount, item, material }: ReceiptEntry): Value {
  if (material) return text("card.lot", { worth: { money: amount }, name: nameOf(material) });
  if (!item) return { money: amount };
  const what = counting(amount, faceOf(env, item).name);
  const entry = !env.system.facts(item)?.disguise && entryOf(env, item);
  return entry ? ofEntry(env, entry, what, text("secret.something"), item.actor ?? "") : what;
}

export interface ReceiptOptions {
  /** The actor that the step is about. What it gives was agreed beforehand, so a card folds that away. */
  actor: string;
  /** What was consumed went into a product, and is no loss. */
  isFinished?: boolean;
  /** The card's title says what the actor got, if that is a single thing. */
  isGainShown?: boolean;
}

/** A merchant's side of a sale is the buyer's turned round, so it is left out. */
export function receiptLines(env: Env, { holders, setAside, consumed }: Receipt, options: ReceiptOptions): Text[] {
  const line = (key: string, entries: ReceiptEntry[], isFolded = false, name: Value = ""): Text[] => {
    const words = text(key, { name, list: { list: entries.map((entry) => describeEntry(env, entry)) } });
    return entries.length ? [isFolded ? bookkeeping(words) : words] : [];
  };
  const isMerchant = (uuid: string): boolean => placeHere(env).merchants.some(({ actor }) => actor === uuid);
  const ofHolders = holders.flatMap(({ actor, gave, got }) => {
    const [isOwn, name] = [actor === options.actor, actorNamed(env, actorOf(env, actor))];
    if (!isOwn && isMerchant(actor)) return [];
    return [
      ...line(
        gave.some(({ item, material }) => item ?? material) ? "receipt.gives" : "receipt.pays",
        gave,
        isOwn,
        name,
      ),
      ...line("receipt.gets", got, isOwn && options.isGainShown && got.length === 1, name),
    ];
  });
  return [
    ...ofHolders,
    ...line("receipt.setAside", setAside, true),
    ...line(options.isFinished ? "receipt.usedUp" : "receipt.lost", consumed, options.isFinished),
  ];
}

/** The lines for what the command has done since its last receipt. */
export function takeReceiptLines(context: Context, options: ReceiptOptions): Text[] {
  return receiptLines(context, takeReceipt(context), options);
}
