import { toCoins } from "../../rules/numbers";
import type { Job, Quote } from "../../rules/ruleset";
import { text, type Text } from "../../rules/text";
import { checkRecipe, inventoryOf, lacking, type Checked } from "../blueprints/ingredients";
import { actorOf, type Env } from "../env";
import { coinOf } from "../goods/coin";
import { holdersOf, shortages, type Need } from "../goods/supply";
import type { Goods } from "../project/goods";

/** What a start takes from its lead. */
export interface Demand {
  job: Job;
  quote: Quote;
  recipe: Goods["recipe"];
  fromStash: boolean;
  buyMissing: boolean;
}

export function needOf(env: Env, { job, quote, fromStash }: Pick<Demand, "job" | "quote" | "fromStash">): Need {
  const material =
    quote.needs === "coins" ? null : { ruleset: job.ruleset, kind: quote.needs.kind, grade: quote.needs.grade };
  return { material, coins: toCoins(quote.materials, coinOf(env)), fromStash };
}

export function recipeRows(env: Env, lead: string, { recipe, quote, fromStash }: Demand): Checked[] {
  if (!recipe.ingredients.length && !recipe.tools.length) return [];
  return checkRecipe(inventoryOf(env, holdersOf(env, lead, fromStash)), recipe, quote.quantity);
}

export function inCombat(env: Env, actors: string[]): Text[] {
  return actors
    .filter((uuid) => env.world.combat(uuid))
    .map((uuid) => text("workshop.inCombat", { name: actorOf(env, uuid).name }));
}

/** All that the lead lacks, at once. */
export function wants(env: Env, lead: string, demand: Demand): Text[] {
  return [...shortages(env, lead, needOf(env, demand), demand.buyMissing), ...lacking(recipeRows(env, lead, demand))];
}
