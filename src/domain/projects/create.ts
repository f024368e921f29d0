import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { range } from "../../core/numbers";
import { withValues } from "../../core/paths";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { ItemData } from "../../model/ports/world";
import type { Enchanting } from "../../model/records/goods";
import type { StartedDraft } from "../../model/work/project-draft";
import { emit } from "../cards/post";
import { holderFor } from "../inventory/stash";
import type { Condition } from "../items/condition";
import { renumbered } from "../items/copies";
import { markOf, storedMark } from "../items/marks";
import { setCondition } from "../items/recondition";
import { joinedToItsLike } from "../items/stacking";
import { verifiedField } from "../items/verification";
import { unpacked } from "./goods";

/** So many of one thing, about to be created. */
export interface Batch {
  /** The item, then its contents. */
  parts: ItemSource[];
  count: number;
  /** Absent for what was found. */
  maker?: string;
  /** The materials that went into one, which is the most that salvage can give. Absent for what was found or bought. */
  spent?: number;
  /** By path, for the item and not its contents. */
  fields: Values;
  condition?: Condition;
  /** It may be delivered again and again, so it goes onto a stack of its like. */
  joins: boolean;
  enchanting?: Enchanting;
}

/** What a batch came to. */
export interface Created {
  item: ItemData;
  /** That one and its fellows, where the system does not stack them. */
  all: ItemData[];
  count: number;
}

function createPart(
  context: Context,
  holder: string,
  source: ItemSource,
  { maker, spent, condition }: Batch,
): ItemData {
  const mark = storedMark({ ...markOf({ source }), maker, spent }, maker ? text("story.made", { maker }) : undefined);
  const item = context.world.create(holder, withValues(source, { [flagPath("mark")]: mark }));
  context.world.set(item, verifiedField(context, item));
  return condition ? setCondition(context, item, condition) : item;
}

/** Creates the items that come with an enchantment, such as a suit's claws. */
export function createRiders(context: Context, enchanted: ItemData, { riders, links }: Enchanting): void {
  const linked = Object.fromEntries(Object.entries(links).map(([path, ending]) => [path, enchanted.uuid + ending]));
  for (const rider of riders) {
    context.world.create(enchanted.actor, withValues(rider, { ...linked, _id: context.dice.newId() }));
  }
}

/** One document, with its contents. They share its quality, but the materials are counted on it alone. */
function createOne(context: Context, holder: string, batch: Batch, fields: Values): ItemData[] {
  const [first, ...contents] = renumbered(context, batch.parts);
  if (!first) return [];
  const created = createPart(context, holder, withValues(first, fields), batch);
  for (const source of contents) createPart(context, holder, source, { ...batch, spent: batch.spent && 0 });
  if (batch.enchanting) createRiders(context, created, batch.enchanting);
  const item = batch.joins && !contents.length ? joinedToItsLike(context, created, batch.count) : created;
  return [item];
}

function createBatch(context: Context, holder: string, batch: Batch): Created[] {
  const { count, fields } = batch;
  const [first] = batch.parts;
  if (!first) return [];
  const all = context.system.stacks(first)
    ? createOne(context, holder, batch, { ...fields, [context.system.quantityPath()]: count })
    : range(count).flatMap(() => createOne(context, holder, { ...batch, joins: false }, fields));
  return all[0] ? [{ item: all[0], all, count }] : [];
}

/** A kit is never carried: each thing in it is delivered by itself, with a share of the materials by its price. */
export function createUnpacked(context: Context, holder: string, batch: Batch): Created[] {
  const { system, world } = context;
  const [first] = batch.parts;
  if (!first || !system.products?.kitParts?.(first)) return createBatch(context, holder, batch);
  const things = unpacked(context, batch.parts).map(({ item, contents }) => {
    const { price, quantity = 1 } = system.facts(world.prepare(item)) ?? {};
    return { parts: [item, ...contents], price: price ?? 0, quantity };
  });
  const worth = things.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
  return things.flatMap(({ parts, price, quantity }) => {
    const spent = batch.spent && worth && (batch.spent * price) / worth;
    return createBatch(context, holder, { ...batch, parts, count: batch.count * quantity, spent, fields: {} });
  });
}

/** Creates what a project gives, on its lead or in the stash, and tells other modules. */
export function createFor({ context, lead, project }: StartedDraft, batch: Batch): Created[] {
  const created = createUnpacked(context, holderFor(context, lead, project.toStash), batch);
  for (const item of created.flatMap(({ all }) => all)) {
    emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
  }
  return created;
}
