import { toCoins } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Goods } from "../../model/records/goods";
import type { Material } from "../../model/records/material";
import type { Terms } from "../../model/records/terms";
import type { Job, Quote } from "../../rules/contract/ruleset";
import { allotRecipe, lacking, type Allotment } from "../blueprints/allotment";
import { inventoryOf } from "../blueprints/inventory";
import { coinOf, money } from "../inventory/coin";
import { cannotPay, wealthOf } from "../inventory/purse";
import { stackOf, worthServing } from "../inventory/stacks";
import { holdersOf, shortages, supplyOf, type Need } from "../inventory/supply";
import { basketHere, type Basket } from "../places/buying";
import { forObservers } from "../users/known-actors";

/** What a start takes from its lead. */
export interface Demand {
  job: Job;
  quote: Quote;
  recipe: Goods["recipe"];
  use: string[];
  fromStash: boolean;
  buyMissing: boolean;
}

export function needOf(env: Env, { job, quote, fromStash }: Pick<Demand, "job" | "quote" | "fromStash">): Need {
  const material =
    quote.needs === "coins" ? null : { ruleset: job.ruleset, kind: quote.needs.kind, grade: quote.needs.grade };
  return { material, coins: toCoins(quote.materials, coinOf(env)), fromStash };
}

export function recipeRows(env: Env, lead: string, { recipe, quote, fromStash, use }: Demand): Allotment[] {
  if (!recipe.ingredients.length && !recipe.tools.length) return [];
  return allotRecipe(inventoryOf(env, holdersOf(env, lead, fromStash), use), recipe, quote.quantity);
}

/** The ingredients and tools that the GM has yet to accept under the names that a player gave them. */
export function renamedIn(env: Env, lead: string, demand: Demand | undefined): ItemData[] {
  return demand ? [...new Set(recipeRows(env, lead, demand).flatMap(({ renamed }) => renamed))] : [];
}

/** The materials that are used up as ingredients. */
export function materialsUsed(env: Env, rows: Allotment[]): { material: Material; coins: number }[] {
  const uses = rows.flatMap((row) => (row.tool ? [] : row.uses));
  return uses.flatMap(({ item, count }) => {
    const stack = stackOf(env, item);
    return stack ? { material: stack.material, coins: stack.each * count } : [];
  });
}

/** The bill, which is met from what the ingredients leave. */
export function billOf(env: Env, lead: string, demand: Demand): Need {
  const need = needOf(env, demand);
  if (!need.material) return need;
  return { ...need, reserved: worthServing(materialsUsed(env, recipeRows(env, lead, demand)), need.material) };
}

/** The missing ingredients and tools that the merchants here have. */
export function basketOf(env: Env, lead: string, demand: Demand): Basket {
  return basketHere(env, lead, recipeRows(env, lead, demand));
}

/** What it would cost to buy whatever is missing and on sale, in smallest coins. */
export function costOfMissing(env: Env, lead: string, demand: Demand): number {
  const { missing, cost } = supplyOf(env, lead, billOf(env, lead, demand));
  return (missing && typeof cost === "number" ? cost : 0) + basketOf(env, lead, demand).cost;
}

/** What starting takes from the purse, in smallest coins. */
export function paidAtStart(env: Env, lead: string, demand: Demand): number {
  const bill = demand.quote.needs === "coins" ? needOf(env, demand).coins : 0;
  return bill + costOfMissing(env, lead, demand);
}

/** What starting now would take and give, with whatever is missing bought. */
export function startTerms(env: Env, lead: string, demand: Demand): Terms {
  const { quote, recipe } = demand;
  return {
    pays: money(env, costOfMissing(env, lead, demand)).money,
    materials: quote.materials,
    ingredients: quote.quantity * recipe.ingredients.reduce((sum, { count }) => sum + count, 0),
    fees: quote.fees,
    items: quote.quantity * recipe.yield,
  };
}

/** The ruleset's warnings, and one when the purse will not last through the wages and fees. */
export function startWarnings(env: Env, lead: string, demand: Demand): Text[] {
  const { quote } = demand;
  const upFront = paidAtStart(env, lead, demand);
  const left = money(env, Math.max(0, wealthOf(env, lead) - upFront));
  if (left.money >= quote.fees) return quote.warnings;
  const shown = forObservers(env, lead, left, text("secret.amount"));
  return [text("workshop.feesUncovered", { fees: { money: quote.fees }, left: shown }), ...quote.warnings];
}

export function inCombat(env: Env, actors: string[]): Text[] {
  return actors
    .filter((uuid) => env.world.combat(uuid))
    .map((uuid) => text("workshop.inCombat", { name: actorOf(env, uuid).name }));
}

/** All that the lead lacks, at once. */
export function wants(env: Env, lead: string, demand: Demand): Text[] {
  const short = shortages(env, lead, billOf(env, lead, demand), demand.buyMissing);
  if (!demand.buyMissing) return [...short, ...lacking(env, recipeRows(env, lead, demand))];
  const { unmet, cost } = basketOf(env, lead, demand);
  const tooPoor = cost && !short.length ? cannotPay(env, lead, paidAtStart(env, lead, demand)) : [];
  return [...short, ...tooPoor, ...lacking(env, unmet)];
}
