import { reasonsAgainst } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { alternativesOf, type Ingredient, type Option } from "../../model/records/blueprint";
import { DEFAULT_JOB_INPUT } from "../../model/records/job-input";
import { lacksRecipe, tagsOf } from "../items/blueprint-for";
import { plainFacts } from "../items/worth";
import { approvalOf } from "../settings/options";
import { ANY_GM } from "../users/users";
import { underEachBlueprint } from "./blueprint-choice";
import { exactMaterials, quoteInput } from "./quote";
import { sourceItemFrom, type SourceItem } from "./source-item";

/** Blueprints that need each other may make things ever cheaper, so the search has to stop somewhere. */
const MOST_ROUNDS = 20;

/** One way to get one unit: a sum in the main currency, and so many of any of some items. */
interface Way<Need = { count: number; any: string[] }> {
  cost: number;
  needs: Need[];
}

function byMaking(env: Env, actor: string, source: SourceItem): Way<Ingredient>[] {
  const { item, key, blueprint } = source;
  if (lacksRecipe(env, blueprint)) return [];
  const jobInput = { ...DEFAULT_JOB_INPUT, item: item.uuid, blueprint: blueprint && key, overrule: true };
  const quotedJob = quoteInput(env, ANY_GM, actor, jobInput, source);
  const { ruleset, quote } = quotedJob;
  if (!quote.ok) return [];
  const each = blueprint?.yield ?? 1;
  const cost = exactMaterials({ ...quotedJob, quote }) / quote.quantity / each;
  const ingredients = blueprint && (blueprint.replacesBill || quote.needs === "coins") ? blueprint.ingredients : [];
  // Where the GM sets the cost of each project, a blank one does not mean that the item is free.
  if (!cost && !ingredients.length && approvalOf(env, ruleset) !== "never") return [];
  // The fewest of the cheapest option is never more than any alternative costs.
  const fewest = (need: Ingredient): number => Math.min(...alternativesOf(need).map(({ count }) => count));
  return [{ cost, needs: ingredients.map((need) => ({ count: fewest(need) / each, any: need.any })) }];
}

function waysToGet(env: Env, actor: string, item: ItemData): Way<Ingredient>[] {
  const prices = [plainFacts(env, item)?.price];
  const ways: Way<Ingredient>[] = [];
  // What nobody can make, such as a stack of materials, still has its price.
  reasonsAgainst(() => {
    for (const source of underEachBlueprint(env, ANY_GM, actor, sourceItemFrom(env, item))) {
      prices.push(Number(source.blueprint?.fields.price));
      reasonsAgainst(() => ways.push(...byMaking(env, actor, source)));
    }
  });
  return [...prices.flatMap((cost) => (cost ? { cost, needs: [] } : [])), ...ways];
}

async function itemsFor(env: Env, option: Option): Promise<ItemData[]> {
  const { world } = env;
  if ("tag" in option) return (await world.catalogue()).filter((entry) => tagsOf(env, entry).includes(option.tag));
  const entry = await world.item(option.uuid);
  return entry ? [entry] : world.namesakes(option.type ?? "", option.name);
}

/** The ways to get the item and all that goes into it, by UUID, ingredients first. */
async function waysBehind(env: Env, actor: string, root: ItemData): Promise<Map<string, Way[]>> {
  const all = new Map<string, Way[]>();
  const begun = new Set<string>();
  async function visit(item: ItemData): Promise<void> {
    if (begun.has(item.uuid)) return;
    begun.add(item.uuid);
    const ways: Way[] = [];
    for (const { cost, needs } of waysToGet(env, actor, item)) {
      const way: Way = { cost, needs: [] };
      for (const { count, any } of needs) {
        const items = (await Promise.all(any.map((option) => itemsFor(env, option)))).flat();
        for (const needed of items) await visit(needed);
        way.needs.push({ count, any: items.map(({ uuid }) => uuid) });
      }
      ways.push(way);
    }
    all.set(item.uuid, ways);
  }
  await visit(root);
  return all;
}

/**
 * The least that one of the item costs anyone, in the main currency: to buy, or to make by any of its blueprints.
 * An ingredient that can only be found costs nothing.
 */
export async function cheapestCost(env: Env, actor: string, item: ItemData): Promise<number> {
  const ways = await waysBehind(env, actor, item);
  const costs = new Map<string, number>();
  const costOf = (uuid: string): number => costs.get(uuid) ?? Infinity;
  const cheapestOf = (any: string[]): number => {
    const known = any.filter((uuid) => ways.get(uuid)?.length);
    return known.length ? Math.min(...known.map(costOf)) : 0;
  };
  const totalOf = ({ cost, needs }: Way): number =>
    needs.reduce((sum, { count, any }) => sum + count * cheapestOf(any), cost);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const [uuid, own] of ways) costs.set(uuid, Math.min(...own.map(totalOf)));
  }
  return costOf(item.uuid);
}
