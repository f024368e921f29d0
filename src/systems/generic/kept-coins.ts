import { isWritablePath } from "../../core/data-path";
import type { Currency } from "../../model/ports/adapter";
import { isLike } from "../../rules/contract/values";
import { asList, FLAGS } from "../common/read";

/**
 * What one key of the `purse` flag counts: each 1 there is `each` of `coin`. A change of coins rewrites this table and
 * no purse, so it reaches every token, every actor in a compendium, and every step that may yet be undone.
 */
export type KeptCoin = { key: string; coin: string; each: number };

export const keptPath = (key: string): string => `${FLAGS}.purse.${key}`;

/** The table, with a key for each coin that has none. Until the coins first change, that is the coin's own id. */
export function keptCoins(stored: unknown, { coins }: Currency): KeptCoin[] {
  const kept = asList(stored)
    .filter((entry) => isLike(entry, { key: "", coin: "", each: 0 }))
    .filter(({ key, coin, each }) => isWritablePath(keptPath(key)) && each > 0 && coins.some(({ id }) => id === coin));
  for (const { id } of coins) {
    if (kept.some(({ coin, each }) => coin === id && each === 1)) continue;
    let key = id;
    while (kept.some((entry) => entry.key === key)) key += "-new";
    kept.push({ key, coin: id, each: 1 });
  }
  return kept;
}
