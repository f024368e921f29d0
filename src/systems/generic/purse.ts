import { bothNames } from "../../core/babele";
import type { ItemSource } from "../../core/item-source";
import { valueAt } from "../../core/paths";
import { canWrite } from "../../domain/settings/can-write";
import { readPrice, writeNumber } from "../../domain/typing/numbers";
import type { Currency, Pile } from "../../model/ports/adapter";
import type { ActorData } from "../../model/ports/world";
import { folded } from "../common/read";
import { mainCoin, smallestCoin } from "./coins";
import { coinFields, numberIn, pathIn } from "./fields";
import { keptPath } from "./kept-coins";
import type { Setup } from "./setup";
import { NOT_A_THING } from "./world";

/** A field on an actor that holds money. `each` is how many of `coin` make 1 there. */
interface PurseField {
  path: string;
  coin: string;
  each: number;
  sum?: boolean;
}

const comparable = (name: string) => folded(name) || name;

/** The id of the coin that an item is. Its name tells, as the same coin comes from many sources. */
export function coinOfItem(source: ItemSource, setup: Setup): string | undefined {
  const names = bothNames(source).map(comparable);
  const found = [...setup.coinItems].find(([, wanted]) => names.includes(comparable(wanted)));
  return found && !NOT_A_THING.test(source.type) ? found[0] : undefined;
}

/** What one entry of the GM's Purse setting finds on an actor. */
export function purseFields(source: object, coin: string, place: string, currency: Currency): PurseField[] {
  const group = coin ? [] : coinFields(source, place, currency);
  if (group.length) return group.map((field) => ({ path: field.path, coin: field.coin.id, each: 1 }));
  const path = pathIn(source, [place]);
  if (!path) return [];
  if (coin) return [{ path, coin, each: 1 }];
  return [{ path, coin: smallestCoin(currency).id, each: mainCoin(currency).worth, sum: true }];
}

/** Whatever cannot be read gives no pile, so is never written. */
function pileIn({ uuid, source }: ActorData, { path, coin, each, sum }: PurseField, currency: Currency): Pile[] {
  const from = valueAt(source, path) ?? 0;
  const isText = typeof from === "string";
  const inCoins = isText && sum ? readPrice(from, currency) : undefined;
  const amount = isText && !from.trim() ? 0 : (numberIn(from) ?? numberIn(inCoins));
  if (amount === undefined || !canWrite(source, path)) return [];
  const count = Math.max(0, Math.floor(amount * each + 1e-4));
  const pile = { uuid, path, coin, count, ...(sum && { sum }) };
  if (!isText) return [each === 1 ? pile : { ...pile, scale: 1 / each }];
  // Working from the difference keeps a debt, or a part of a coin, that the count leaves out.
  const label = /\p{L}/u.test(from) ? ` ${mainCoin(currency).label}` : "";
  const to = (now: number) => writeNumber(Math.max(Math.min(0, amount), amount + (now - count) / each)) + label;
  return [{ ...pile, written: { from, to } }];
}

function itemPiles({ items }: ActorData, setup: Setup, path: string): Pile[] {
  return items.flatMap(({ uuid, source }) => {
    const coin = coinOfItem(source, setup);
    const quantity = Number(valueAt(source, path) ?? 0);
    if (!coin || !(quantity >= 0) || !canWrite(source, path)) return [];
    return { uuid, path, coin, count: Math.floor(quantity) };
  });
}

export function purse(actor: ActorData, setup: Setup, quantityPath: string): Pile[] {
  const { currency, coinItems } = setup;
  const onSheet = [...setup.purse]
    .flatMap(([coin, place]) => purseFields(actor.source, coin, place, currency))
    .flatMap((field) => pileIn(actor, field, currency));
  // We keep the coins that have no place on this actor. What we kept before they had one can still be spent.
  const hasPlace = (coin: string) => coinItems.has(coin) || onSheet.some((pile) => pile.coin === coin || pile.sum);
  const kept = setup.kept
    .flatMap(({ key, coin, each }) => pileIn(actor, { path: keptPath(key), coin, each }, currency))
    .filter(({ path }) => !onSheet.some((pile) => pile.path === path))
    .map((pile) => (pile.scale || hasPlace(pile.coin) ? { ...pile, spendOnly: true } : pile))
    .filter(({ count, spendOnly }) => count || !spendOnly);
  return [...onSheet, ...itemPiles(actor, setup, quantityPath), ...kept];
}
