import * as v from "valibot";
import { flagOf, stringAt, withValues } from "../../ledger/paths";
import { Source } from "../../ledger/plan";
import { Count } from "../../ledger/stored";
import { roundDown } from "../../rules/numbers";
import { text, type Text } from "../../rules/text";
import { actorOf, ownedItem, type Env } from "../env";
import { holderFor } from "../goods/stash";
import { unusable } from "../items/condition";
import { holdsAnything } from "../items/contents";
import { sourcesOf } from "../items/marks";
import type { Context } from "../orders/context";
import type { ItemData } from "../world";
import { tagsOf, type Blueprint, type Ingredient } from "./blueprint";
import { allot, candidates, canMeet, countOf, shelve, type Carried, type Shelves } from "./matching";

type Held = Carried & { item: ItemData };

/** `spare` leaves out full containers, which may serve as tools but must not be used up. */
type Inventory = Record<"all" | "spare", Shelves<Held>>;

/** Ingredients that a project holds, whole, so that they can be given back. */
export const Taken = v.object({ item: Source, count: Count, stash: v.boolean() });
export type Taken = v.InferOutput<typeof Taken>;

type Recipe = Pick<Blueprint, "ingredients" | "tools">;

/** What the holders have and could use. Materials and coins are spent in their own ways. */
export function inventoryOf(env: Env, holders: string[]): Inventory {
  const usable = (item: ItemData): Held[] => {
    const facts = env.system.facts(item);
    if (!facts?.quantity || facts.money || facts.disguise || flagOf(item.source, "material") || unusable(env, item))
      return [];
    return [{ item, quantity: facts.quantity, sources: sourcesOf(item), tags: tagsOf(env, item) }];
  };
  const all = holders.flatMap((holder) => actorOf(env, holder).items.flatMap(usable));
  const containers = new Set(all.map(({ item }) => stringAt(item.source, env.system.containerPath ?? "")));
  const mayHold = ({ item }: Held): boolean => containers.has(item.source._id) || !env.system.stacks(item.source);
  const spare = all.filter((held) => !mayHold(held) || !holdsAnything(env, held.item));
  return { all: shelve(all), spare: shelve(spare) };
}

/** The ingredients for `times` units, after the tools that could be mistaken for one and must be kept back. */
function needsOf({ all, spare }: Inventory, recipe: Recipe, times: number): { used: Ingredient[]; kept: Ingredient[] } {
  const used =
    times === 1 ? recipe.ingredients : recipe.ingredients.map((need) => ({ ...need, count: need.count * times }));
  if (!recipe.tools.length) return { used, kept: [] };
  const edible = new Set(used.flatMap((need) => candidates(spare, need)));
  const kept = recipe.tools.flatMap((tool) => {
    const stacks = candidates(all, tool);
    const safe = stacks.reduce((sum, stack) => sum + (edible.has(stack) ? 0 : stack.quantity), 0);
    return safe < tool.count && stacks.some((stack) => edible.has(stack)) ? tool : [];
  });
  return { used, kept };
}

export function isEquipped(inventory: Inventory, recipe: Recipe, times: number): boolean {
  const { used, kept } = needsOf(inventory, recipe, times);
  return recipe.tools.every((tool) => canMeet(inventory.all, [tool])) && canMeet(inventory.spare, [...kept, ...used]);
}

function describe({ any }: Ingredient): Text {
  const names = any.map((option) => ("tag" in option ? text("blueprint.anyTagged", option) : option.name));
  return names
    .slice(1)
    .reduce<Text>((a, b) => text("blueprint.either", { a, b }), text("plain", { text: names[0] ?? "" }));
}

export interface Checked {
  name: Text;
  need: number;
  have: number;
  tool: boolean;
}

export function checkRecipe(inventory: Inventory, recipe: Recipe, times: number): Checked[] {
  const { used, kept } = needsOf(inventory, recipe, times);
  const takes = allot(inventory.spare, [...kept, ...used]).slice(kept.length);
  const row = (need: Ingredient, share: Map<Held, number> | undefined, tool: boolean): Checked => ({
    name: describe(need),
    need: need.count,
    have: countOf(share),
    tool,
  });
  return [
    ...used.map((need, place) => row(need, takes[place], false)),
    ...recipe.tools.map((need) => row(need, allot(inventory.all, [need])[0], true)),
  ];
}

export function lacking(rows: Checked[]): Text[] {
  return rows
    .filter(({ need, have }) => have < need)
    .map(({ tool, ...row }) => text(tool ? "blueprint.noTool" : "blueprint.noIngredient", row));
}

export function takeCount(context: Context, item: ItemData, count: number): void {
  const left = (context.system.facts(item)?.quantity ?? 1) - count;
  if (item.actor && left > 0) context.world.add(item.actor, item.uuid, context.system.quantityPath(), -count);
  else context.world.remove(item);
}

/** Takes as much of the ingredients as there is. */
export function takeIngredients(
  context: Context,
  actor: string,
  holders: string[],
  recipe: Recipe,
  times: number,
): Taken[] {
  const inventory = inventoryOf(context, holders);
  const { used, kept } = needsOf(inventory, recipe, times);
  const counts = new Map<ItemData, number>();
  for (const takes of allot(inventory.spare, [...kept, ...used]).slice(kept.length)) {
    for (const [{ item }, count] of takes) counts.set(item, count + (counts.get(item) ?? 0));
  }
  return [...counts].map(([item, count]) => {
    const stash = item.actor !== actor;
    holderFor(context, actor, stash);
    takeCount(context, item, count);
    return { item: structuredClone(item.source), count, stash };
  });
}

/** Gives back a share of each ingredient, rounded down, onto its old stack if that is still there and unchanged. */
export function returnIngredients(context: Context, actor: string, taken: Taken[], share: number): void {
  const path = context.system.quantityPath();
  for (const { item, count, stash } of taken) {
    const back = roundDown(count * share);
    if (!back) continue;
    const holder = holderFor(context, actor, stash);
    const stack = ownedItem(context, holder, item._id);
    if (stack?.source.name === item.name) context.world.add(holder, stack.uuid, path, back);
    // The id is one of the things that an ingredient is known by, so it is kept where it is free.
    else context.world.create(holder, withValues(item, { _id: stack ? context.dice.newId() : item._id, [path]: back }));
  }
}
