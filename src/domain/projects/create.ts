import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { range } from "../../core/numbers";
import { withValues } from "../../core/paths";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { ItemData } from "../../model/ports/world";
import type { Enchanting } from "../../model/records/goods";
import { emit } from "../cards/post";
import { holderFor } from "../inventory/stash";
import { believedField } from "../items/belief";
import type { Condition } from "../items/condition";
import { markOf, storedMark } from "../items/marks";
import { setCondition } from "../items/recondition";
import { joinedToItsLike } from "../items/stacking";
import type { StartedDraft } from "./draft";
import { createRiders } from "./enchant";
import { renumbered, unpacked } from "./goods";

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
  context.world.set(item, believedField(context, item));
  return condition ? setCondition(context, item, condition) : item;
}

/** One document, with its contents. They share its quality, but the materials are counted on it alone. */
function createOne(draft: StartedDraft, holder: string, batch: Batch, fields: Values): ItemData[] {
  const { context, lead, project } = draft;
  const [first, ...contents] = renumbered(context, batch.parts);
  if (!first) return [];
  const created = createPart(context, holder, withValues(first, fields), batch);
  for (const source of contents) createPart(context, holder, source, { ...batch, spent: batch.spent && 0 });
  if (batch.enchanting) createRiders(context, created, batch.enchanting);
  const item = batch.joins && !contents.length ? joinedToItsLike(context, created, batch.count) : created;
  emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
  return [item];
}

function createBatch(draft: StartedDraft, batch: Batch): Created[] {
  const { context, lead, project } = draft;
  const { count, fields } = batch;
  const [first] = batch.parts;
  if (!first) return [];
  const holder = holderFor(context, lead, project.toStash);
  const [made] = context.system.stacks(first)
    ? createOne(draft, holder, batch, { ...fields, [context.system.quantityPath()]: count })
    : range(count).flatMap(() => createOne(draft, holder, { ...batch, joins: false }, fields));
  return made ? [{ item: made, count }] : [];
}

/** A kit is never carried: each thing in it is delivered by itself, with a share of the materials by its price. */
export function createUnpacked(draft: StartedDraft, batch: Batch): Created[] {
  const { system, world } = draft.context;
  const [first] = batch.parts;
  if (!first || !system.products?.kitParts?.(first)) return createBatch(draft, batch);
  const things = unpacked(draft.context, batch.parts).map(({ item, contents }) => {
    const { price, quantity = 1 } = system.facts(world.prepare(item)) ?? {};
    return { parts: [item, ...contents], price: price ?? 0, quantity };
  });
  const worth = things.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
  return things.flatMap(({ parts, price, quantity }) => {
    const spent = batch.spent && worth && (batch.spent * price) / worth;
    return createBatch(draft, { ...batch, parts, count: batch.count * quantity, spent, fields: {} });
  });
}
