import { same, type Values } from "../../core/json";
import type { Currency } from "../../model/ports/adapter";
import { exact } from "../common/read";
import { mainCoin, realCoins, smallestCoin, type Coin } from "./coins";
import { keptCoins, type KeptCoin } from "./kept-coins";
import { readSetup } from "./setup";

/** Which new coin each old one has become, dearest first. One that was removed has none. */
function successors(before: Currency, after: Currency): Map<Coin, Coin> {
  const [old, now] = [realCoins(before), realCoins(after)];
  const worths = (coins: Coin[]) => coins.map(({ worth }) => worth);
  if (same(worths(old), worths(now))) return new Map(old.map((coin, place) => [coin, now[place]!]));

  const stayed = old.filter((coin) => now.some(({ id }) => id === coin.id));
  const namesakes = stayed.map((coin) => now.find(({ id }) => id === coin.id)!);
  // Names that have changed places no longer mean the same coins.
  const swapped = namesakes.some((coin, place) => coin.worth > (namesakes[place - 1] ?? coin).worth);
  if (!stayed.length || swapped) return new Map([[mainCoin(before), mainCoin(after)]]);
  return new Map(stayed.map((coin, place) => [coin, namesakes[place]!]));
}

function carriedOver(kept: KeptCoin[], before: Currency, after: Currency): KeptCoin[] {
  const became = successors(before, after);
  // What was removed keeps its worth beside the main coin, or else beside the dearest that is left.
  const anchor = became.has(mainCoin(before)) ? mainCoin(before) : [...became.keys()][0]!;
  const rate = became.get(anchor)!.worth / anchor.worth;
  return kept.map(({ key, coin: id, each }) => {
    const coin = before.coins.find((known) => known.id === id)!;
    const successor = became.get(coin);
    if (successor && each === 1) return { key, coin: successor.id, each };
    const worth = exact(each * (successor?.worth ?? coin.worth * rate));
    const equal = after.coins.find((known) => known.worth === worth);
    return equal ? { key, coin: equal.id, each: 1 } : { key, coin: smallestCoin(after).id, each: worth };
  });
}

/** The new configuration, with the record that keeps the worth of the purses that the module holds. */
export function withPursesKept(before: Values, after: Values): Values {
  const old = readSetup(before);
  const { currency } = readSetup(after);
  if (same(old.currency.coins, currency.coins)) return after;
  return { ...after, keptCoins: keptCoins(carriedOver(old.kept, old.currency, currency), currency) };
}
