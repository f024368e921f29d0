// How much of each find one creature has.

import { range, roundDown } from "../../core/numbers";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { MOST_OF_AN_ITEM, type Find, type Source } from "../../model/records/source";
import { spreadOf } from "../../rules/kit/dice";
import { gameRuleset } from "../settings/offered";
import { optionsOf } from "../settings/options";
import { countOfFind, entryOfFind } from "./finds";

/** "1d4 + 1" twice is "2d4 + 2". */
function times(count: string, factor: number): string {
  return count.replace(/(\d*)(d\d+)|\d+/g, (number, dice: string, faces?: string) =>
    faces ? `${Number(dice || 1) * factor}${faces}` : String(Number(number) * factor),
  );
}

export function averageOf(count: string): number {
  return [...(spreadOf(count) ?? [])].reduce((sum, [total, chance]) => sum + total * chance, 0);
}

/** Whole counts, in about the given proportions, that come to the worth. What the dearer cannot use goes to the cheaper. */
function countsWorth(parts: { price: number; share: number }[], worth: number): number[] {
  const counts = parts.map(() => 0);
  const order = range(parts.length).sort((a, b) => (parts[b]?.price ?? 0) - (parts[a]?.price ?? 0));
  let [left, whole] = [worth, parts.reduce((sum, { price, share }) => sum + price * share, 0)];
  for (const place of order) {
    const { price = 0, share = 0 } = parts[place] ?? {};
    const exact = (share * left) / whole;
    const count = Math.min(MOST_OF_AN_ITEM, place === order.at(-1) ? Math.max(1, Math.round(exact)) : roundDown(exact));
    counts[place] = count;
    left -= count * price;
    whole -= share * price;
  }
  return counts;
}

function byChallenge(env: Env, finds: Find[], worth: number): Find[] {
  const priced = finds.flatMap((find) => {
    const entry = find.kind === "item" ? entryOfFind(env, find) : undefined;
    const price = entry && env.system.facts(entry)?.price;
    return price ? { find, price, share: averageOf(countOfFind(find)) } : [];
  });
  const counts = countsWorth(priced, worth);
  return finds.flatMap((find) => {
    const count = counts[priced.findIndex((one) => one.find === find)];
    if (count === undefined) return find;
    return count ? { ...find, count: String(count) } : [];
  });
}

export function findsOn(env: Env, { finds, byChallenge: isScaled }: Source, creature: ActorData): Find[] {
  const { size = 0, challenge } = env.system.creature?.(creature) ?? {};
  const gold = isScaled && challenge !== undefined ? gameRuleset(env)?.harvestWorth?.(challenge) : undefined;
  if (gold !== undefined)
    return byChallenge(env, finds, (gold * (env.system.goldPiece?.() ?? 1) * optionsOf(env).harvestWorth) / 100);
  return finds.map((find) =>
    "count" in find && find.bySize ? { ...find, count: times(find.count, 2 ** size) } : find,
  );
}
