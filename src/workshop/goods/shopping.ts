import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { allotRecipe, lacking } from "../blueprints/allotment";
import { inventoryOf, loadNeeds } from "../blueprints/inventory";
import { actorOf, type Env } from "../env";
import { appraise } from "../job/appraise";
import { loadSource } from "../job/load";
import { materialsUsed, needOf } from "../job/needs";
import { Spec } from "../job/spec";
import { command } from "../orders/context";
import { announce } from "../orders/post";
import { Agreed, mustKeepTerms } from "../orders/terms";
import { recipeFor, type Goods } from "../project/goods";
import { isShown } from "../secrecy/items";
import { onlyFor, readBy, type Viewer } from "../secrecy/secret";
import type { UserData } from "../world";
import { money } from "./coin";
import { giveMaterial } from "./materials";
import { dropPlan, MOST_PLANS, plansRecord, type Planned } from "./plans";
import { cannotPay } from "./purse";
import { holdingsOf, keyOf, serves, type Material } from "./stacks";
import { costOf, holdersOf, purchase, type Need } from "./supply";

export interface ShoppingList {
  plans: (Planned & { need?: Need; problems: Text[] })[];
  /** What all the plans together lack, and what that costs here or why it is not sold. */
  materials: { material: Material; coins: number; cost: number | Text }[];
  /** Ingredients and tools, which the market does not sell. */
  others: Text[];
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
    let left = coins;
    for (const holding of pool.filter((held) => serves(held.material, material) && (held.own || fromStash))) {
      const used = Math.min(left, holding.coins);
      holding.coins -= used;
      left -= used;
    }
    if (left) missing.set(keyOf(material), { material, coins: left + (missing.get(keyOf(material))?.coins ?? 0) });
  }
  return [...missing.values()];
}

/** A GM may have planned what its owners are not to know of. */
function planNamed(env: Env, { name, spec }: Omit<Planned, "id">): Text {
  const item = env.world.peek(spec.item ?? "");
  const isOpen = (user: Viewer): boolean => !item || isShown(env, user, item);
  return text("plain", { text: onlyFor(env, isOpen, name, text("secret.projectName")) });
}

export async function shoppingList(env: Env, user: UserData, actor: string): Promise<ShoppingList> {
  const plans: ShoppingList["plans"] = [];
  const recipe: Pick<Goods["recipe"], "ingredients" | "tools"> = { ingredients: [], tools: [] };
  for (const plan of plansRecord.read(actorOf(env, actor)).list) {
    try {
      const source = await loadSource(env, user, plan.spec.item);
      const { job, quote } = appraise(env, user, actor, plan.spec, source);
      if (!quote.ok) throw new Refused(quote.reasons);
      const { ingredients, tools } = recipeFor(plan.spec, source);
      recipe.ingredients.push(...ingredients.map((need) => ({ ...need, count: need.count * quote.quantity })));
      recipe.tools.push(...tools);
      plans.push({ ...plan, need: needOf(env, { ...plan.spec, job, quote }), problems: [] });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      plans.push({ ...plan, name: env.world.say(readBy(planNamed(env, plan), user)), problems: error.reasons });
    }
  }
  const holders = holdersOf(env, actor, true);
  await loadNeeds(env, holders, recipe);
  const picked = plans.flatMap(({ spec }) => spec.use);
  const rows = allotRecipe(inventoryOf(env, holders, picked), recipe, 1);
  const used = materialsUsed(env, rows).map((lot) => ({ ...lot, fromStash: true }));
  const needs = [...used, ...plans.flatMap(({ need }) => need ?? [])];
  const materials = lacks(env, actor, needs).map((lack) => ({ ...lack, cost: costOf(env, lack.material, lack.coins) }));
  const others = lacking(env, rows);
  return {
    plans,
    materials,
    others,
    total: materials.reduce((sum, { cost }) => sum + (typeof cost === "number" ? cost : 0), 0),
  };
}

export const plan = command("owner", Spec, async (context, actor, spec) => {
  const source = await loadSource(context, context.sender, spec.item);
  const { quote } = appraise(context, context.sender, actor, spec, source);
  if (!quote.ok) throw new Refused(quote.reasons);
  const { list } = plansRecord.read(actorOf(context, actor));
  if (list.length >= MOST_PLANS) refuse("shopping.full", { count: MOST_PLANS });
  const name = spec.name || (source?.facts.disguise ?? source?.item.source)?.name || refuse("workshop.needsName");
  plansRecord.write(context, actor, {
    list: [...list, { id: context.dice.newId(), name, spec: { ...spec, overrule: false } }],
  });
  return { summary: text("shopping.planned", { name: planNamed(context, { name, spec }) }) };
});

export const unplan = command("owner", v.object({ plan: Id }), (context, actor, input) => {
  return { summary: text("shopping.dropped", { name: planNamed(context, dropPlan(context, actor, input.plan)) }) };
});

export const buyAll = command("owner", v.object({ agreed: Agreed }), async (context, actor, { agreed }) => {
  const { materials, total } = await shoppingList(context, context.sender, actor);
  const unsold = materials.flatMap(({ cost }) => (typeof cost === "number" ? [] : cost));
  const sold = materials.filter(({ cost }) => typeof cost === "number");
  const problems = [...cannotPay(context, actor, total), ...(sold.length ? [] : [text("shopping.nothing"), ...unsold])];
  if (problems.length) throw new Refused(problems);
  mustKeepTerms(agreed, { pays: money(context, total).money });
  const lines = sold.map(({ material, coins }) => purchase(context, actor, material, coins));
  for (const { material, coins } of sold) giveMaterial(context, actor, material, coins);
  return announce(context, actor, "market.title.bought", [...lines, ...unsold]);
});
