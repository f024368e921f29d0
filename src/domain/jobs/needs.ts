import { toCoins } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Goods } from "../../model/records/goods";
import type { Material } from "../../model/records/material";
import type { ShownPrice } from "../../model/records/shown-price";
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
export interface StartNeeds {
  job: Job;
  quote: Quote;
  recipe: Goods["recipe"];
  use: string[];
  fromStash: boolean;
  buyMissing: boolean;
}

export function needOf(env: Env, { job, quote, fromStash }: Pick<StartNeeds, "job" | "quote" | "fromStash">): Need {
  const material =
    quote.needs === "coins" ? null : { ruleset: job.ruleset, kind: quote.needs.kind, grade: quote.needs.grade };
  return { material, coins: toCoins(quote.materials, coinOf(env)), fromStash };
}

export function recipeRows(env: Env, lead: string, { recipe, quote, fromStash, use }: StartNeeds): Allotment[] {
  if (!recipe.ingredients.length && !recipe.tools.length) return [];
  return allotRecipe(inventoryOf(env, holdersOf(env, lead, fromStash), use), recipe, quote.quantity);
}

/** The ingredients and tools that the GM has yet to accept under the names that a player gave them. */
export function renamedIn(env: Env, lead: string, startNeeds: StartNeeds | undefined): ItemData[] {
  return startNeeds ? [...new Set(recipeRows(env, lead, startNeeds).flatMap(({ renamed }) => renamed))] : [];
}

/** The materials that are used up as ingredients. */
export function materialsUsed(env: Env, rows: Allotment[]): { material: Material; coins: number }[] {
  const uses = rows.flatMap((row) => (row.tool ? [] : row.uses));
  return uses.flatMap(({ item, count }) => {
    const stack = stackOf(env, item);
    return stack ? { material: stack.material, coins: stack.each * count } : [];
  });
}

/** What a start would take, beside what its lead has. Sums are in smallest coins. */
export interface StartCost {
  rows: Allotment[];
  /** The materials, which are taken from what the ingredients leave. */
  bill: Need;
  /** The missing ingredients and tools that the merchants here have. */
  basket: Basket;
  /** What it costs to buy whatever is missing and on sale. */
  toBuy: number;
  /** All that leaves the purse. */
  paid: number;
}

export function startCost(env: Env, lead: string, startNeeds: StartNeeds): StartCost {
  const rows = recipeRows(env, lead, startNeeds);
  const need = needOf(env, startNeeds);
  const bill = need.material ? { ...need, reserved: worthServing(materialsUsed(env, rows), need.material) } : need;
  const basket = basketHere(env, lead, rows);
  const { missing, cost } = supplyOf(env, lead, bill);
  const toBuy = (missing && typeof cost === "number" ? cost : 0) + basket.cost;
  return { rows, bill, basket, toBuy, paid: toBuy + (need.material ? 0 : need.coins) };
}

/** What starting now would take and give, with whatever is missing bought. */
export function startPrice(env: Env, lead: string, startNeeds: StartNeeds): ShownPrice {
  const { quote, recipe } = startNeeds;
  return {
    pays: money(env, startCost(env, lead, startNeeds).toBuy).money,
    materials: quote.materials,
    ingredients: quote.quantity * recipe.ingredients.reduce((sum, { count }) => sum + count, 0),
    fees: quote.fees,
    items: quote.quantity * recipe.yield,
  };
}

/** The ruleset's warnings, and one when the purse will not last through the wages and fees. */
export function startWarnings(env: Env, lead: string, startNeeds: StartNeeds): Text[] {
  const { quote } = startNeeds;
  if (!quote.fees) return quote.warnings;
  const upFront = startCost(env, lead, startNeeds).paid;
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
export function wants(env: Env, lead: string, startNeeds: StartNeeds): Text[] {
  const { rows, bill, basket, paid } = startCost(env, lead, startNeeds);
  const short = shortages(env, lead, bill, startNeeds.buyMissing);
  if (!startNeeds.buyMissing) return [...short, ...lacking(env, rows)];
  const tooPoor = basket.cost && !short.length ? cannotPay(env, lead, paid) : [];
  return [...short, ...tooPoor, ...lacking(env, basket.unmet)];
}
