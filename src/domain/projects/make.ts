import type { Values } from "../../core/json";
import { fromCoins } from "../../core/numbers";
import { actorOf } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Output } from "../../model/records/blueprint";
import type { Goods } from "../../model/records/goods";
import { kindOfWork } from "../../model/work/kind";
import type { StartedDraft } from "../../model/work/project-draft";
import type { Delivery } from "../../rules/contract/recipe";
import { totalOf } from "../inventory/supply";
import { conditionFrom } from "../items/condition";
import { pricedToShow } from "../items/plain";
import { passOn } from "./chain-order";
import { createFor, type Batch } from "./create";
import { workerName } from "./draft";
import { goodsOf } from "./goods";
import { quoteOf } from "./read";
import { noteReward } from "./reward";

function createBatchFor(draft: StartedDraft, batch: Batch): ItemData[] {
  const created = createFor(draft, { ...batch, maker: workerName(draft) });
  for (const { item, count } of created) noteReward(draft, item, count);
  return created.flatMap(({ all }) => all);
}

function productBatch(
  draft: StartedDraft,
  { product, recipe, enchanting }: Goods,
  count: number,
  values: Values,
): Batch {
  const { context, project, ruleset } = draft;
  const [first] = product;
  const materials = totalOf(project.held.filter(({ material }) => material));
  const shares = Math.max(count, quoteOf(project).quantity * recipe.yield);
  const price = project.given.price ? Number((Number(project.job.price) / recipe.yield).toFixed(8)) : 0;
  // What was bought from someone else took none of the lead's materials.
  const spent = kindOfWork(project).usesCrew ? fromCoins(materials, Number(project.job.coin)) / shares : undefined;
  const condition = conditionFrom(context, ruleset, values);
  return {
    parts: product,
    count,
    spent,
    fields: first && price ? pricedToShow(context, first, price) : {},
    condition,
    // With no quality or materials of its own, one is as good as the next.
    joins: !condition && !spent && !enchanting,
    enchanting,
  };
}

function outputBatch({ outputs = [] }: Goods, place: number, count: number): Batch {
  const parts = outputs[place];
  if (!parts) throw new RangeError(`The ruleset delivers output ${place}, which the recipe does not have.`);
  return { parts, count, spent: 0, fields: {}, joins: true };
}

function outputsIn({ recipe }: Goods, roles: Output["role"][], orders: number): Delivery[] {
  return (recipe.outputs ?? []).flatMap(({ role, count }, output) =>
    roles.includes(role) ? { output, count: count * orders } : [],
  );
}

/** The product and each by-product for every order, and what a critical success adds or puts in the product's place. */
function usualDeliveries(goods: Goods, orders: number, critical = false): Delivery[] {
  const instead = critical ? outputsIn(goods, ["critical-instead"], orders) : [];
  const product: Delivery[] = instead.length ? instead : [{ output: "product", count: goods.recipe.yield * orders }];
  return [...product, ...outputsIn(goods, critical ? ["by-product", "critical-extra"] : ["by-product"], orders)];
}

/** Creates what the blueprint says that a failure leaves. */
export function makeRemains(draft: StartedDraft): void {
  const { context, lead, project } = draft;
  const remains = outputsIn(goodsOf(actorOf(context, lead), project.id), ["failure"], quoteOf(project).quantity);
  make(draft, remains, () => undefined);
}

export function createProduct(draft: StartedDraft, count: number, condition: Values): void {
  const goods = goodsOf(actorOf(draft.context, draft.lead), draft.project.id);
  passOn(draft, createBatchFor(draft, productBatch(draft, goods, count, condition)));
}

/** Creates what a craft gives. The product itself is left to `giveProduct`. */
export function make(draft: StartedDraft, named: Delivery[] | undefined, giveProduct: (count: number) => void): void {
  const { context, lead, project } = draft;
  const goods = goodsOf(actorOf(context, lead), project.id);
  for (const { output, count } of named ?? usualDeliveries(goods, quoteOf(project).quantity, project.critical)) {
    if (!Number.isSafeInteger(count) || count < 0) throw new RangeError(`The ruleset delivers ${count} of an item.`);
    if (!count) continue;
    if (output === "product") giveProduct(count);
    else createBatchFor(draft, outputBatch(goods, output, count));
  }
}
