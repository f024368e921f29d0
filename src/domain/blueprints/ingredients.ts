import { groupedBy } from "../../core/groups";
import { roundDown } from "../../core/numbers";
import { withValues } from "../../core/paths";
import type { Context } from "../../model/ports/context";
import { ownedItem } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Taken } from "../../model/records/goods";
import { holderFor } from "../inventory/stash";
import { withoutAttachments } from "../items/contents";
import { areAlike, takeCount } from "../items/stacking";
import type { Allotment } from "./allotment";

/** Takes as much of the ingredients as there is. What is attached to them stays in the inventory. */
export function takeIngredients(context: Context, actor: string, rows: Allotment[]): Taken[] {
  const counts = new Map<ItemData, number>();
  for (const { item, count } of rows.flatMap(({ tool, uses }) => (tool ? [] : uses))) {
    counts.set(item, count + (counts.get(item) ?? 0));
  }
  return [...counts].map(([item, count]) => {
    const stash = item.actor !== actor;
    holderFor(context, actor, stash);
    takeCount(context, item, count);
    return { item: structuredClone(withoutAttachments(context, item.source)), count, stash };
  });
}

/** A share of each ingredient, rounded down. Stacks of one name count together, or two single herbs would give none. */
export function shareOf(taken: Taken[], share: number): Taken[] {
  return [...groupedBy(taken, ({ item }) => item.name).values()].flatMap((stacks) => {
    let left = roundDown(share * stacks.reduce((sum, { count }) => sum + count, 0));
    return stacks.flatMap((stack) => {
      const count = Math.min(left, stack.count);
      left -= count;
      return count ? { ...stack, count } : [];
    });
  });
}

/** Gives each back, onto its old stack if that is still there and unchanged. */
export function returnIngredients(context: Context, actor: string, taken: Taken[]): void {
  const { world, system } = context;
  const path = system.quantityPath();
  for (const { item, count, stash } of taken) {
    const holder = holderFor(context, actor, stash);
    const stack = ownedItem(context, holder, item._id);
    if (stack && areAlike(context, stack, { ...stack, source: item })) {
      world.add(holder, stack.uuid, path, count);
    } else {
      // The id is one of the things that an ingredient is known by, so it is kept where it is free.
      const _id = stack ? context.dice.newId() : item._id;
      world.create(holder, withValues(item, { ...system.disabled(item), _id, [path]: count }));
    }
  }
}
