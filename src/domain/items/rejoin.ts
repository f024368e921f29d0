import type { Context } from "../../model/ports/context";
import { actorOf, ownedItem } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { attachmentsOf } from "./contents";
import { markOf } from "./marks";
import { areAlike } from "./stacking";
import { workOn } from "./work-on";

/** The id of the Item that it split from, or else its own. */
function stackIdOf(item: ItemData): string {
  return markOf(item).stack ?? item.source._id;
}

/**
 * Puts the units that came from one stack together again, where they are alike once more. Gives the Item that then
 * has this one's units. `ending` is the id of a project that no longer needs it.
 */
export function rejoin(context: Context, changed: ItemData, ending?: string): ItemData {
  const { world, system } = context;
  const item = ownedItem(context, changed.actor ?? "", changed.source._id);
  if (!item?.actor) return changed;
  const alike = actorOf(context, item.actor).items.filter(
    (other) => stackIdOf(other) === stackIdOf(item) && areAlike(context, other, item),
  );
  const stack = alike.find(({ source }) => source._id === stackIdOf(item)) ?? alike[0] ?? item;
  // What is attached to an Item would go with it, and a project on it would lose its target.
  const isFree = (other: ItemData): boolean =>
    !attachmentsOf(context, other.source).length && workOn(context, other).every(({ id }) => id === ending);
  const joining = alike.filter((other) => other !== stack && isFree(other));
  for (const other of joining) {
    world.add(item.actor, stack.uuid, system.quantityPath(), system.facts(other)?.quantity ?? 1);
    world.remove(other);
  }
  return joining.includes(item) ? stack : item;
}
