import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { fromCoins, range } from "../../core/numbers";
import { withValues } from "../../core/paths";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Enchanting, Goods } from "../../model/records/goods";
import type { Delivery } from "../../rules/contract/recipe";
import { emit } from "../cards/post";
import { holderFor } from "../inventory/stash";
import { totalOf } from "../inventory/supply";
import { believedField } from "../items/belief";
import { conditionFrom, type Condition } from "../items/condition";
import { faceOf, markOf, storedMark } from "../items/marks";
import { pricedToShow } from "../items/plain";
import { setCondition } from "../items/recondition";
import { areAlike } from "../items/stacking";
import type { StartedDraft } from "./draft";
import { createRiders, enchantInPlace } from "./enchant";
import { goodsOf, renumbered, unpacked } from "./goods";
import { quoteOf } from "./read";
import { noteReward } from "./reward";

/** So many of one thing, about to be created. */
interface Batch {
  /** The item, then its contents. */
  parts: ItemSource[];
  count: number;
  /** The materials that went into one, which is the most that salvage can give. */
  spent: number;
  /** By path, for the item and not its contents. */
  fields: Values;
  condition?: Condition;
  /** It may be delivered again and again, so it goes onto a stack of its like. */
  joins: boolean;
  enchanting?: Enchanting;
}

function createPart(
  draft: StartedDraft,
  holder: string,
  source: ItemSource,
  spent: number,
  condition?: Condition,
): ItemData {
  const { context, lead } = draft;
  const maker = actorOf(context, lead).name;
  const mark = storedMark({ ...markOf({ source }), maker, spent }, text("story.made", { maker }));
  const item = context.world.create(holder, withValues(source, { [flagPath("mark")]: mark }));
  context.world.set(item, believedField(context, item));
  return condition ? setCondition(context, item, condition) : item;
}

function joinedToItsLike(context: Context, holder: string, item: ItemData, count: number): ItemData {
  const namesakes = actorOf(context, holder).items.filter(({ source }) => source.name === item.source.name);
  const stack = namesakes.find((other) => other.uuid !== item.uuid && areAlike(context, other, item));
  if (!stack) return item;
  context.world.add(holder, stack.uuid, context.system.quantityPath(), count);
  context.world.remove(item);
  return stack;
}

/** One document, with its contents. They share its quality, but the materials are counted on it alone. */
function createOne(draft: StartedDraft, holder: string, batch: Batch, fields: Values): ItemData[] {
  const { context, lead, project } = draft;
  const [first, ...contents] = renumbered(context, batch.parts);
  if (!first) return [];
  const created = createPart(draft, holder, withValues(first, fields), batch.spent, batch.condition);
  for (const source of contents) createPart(draft, holder, source, 0, batch.condition);
  if (batch.enchanting) createRiders(context, created, batch.enchanting);
  const item = batch.joins && !contents.length ? joinedToItsLike(context, holder, created, batch.count) : created;
  emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
  return [item];
}

function createBatch(draft: StartedDraft, batch: Batch): void {
  const { context, lead, project, report } = draft;
  const { count, fields } = batch;
  const [first] = batch.parts;
  if (!first) return;
  const holder = holderFor(context, lead, project.toStash);
  const [made] = context.system.stacks(first)
    ? createOne(draft, holder, batch, { ...fields, [context.system.quantityPath()]: count })
    : range(count).flatMap(() => createOne(draft, holder, { ...batch, joins: false }, fields));
  if (!made) return;
  const { name } = faceOf(context, made);
  const line = text("project.delivered", { count, name, holder: actorOf(context, holder).name });
  report.lines.push(line);
  noteReward(draft, made, count, holder === lead ? line : undefined);
}

/** A kit is never carried: each thing in it is delivered by itself, with a share of the materials by its price. */
function createUnpacked(draft: StartedDraft, batch: Batch): void {
  const { system, world } = draft.context;
  const [first] = batch.parts;
  if (!first || !system.products?.kitParts?.(first)) return createBatch(draft, batch);
  const things = unpacked(draft.context, batch.parts).map(({ item, contents }) => {
    const { price, quantity = 1 } = system.facts(world.prepare(item)) ?? {};
    return { parts: [item, ...contents], price: price ?? 0, quantity };
  });
  const worth = things.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
  for (const { parts, price, quantity } of things) {
    const spent = worth && (batch.spent * price) / worth;
    createBatch(draft, { ...batch, parts, count: batch.count * quantity, spent, fields: {} });
  }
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
  return {
    parts: product,
    count,
    spent: fromCoins(materials, Number(project.job.coin)) / shares,
    fields: first && price ? pricedToShow(context, first, price) : {},
    condition: conditionFrom(context, ruleset, values),
    joins: false,
    enchanting,
  };
}

function outputBatch({ outputs = [] }: Goods, place: number, count: number): Batch {
  const parts = outputs[place];
  if (!parts) throw new RangeError(`The ruleset delivers output ${place}, which the recipe does not have.`);
  return { parts, count, spent: 0, fields: {}, joins: true };
}

/** The product and each by-product, for every order. */
function usualDeliveries({ recipe }: Goods, orders: number): Delivery[] {
  const byProducts = (recipe.outputs ?? []).flatMap(({ role, count }, output) =>
    role === "by-product" ? { output, count: count * orders } : [],
  );
  return [{ output: "product", count: recipe.yield * orders }, ...byProducts];
}

/** Creates what a craft gives. Only the product takes the condition. */
export function make(draft: StartedDraft, condition: Values, named?: Delivery[]): void {
  const { context, lead, project } = draft;
  const goods = goodsOf(actorOf(context, lead), project.id);
  for (const { output, count } of named ?? usualDeliveries(goods, quoteOf(project).quantity)) {
    if (!Number.isSafeInteger(count) || count < 0) throw new RangeError(`The ruleset delivers ${count} of an item.`);
    if (!count) continue;
    if (output !== "product") createUnpacked(draft, outputBatch(goods, output, count));
    else if (goods.enchanting?.onto) enchantInPlace(draft, goods.enchanting, goods.enchanting.onto, count);
    else createUnpacked(draft, productBatch(draft, goods, count, condition));
  }
}
