import { same } from "../../core/json";
import { refuseAs, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Material } from "../../model/records/material";
import { shoppingRecord, type ShoppingEntry } from "../../model/records/shopping-list";
import { allotRecipe, type Allotment } from "../blueprints/allotment";
import { inventoryOf, type Needs } from "../blueprints/inventory";
import { drawDown, holdingsOf, keyOf } from "../inventory/stacks";
import { costOf, holdersOf, type Need } from "../inventory/supply";
import { isShown } from "../items/known-items";
import { basketHere, type Purchase } from "../places/buying";
import { onlyFor, readBy, type Viewer } from "../users/secret";
import { loadIngredients, loadProduct } from "./load";
import { materialsUsed, needOf } from "./needs";
import { quoteInput } from "./quote";
import { recipeFor } from "./source-item";

export function dropShoppingEntry(context: Context, actor: string, id: string): ShoppingEntry {
  const { list } = shoppingRecord.read(actorOf(context, actor));
  const shoppingEntry = list.find((listed) => listed.id === id) ?? refuseAs("stale");
  shoppingRecord.write(context, actor, { list: list.filter((listed) => listed !== shoppingEntry) });
  return shoppingEntry;
}

export interface ShoppingList {
  shoppingEntries: (ShoppingEntry & { need?: Need; problems: Text[] })[];
  /** What all the entries together lack, and what that costs here or why it is not sold. */
  materials: { material: Material; coins: number; cost: number | Text }[];
  /** The ingredients and tools that merchants here have. */
  purchases: Purchase[];
  /** Those that nobody here has. */
  others: Allotment[];
  total: number;
}

/** Lets each need use up the holdings that serve it. The highest grades go first, having least choice. */
function lacks(env: Env, actor: string, needs: Need[]): { material: Material; coins: number }[] {
  const pool = holdersOf(env, actor, true)
    .flatMap((holder) => holdingsOf(env, holder).map((holding) => ({ ...holding, own: holder === actor })))
    .sort((a, b) => a.material.grade - b.material.grade);
  const missing = new Map<string, { material: Material; coins: number }>();
  for (const { material, coins, fromStash } of needs.toSorted(
    (a, b) => (b.material?.grade ?? 0) - (a.material?.grade ?? 0),
  )) {
    if (!material) continue;
    const open = pool.filter(({ own }) => own || fromStash);
    const left = drawDown(open, material, coins);
    if (left) missing.set(keyOf(material), { material, coins: left + (missing.get(keyOf(material))?.coins ?? 0) });
  }
  return [...missing.values()];
}

/** A GM may have listed what its owners are not to know of. */
export function entryTitle(env: Env, { name, jobInput }: Omit<ShoppingEntry, "id">): Text {
  const item = env.world.peek(jobInput.item ?? "");
  const isOpen = (user: Viewer): boolean => !item || isShown(env, user, item);
  return text("plain", { text: onlyFor(env, isOpen, name, text("secret.projectName")) });
}

/** What may not come from the stash has first call on the actor's own things. */
async function allotBoth(
  env: Env,
  actor: string,
  own: Needs,
  shared: Needs,
  picked: string[],
): Promise<[Allotment[], Allotment[]]> {
  await Promise.all([own, shared].map((needs) => loadIngredients(env, actor, needs)));
  const ownRows = allotRecipe(inventoryOf(env, holdersOf(env, actor, false), picked), own, 1);
  const spokenFor = ownRows
    .flatMap(({ tool, uses }) => (tool ? [] : uses))
    .map(({ item, count }) => ({ count, any: [{ uuid: item.uuid, name: "" }] }));
  return [ownRows, allotRecipe(inventoryOf(env, holdersOf(env, actor, true), picked), shared, 1, spokenFor)];
}

export async function shoppingList(env: Env, user: UserData, actor: string): Promise<ShoppingList> {
  const shoppingEntries: ShoppingList["shoppingEntries"] = [];
  const [own, shared]: [Needs, Needs] = [
    { ingredients: [], tools: [] },
    { ingredients: [], tools: [] },
  ];
  for (const shoppingEntry of shoppingRecord.read(actorOf(env, actor)).list) {
    try {
      const source = await loadProduct(env, user, actor, shoppingEntry.jobInput);
      const { job, quote } = quoteInput(env, user, actor, shoppingEntry.jobInput, source);
      if (!quote.ok) throw new Refused(quote.reasons);
      const { ingredients, tools } = recipeFor(shoppingEntry.jobInput, source);
      const recipe = shoppingEntry.jobInput.fromStash ? shared : own;
      recipe.ingredients.push(...ingredients.map((need) => ({ ...need, count: need.count * quote.quantity })));
      recipe.tools.push(...tools.filter((tool) => !recipe.tools.some((listed) => same(listed, tool))));
      shoppingEntries.push({
        ...shoppingEntry,
        need: needOf(env, { ...shoppingEntry.jobInput, job, quote }),
        problems: [],
      });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      shoppingEntries.push({
        ...shoppingEntry,
        name: env.world.say(readBy(entryTitle(env, shoppingEntry), user)),
        problems: error.reasons,
      });
    }
  }
  const picked = shoppingEntries.flatMap(({ jobInput }) => jobInput.use);
  const [ownRows, sharedRows] = await allotBoth(env, actor, own, shared, picked);
  const rows = [...ownRows, ...sharedRows];
  const used = [
    ...materialsUsed(env, ownRows).map((lot) => ({ ...lot, fromStash: false })),
    ...materialsUsed(env, sharedRows).map((lot) => ({ ...lot, fromStash: true })),
  ];
  const needs = [...used, ...shoppingEntries.flatMap(({ need }) => need ?? [])];
  const materials = lacks(env, actor, needs).map((lack) => ({ ...lack, cost: costOf(env, lack.material, lack.coins) }));
  const { purchases, unmet: others, cost: forWares } = basketHere(env, actor, rows);
  return {
    shoppingEntries,
    materials,
    purchases,
    others,
    total: materials.reduce((sum, { cost }) => sum + (typeof cost === "number" ? cost : 0), forWares),
  };
}
