// Herbs, ores, monster parts and materials sell for half their price, wherever there is a market.

import { roundDown } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { coinOf } from "../inventory/coin";
import { blueprintFor, isGathered, isWrittenOut } from "../items/blueprint-for";
import { loadEntries, sameThings } from "../items/identity";
import { faceOf } from "../items/marks";
import { trustedEntry } from "../items/verification";
import { harvestRules } from "../places/creatures";
import { entryOfFind } from "../places/finds";
import { offeredRulesets } from "../settings/offered";
import { optionsOf, rulesetOf, settingsOf } from "../settings/options";
import { placeHere } from "../settings/places";
import { cheapestCost } from "./cheapest";

const SHARE = 0.5;

/** A place has one if it has a merchant, or sells materials. Rules that have no materials go by the first that has. */
export function hasMarketHere(env: Env): boolean {
  const ruleset = [rulesetOf(optionsOf(env).ruleset), ...offeredRulesets(env.system)].find(
    ({ materials }) => materials,
  );
  const settings = ruleset && settingsOf(env, ruleset);
  const sells =
    settings &&
    ruleset.materials?.stocks(settings).some((stock) => typeof ruleset.materials?.markup(stock, settings) === "number");
  return sells !== false || placeHere(env).merchants.length > 0;
}

/** What a market pays for so much worth, in smallest coins. */
export function proceedsOf(env: Env, worth: number): number {
  return roundDown((worth * SHARE) / coinOf(env));
}

/** Gives a test of whether a market buys a carried item: it is tagged as gathered, or a harvest rule gives it. */
export function saleTest(env: Env): (item: ItemData) => boolean {
  const finds = harvestRules(env).flatMap((rule) => (rule.mode === "every" ? rule.finds : []));
  const parts = new Set(finds.flatMap((find) => (find.kind === "item" && entryOfFind(env, find)?.uuid) || []));
  return (item) => {
    const facts = env.system.facts(item);
    const entry = facts?.price && facts.quantity && !facts.disguise ? trustedEntry(env, item) : undefined;
    return entry !== undefined && (isGathered(env, entry) || sameThings(env, entry).some((uuid) => parts.has(uuid)));
  };
}

/** The worth of one, of which a market pays half. That is never more than it costs to make, or than its entry's price. */
export async function saleWorth(env: Env, actor: string, item: ItemData): Promise<number> {
  await loadEntries(env, [item]);
  const entry = trustedEntry(env, item) ?? refuse("market.notBought", { name: faceOf(env, item).name });
  const price = Math.min(...[item, entry].map((one) => env.system.facts(one)?.price ?? 0));
  const canBeMade = !isGathered(env, entry) || isWrittenOut(env, blueprintFor(env, entry)?.blueprint);
  return canBeMade ? Math.min(price, (await cheapestCost(env, actor, entry)) / SHARE) : price;
}
