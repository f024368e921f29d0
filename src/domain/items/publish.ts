import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { withValues } from "../../core/paths";
import type { NewItem } from "../../model/ports/adapter";
import type { Context } from "../../model/ports/context";
import type { ItemData } from "../../model/ports/world";

/** Foundry's ownership levels. */
const NONE = 0;
const OBSERVER = 2;

/** A world Item that every player can look at, unless it is hidden. */
export function publish(context: Context, source: ItemSource, hidden = false): ItemData {
  return context.world.create(null, withValues(source, { "ownership.default": hidden ? NONE : OBSERVER }));
}

/** `fields` are by path. */
export function publishNew(context: Context, item: NewItem, fields: Values, hidden = false): ItemData {
  const blank = context.system.newItem(item) as ItemSource;
  return publish(context, withValues(blank, { _id: context.dice.newId(), ...fields }), hidden);
}
