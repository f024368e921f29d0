import * as v from "valibot";
import { flagOf } from "../core/flags";
import { stringAt } from "../core/paths";
import { Refused } from "../core/refusal";
import { allotRecipe, hasAll } from "../domain/blueprints/allotment";
import { inventoryOf } from "../domain/blueprints/inventory";
import { wealthOf } from "../domain/inventory/purse";
import { holdingsOf, worthServing } from "../domain/inventory/stacks";
import { holdersOf } from "../domain/inventory/supply";
import { blueprintAt, isHidden, keyFor } from "../domain/items/blueprint-for";
import { isShown } from "../domain/items/known-items";
import { appraise } from "../domain/jobs/appraise";
import { inCombat, materialsUsed, needOf } from "../domain/jobs/needs";
import { policyObstacles } from "../domain/jobs/obstacles";
import { originalFrom, recipeFor, type Original } from "../domain/jobs/source";
import type { Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";
import { Spec } from "../model/records/spec";
import type { Quote } from "../rules/contract/ruleset";

export interface Entry extends Original {
  /** The name as a search sees it. */
  folded: string;
}

export interface Filter {
  search: string;
  /** Blank for all. */
  category: string;
  rarity: string;
}

export function fold(words: string): string {
  return words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Those of the items that this user may see and this actor may make, by name. */
export function catalogueOf(env: Env, user: UserData, actor: string, items: ItemData[]): Entry[] {
  const { system } = env;
  const entries = items.flatMap((item): Entry[] => {
    const facts = system.facts(item);
    const key = keyFor(env, item);
    const packed = system.containerPath && stringAt(item.source, system.containerPath);
    if (!facts || facts.money || packed || flagOf(item.source, "material") || (key && !blueprintAt(env, key)))
      return [];
    if (!user.isGM && (facts.disguise || isHidden(env, user, actor, item) || !isShown(env, user, item))) return [];
    const source = originalFrom(env, item);
    if ((!key && facts.price === null) || policyObstacles(env, actor, source).length) return [];
    return [{ ...source, folded: fold(item.source.name) }];
  });
  return entries.sort((a, b) => (a.folded < b.folded ? -1 : Number(a.folded > b.folded)));
}

export function filtered(entries: Entry[], { search, category, rarity }: Filter): Entry[] {
  const words = fold(search).split(/\s+/);
  const kindOf = ({ facts }: Entry): string => (facts.consumable ? "consumable" : facts.category);
  return entries.filter(
    (entry) =>
      words.every((word) => entry.folded.includes(word)) &&
      (!category || kindOf(entry) === category) &&
      (!rarity || entry.facts.rarity === rarity),
  );
}

export interface Prospect {
  quote?: Quote;
  /** It could be started now, with the usual choices, and with nothing bought. */
  ready: boolean;
}

/** Looks over the actor's goods once, and gives a quick test for any number of entries. */
export function prospector(env: Env, user: UserData, actor: string): (entry: Original) => Prospect {
  const holders = holdersOf(env, actor, true);
  const holdings = holders.flatMap((holder) => holdingsOf(env, holder));
  const inventory = inventoryOf(env, holders);
  const wealth = wealthOf(env, actor);
  const busy = inCombat(env, [actor]).length > 0;
  const spec = v.parse(Spec, { item: null });
  return (entry) => {
    try {
      const { job, quote } = appraise(env, user, actor, spec, entry);
      if (!quote.ok) return { ready: false };
      const { material, coins } = needOf(env, { job, quote, fromStash: true });
      const recipe = recipeFor(spec, entry);
      const have = material ? worthServing(holdings, material) : wealth;
      if (busy || have < coins || !hasAll(inventory, recipe, quote.quantity)) return { quote, ready: false };
      const used = materialsUsed(env, allotRecipe(inventory, recipe, quote.quantity));
      return { quote, ready: !material || have - worthServing(used, material) >= coins };
    } catch (error) {
      if (error instanceof Refused) return { ready: false };
      throw error;
    }
  };
}
