import { text, type Text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { alternativesOf, type Ingredient, type Option } from "../../model/records/blueprint";
import { nameKeyOf, sameThings } from "../items/identity";
import { entryNamed } from "../items/known-items";
import { faceOf, plainName } from "../items/marks";
import { renamedFrom } from "../items/verification";
import { forObservers } from "../users/known-actors";
import { distinctionOf, indexInventory, type Held, type Inventory, type Needs } from "./inventory";
import { listedName } from "./listed-name";
import { allot, candidates, canMeet, countOf, type StackIndex } from "./matching";

/** One ingredient or tool, beside what there is of it. */
export interface Allotment {
  name: Text;
  /** As the blueprint has it, for one order. */
  wanted: Ingredient;
  tool: boolean;
  need: number;
  /** How many serve, picked or not, up to the need. */
  have: number;
  /** What would be used, as things stand. */
  uses: { item: ItemData; count: number }[];
  /** Those that serve, and are used up only when their owner picks them. */
  special: { item: ItemData; why: Text }[];
  /** The plain stacks to choose from, where different things would do. */
  choices: ItemData[];
  /** Those of `uses` that serve only by a name that a player gave them. */
  renamed: ItemData[];
}

/** Each need as the first of its alternatives that can be met, or else as its usual one. */
function narrowed(inventory: Inventory, needs: Ingredient[], times: number, stacks: StackIndex<Held>): Ingredient[] {
  return needs.map((need) => {
    if (!need.any.some(({ instead }) => instead)) return need;
    const ways = alternativesOf(need);
    return ways.find((way) => canMeet(stacks, scaled(inventory, [way], times))) ?? ways[0] ?? need;
  });
}

function narrowedRecipe(inventory: Inventory, { ingredients, tools }: Needs, times: number): Needs {
  return {
    ingredients: narrowed(inventory, ingredients, times, inventory.takeable),
    tools: narrowed(inventory, tools, 1, inventory.tools),
  };
}

function scaled({ env }: Inventory, needs: Ingredient[], times: number): Ingredient[] {
  return needs.map((need) => indexInventory(env, { ...need, count: need.count * times }));
}

/** The tools that could be mistaken for an ingredient, and must be kept back from these shelves. */
function keptBack(
  inventory: Inventory,
  stackIndex: StackIndex<Held>,
  used: Ingredient[],
  tools: Ingredient[],
): Ingredient[] {
  if (!tools.length) return [];
  const edible = new Set(used.flatMap((need) => candidates(stackIndex, need)).map(({ item }) => item));
  return tools.flatMap((tool) => {
    const stacks = candidates(inventory.tools, tool);
    const safe = stacks.reduce((sum, { item, quantity }) => sum + (edible.has(item) ? 0 : quantity), 0);
    const atRisk = safe < tool.count && stacks.some(({ item }) => edible.has(item));
    return atRisk ? { count: tool.count - safe, any: stacks.map(({ item }) => ({ uuid: item.uuid, name: "" })) } : [];
  });
}

export function hasAll(inventory: Inventory, needs: Needs, times: number): boolean {
  const recipe = narrowedRecipe(inventory, needs, times);
  const used = scaled(inventory, recipe.ingredients, times);
  const tools = scaled(inventory, recipe.tools, 1);
  const kept = keptBack(inventory, inventory.takeable, used, tools);
  return tools.every((tool) => canMeet(inventory.tools, [tool])) && canMeet(inventory.takeable, [...kept, ...used]);
}

function optionNamed(env: Env, option: Option): Value {
  const name = "tag" in option ? text("blueprint.anyTagged", { tag: option.tag }) : listedName(env, option);
  return option.instead ? text("card.several", { count: option.instead, name }) : name;
}

export function describeNeed(env: Env, { any }: Ingredient): Text {
  const [first = "", ...others] = any.map((option) => optionNamed(env, option));
  return others.reduce<Text>((a, b) => text("blueprint.either", { a, b }), text("plain", { text: first }));
}

function servesByNameOnly(inventory: Inventory, item: ItemData, need: Ingredient): boolean {
  const entry = renamedFrom(inventory.env, item);
  if (!entry) return false;
  const tagged = { count: 1, any: need.any.filter((option) => "tag" in option) };
  const asked = need.any.some((option) => "uuid" in option && sameThings(inventory.env, entry).includes(option.uuid));
  return !asked && !candidates(inventory.tools, tagged).some((stack) => stack.item === item);
}

function specialFor({ env, serving, plain }: Inventory, need: Ingredient): Allotment["special"] {
  const ordinary = candidates(plain, need);
  return candidates(serving, need)
    .filter(({ item }) => !ordinary.some((stack) => stack.item === item))
    .map(({ item }) => ({ item, why: distinctionOf(env, item) ?? text("blueprint.special.differs") }));
}

function pickable(inventory: Inventory, need: Ingredient): Pick<Allotment, "special" | "choices"> {
  const special = specialFor(inventory, need);
  const serving = candidates(inventory.serving, need).map(({ item }) => item);
  const plain = serving.filter((item) => !special.some((other) => other.item === item));
  return { special, choices: new Set(plain.map(nameKeyOf)).size > 1 ? plain : [] };
}

/** Shares out what there is among the ingredients for `times` units, and the tools. `reserved` is served first. */
export function allotRecipe(
  inventory: Inventory,
  needs: Needs,
  times: number,
  reserved: Ingredient[] = [],
): Allotment[] {
  const { env } = inventory;
  const recipe = narrowedRecipe(inventory, needs, times);
  const used = scaled(inventory, recipe.ingredients, times);
  const tools = scaled(inventory, recipe.tools, 1);
  const shares = (stackIndex: StackIndex<Held>): Map<Held, number>[] => {
    const kept = [...reserved, ...keptBack(inventory, stackIndex, used, tools)];
    return allot(stackIndex, [...kept, ...used]).slice(kept.length);
  };
  const row = (written: Ingredient, need: Ingredient, takes = new Map<Held, number>()): Allotment => {
    const uses = [...takes].map(([{ item }, count]) => ({ item, count }));
    const renamed = uses.map(({ item }) => item).filter((item) => servesByNameOnly(inventory, item, need));
    return {
      name: describeNeed(env, written),
      wanted: written,
      tool: true,
      need: need.count,
      have: countOf(takes),
      uses,
      special: [],
      choices: [],
      renamed,
    };
  };
  const [taken, possible] = [shares(inventory.takeable), shares(inventory.serving)];
  const ingredientRows = recipe.ingredients.map((written, place): Allotment => {
    const need = used[place] ?? written;
    const have = Math.max(countOf(possible[place]), countOf(taken[place]));
    const name = describeNeed(env, have < need.count ? (needs.ingredients[place] ?? written) : written);
    return { ...row(written, need, taken[place]), name, tool: false, have, ...pickable(inventory, need) };
  });
  const toolRows = recipe.tools.map((written, place) => {
    const need = tools[place] ?? written;
    return row(written, need, allot(inventory.tools, [need])[0]);
  });
  return [...ingredientRows, ...toolRows];
}

/** As much of a row as it takes to shop for it. */
export type Want = Pick<Allotment, "wanted" | "tool" | "need" | "uses">;

export function shortBy({ need, uses }: Want): number {
  return Math.max(0, Math.ceil(need - uses.reduce((sum, { count }) => sum + count, 0)));
}

export function isMet(row: Want): boolean {
  return shortBy(row) === 0;
}

export function lacking(env: Env, rows: Allotment[]): Text[] {
  return rows
    .filter((row) => !isMet(row))
    .map(({ name, need, have, tool, special }) => {
      if (tool) return text("blueprint.noTool", { name, need, have });
      if (have < need || !special.length) return text("blueprint.noIngredient", { name, need, have });
      const list = special.map(({ item, why }) => {
        const carried = forObservers(env, item.actor ?? "", faceOf(env, item).name, text("secret.something"));
        return text("blueprint.special.item", { name: carried, why });
      });
      return text("blueprint.mustPick", { name, list: { list } });
    });
}

export function renamedRequest(env: Env, item: ItemData): Text {
  const was = entryNamed(env, renamedFrom(env, item) ?? item);
  return text("request.renamed", { name: plainName(item), was });
}
