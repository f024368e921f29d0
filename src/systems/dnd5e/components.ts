// The spells of 2024 give a component's price only in words: "a diamond worth 300+ GP, which the spell consumes".

import type { ItemData } from "../../model/ports/world";
import { asList, asNumber, asRecord, asString, exact, stored } from "../common/read";
import { goldPiece } from "./money";

const PRICE = /(\d[\d,]*)\+? ?(gp|sp|cp|copper pieces?)\b( each)?/gi;
const CONSUMES = /\bconsume[sd]\b/i;
const PER_GOLD: Record<string, number> = { g: 1, s: 10, c: 100 };
const COUNTS = { "pair of": 2, two: 2, three: 3, four: 4 };

/** `cost` is the price of what is consumed, and `kept` that of the rest, in the main currency. */
export type Components = { text: string; cost: number; consumed: boolean; kept: number; isUnread: boolean };

/** Each price in gold, and whether it comes before the words that say what is consumed. */
function pricesIn(words: string, isConsumed: boolean): { gold: number; isConsumed: boolean }[] {
  const consumedUpTo = CONSUMES.exec(words)?.index ?? (isConsumed ? Infinity : -1);
  return [...words.matchAll(PRICE)].map(({ 1: amount = "", 2: coin = "", 3: each, index }) => {
    const clause =
      words
        .slice(0, index)
        .split(/,| and /)
        .at(-1) ?? "";
    const [, count = 1] = Object.entries(COUNTS).find(([word]) => each && clause.includes(`${word} `)) ?? [];
    const gold = (count * Number(amount.replaceAll(",", ""))) / (PER_GOLD[coin.charAt(0).toLowerCase()] ?? 1);
    return { gold, isConsumed: index < consumedUpTo };
  });
}

/** Null for a spell with no Material component. A number that is no price in English may be one in another language. */
export function componentsOf(spell: ItemData): Components | null {
  if (!asList(stored(spell, "properties")).includes("material")) return null;
  const { value, cost, consumed } = asRecord(stored(spell, "materials"));
  const [words, isConsumed] = [asString(value), consumed === true];
  const prices = asNumber(cost) ? [{ gold: asNumber(cost), isConsumed }] : pricesIn(words, isConsumed);
  const total = (wanted: boolean): number =>
    exact(goldPiece() * prices.reduce((sum, price) => sum + (price.isConsumed === wanted ? price.gold : 0), 0));
  const isUnread = !prices.length && /\d/.test(words);
  return { text: words, cost: total(true), consumed: total(true) > 0, kept: total(false), isUnread };
}
