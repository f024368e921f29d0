import { same } from "../../core/json";
import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Ingredient } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import { indexInventory, inventoryOf, loadOptions, type Inventory } from "../blueprints/inventory";
import { allot, canMeet, countOf } from "../blueprints/matching";
import { holdersOf } from "../inventory/supply";
import { tagsOf } from "../items/blueprint-for";
import { loadEntries } from "../items/identity";
import { MOST_STEPS, stepsToMake, waysToMeet, type ChainStep } from "./chain-ways";
import { recipeFor, type SourceItem } from "./source-item";

/** One ingredient or tool in a chain's tree. */
export interface Branch {
  wanted: Ingredient;
  tool: boolean;
  need: number;
  /** In stock, or left over from an earlier step. */
  have: number;
  /** Set where the rest is made. */
  made?: Making;
  /** Why it is not made, though there is a way. */
  fault?: Text;
}

/** The projects that make one thing, and what they take together. */
export interface Making {
  source: SourceItem;
  steps: ChainStep[];
  branches: Branch[];
}

interface Planner {
  env: Env;
  user: UserData;
  lead: string;
  inventory: Inventory;
  /** What earlier branches take from the stock, in the terms of its shelves. */
  claimed: Ingredient[];
  /** What earlier steps make beyond their need. */
  spare: { uuid: string; tags: string[]; count: number }[];
  /** The missing tools that earlier steps make. */
  tools: Ingredient[];
  stepsLeft: number;
}

function fromStock(planner: Planner, needs: Ingredient[]): number[] {
  const { env, inventory, claimed } = planner;
  const indexed = needs.map((need) => indexInventory(env, need));
  const counts = allot(inventory.takeable, [...claimed, ...indexed])
    .slice(claimed.length)
    .map(countOf);
  claimed.push(...indexed.map((need, place) => ({ ...need, count: counts[place] ?? 0 })).filter(({ count }) => count));
  return counts;
}

function fromSpare({ spare }: Planner, { any }: Ingredient, wanted: number): number {
  let left = wanted;
  for (const lot of spare) {
    const fits = any.some((option) => ("tag" in option ? lot.tags.includes(option.tag) : option.uuid === lot.uuid));
    const taken = fits ? Math.min(left, lot.count) : 0;
    lot.count -= taken;
    left -= taken;
  }
  return wanted - left;
}

function ordersIn(steps: ChainStep[]): number {
  return steps.reduce((sum, { quoted }) => sum + quoted.quote.quantity, 0);
}

export function countMadeBy({ source, steps }: Making): number {
  return ordersIn(steps) * (source.blueprint?.yield ?? 1);
}

function keepSpare({ env, spare }: Planner, made: Making, used: number): void {
  const byProducts = made.source.blueprint?.outputs?.filter(({ role }) => role === "by-product") ?? [];
  const lots = [
    { uuid: made.source.item.uuid, count: countMadeBy(made) - used },
    ...byProducts.map(({ uuid, count }) => ({ uuid, count: count * ordersIn(made.steps) })),
  ];
  for (const lot of lots.filter(({ count }) => count)) {
    const entry = env.world.peek(lot.uuid);
    spare.push({ ...lot, tags: entry ? tagsOf(env, entry) : [] });
  }
}

const isSameThing = (a: SourceItem, b: SourceItem): boolean => entryIn(a.key) === entryIn(b.key);

/** The way with the fewest ingredients that are not at hand. One that leads straight back is the last resort. */
function easiest({ env, inventory }: Planner, ways: SourceItem[], path: SourceItem[]): SourceItem | undefined {
  if (ways.length < 2) return ways[0];
  const leadsBack = ({ any }: Ingredient): boolean =>
    any.every((option) => "uuid" in option && path.some(({ item }) => item.uuid === option.uuid));
  const trouble = ({ blueprint }: SourceItem): number => {
    const lacking =
      blueprint?.ingredients.filter((need) => !canMeet(inventory.takeable, [indexInventory(env, need)])) ?? [];
    return lacking.some(leadsBack) ? Number.MAX_SAFE_INTEGER : lacking.length;
  };
  return ways.toSorted((a, b) => trouble(a) - trouble(b))[0];
}

function cycleThrough(path: SourceItem[], again: SourceItem): Text {
  const loop = [...path.slice(path.findIndex((earlier) => isSameThing(earlier, again))), again];
  return text("chain.cycle", { names: loop.map(({ item }) => item.source.name).join(" → ") });
}

async function makeRest(planner: Planner, branch: Branch, path: SourceItem[]): Promise<Branch> {
  const { env, user, lead } = planner;
  const missing = branch.need - branch.have;
  const ways = missing > 0 ? await waysToMeet(env, user, lead, branch.wanted) : [];
  const onward = ways.filter((way) => !path.some((earlier) => isSameThing(earlier, way)));
  const source = easiest(planner, onward, path);
  if (!source) return ways[0] ? { ...branch, fault: cycleThrough(path, ways[0]) } : branch;
  try {
    const steps = stepsToMake(env, user, lead, source, missing, planner.stepsLeft);
    planner.stepsLeft -= steps.length;
    const made = await making(planner, source, steps, path);
    keepSpare(planner, made, missing);
    if (branch.tool) planner.tools.push(branch.wanted);
    return { ...branch, made };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { ...branch, fault: text("plain", { text: { sentences: error.reasons } }) };
  }
}

async function making(planner: Planner, source: SourceItem, steps: ChainStep[], above: SourceItem[]): Promise<Making> {
  const { env, inventory } = planner;
  const { ingredients = [], tools = [] } = source.blueprint ?? {};
  await loadOptions(env, { ingredients, tools });
  const needs = ingredients.map((need) => ({ ...need, count: need.count * ordersIn(steps) }));
  const stocked = fromStock(planner, needs);
  const branches: Branch[] = [];
  for (const [place, wanted] of needs.entries()) {
    const inStock = stocked[place] ?? 0;
    const have = inStock + fromSpare(planner, wanted, wanted.count - inStock);
    branches.push(await makeRest(planner, { wanted, tool: false, need: wanted.count, have }, [...above, source]));
  }
  for (const wanted of tools) {
    const have = countOf(allot(inventory.tools, [indexInventory(env, wanted)])[0]);
    if (have >= wanted.count || planner.tools.some((made) => same(made, wanted))) continue;
    branches.push(await makeRest(planner, { wanted, tool: true, need: wanted.count, have }, [...above, source]));
  }
  return { source, steps, branches };
}

/** The tree of all that a job takes. Undefined unless one of its missing ingredients or tools could itself be made. */
export async function treeFor(env: Env, user: UserData, lead: string, last: ChainStep): Promise<Making | undefined> {
  const { jobInput, source } = last;
  const { ingredients, tools } = recipeFor(jobInput, source);
  const ways = await Promise.all([...ingredients, ...tools].map((need) => waysToMeet(env, user, lead, need)));
  if (!ways.flat().length) return undefined;
  const holders = holdersOf(env, lead, jobInput.fromStash);
  await loadEntries(
    env,
    holders.flatMap((holder) => actorOf(env, holder).items),
  );
  const inventory = inventoryOf(env, holders, jobInput.use);
  const planner: Planner = { env, user, lead, inventory, claimed: [], spare: [], tools: [], stepsLeft: MOST_STEPS - 1 };
  const tree = await making(planner, source, [last], []);
  return tree.branches.some(({ made, fault }) => made ?? fault) ? tree : undefined;
}

/** Each after all that it needs. */
export function inOrder(tree: Making): Making[] {
  return [...tree.branches.flatMap(({ made }) => (made ? inOrder(made) : [])), tree];
}
