import type { Values } from "../../core/json";
import { fromCoins } from "../../core/numbers";
import { text } from "../../core/text";
import { actorOf } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Output } from "../../model/records/blueprint";
import type { Goods } from "../../model/records/goods";
import type { Delivery } from "../../rules/contract/recipe";
import { totalOf } from "../inventory/supply";
import { conditionFrom } from "../items/condition";
import { faceOf } from "../items/marks";
import { pricedToShow } from "../items/plain";
import { passOn } from "./chain-order";
import { createFor, type Batch } from "./create";
import { makerOf, type StartedDraft } from "./draft";
import { enchantInPlace } from "./enchant";
import { goodsOf } from "./goods";
import { quoteOf } from "./read";
import { noteReward } from "./reward";

function createAndTell(draft: StartedDraft, batch: Batch): ItemData[] {
  const { context, lead, report } = draft;
  const created = createFor(draft, { ...batch, maker: makerOf(draft) });
  for (const { item, count } of created) {
    const { name } = faceOf(context, item);
    const line = text("project.delivered", { count, name, holder: actorOf(context, item.actor ?? lead).name });
    report.lines.push(line);

    noteReward(draft, item, count, item.actor === lead ? line : undefined);
  }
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
  const spent = project.commission ? undefined : fromCoins(materials, Number(project.job.coin)) / shares;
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
  make(draft, {}, outputsIn(goodsOf(actorOf(context, lead), project.id), ["failure"], quoteOf(project).quantity));
}

/** Creates what a craft gives. Only the product takes the condition. */
export function make(draft: StartedDraft, condition: Values, named?: Delivery[]): void {
  const { context, lead, project } = draft;
  const goods = goodsOf(actorOf(context, lead), project.id);
  for (const { output, count } of named ?? usualDeliveries(goods, quoteOf(project).quantity, project.critical)) {
    if (!Number.isSafeInteger(count) || count < 0) throw new RangeError(`The ruleset delivers ${count} of an item.`);
    if (!count) continue;
    if (output !== "product") createAndTell(draft, outputBatch(goods, output, count));
    else if (goods.enchanting?.onto) enchantInPlace(draft, goods.enchanting, goods.enchanting.onto, count);
    else passOn(draft, createAndTell(draft, productBatch(draft, goods, count, condition)));
  }
}
