import type { ItemSource } from "../../core/item-source";
import { same, type Values } from "../../core/json";
import { valueAt, withValues } from "../../core/paths";
import { withOwnEffect } from "../../ledger/effects";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Gear } from "../../rules/contract/wear";
import { markOf, plainName } from "./marks";

// An item as it would be without what the module has done to it.

/** The fields that make the sheet show a price, allowing for what the system adds to the stored one. */
export function pricedToShow({ system, world }: Env, source: ItemSource, price: number): Values {
  const fields = system.priced(source, price);
  const shown = system.facts(world.prepare(withValues(source, fields)))?.price ?? price;
  const added = Number((shown - price).toFixed(8));
  return added > 0 ? system.priced(source, Math.max(0, price - added)) : fields;
}

/** The fields that the module altered, as they were. Whatever someone has edited since is theirs, and stays. */
export function unalteredFields(source: ItemSource): Values {
  const intact = (markOf({ source }).altered ?? []).filter((fields) =>
    fields.every(({ path, now }) => same(valueAt(source, path), now)),
  );
  return Object.fromEntries(intact.flat().map(({ path, was }) => [path, was]));
}

/** Format 1 kept only the plain price's worth, so it comes back in the main coin where it can. */
function overwrittenFields(env: Env, source: ItemSource): Values {
  const { overwritten } = markOf({ source });
  if (!overwritten) return {};
  const name = plainName({ source });
  if (overwritten.price === undefined) return { name };
  // That price had a pf2e rune's in it, and not a dnd5e enchantment's.
  return { name, ...pricedToShow(env, { ...source, effects: [] }, overwritten.price) };
}

/** The fields that take a condition off an item's sheet. Its effect, if it has one, must go too. */
export function restoredFields(env: Env, source: ItemSource): Values {
  return { ...overwrittenFields(env, source), ...unalteredFields(source) };
}

export function restored(env: Env, source: ItemSource): ItemSource {
  return withOwnEffect(withValues(source, restoredFields(env, source)), null);
}

/** Its figures as gear, which must not follow the bonuses and penalties of its own condition. */
export function gearOf(env: Env, item: ItemData): Gear {
  const gear = env.system.gear(item);
  const sound = restored(env, item.source);
  return sound === item.source ? gear : { ...env.system.gear(env.world.prepare(sound)), equipped: gear.equipped };
}

const plainItems = new WeakMap<ItemData, ItemData>();

/** The item with neither its condition nor a passing enchantment, as the system would show it. */
export function plainOf(env: Env, item: ItemData): ItemData {
  const known = plainItems.get(item);
  if (known) return known;
  const sound = restored(env, item.source);
  const source = env.system.lasting?.(sound) ?? sound;
  const plain = source === item.source ? item : { ...env.world.prepare(source), uuid: item.uuid, actor: item.actor };
  plainItems.set(item, plain);
  return plain;
}

/** The name with what runes and lasting enchantments add, and without the condition. */
export function shownName(env: Env, item: ItemData): string {
  const { name, source } = plainOf(env, item);
  // The prepared name of an unidentified item is its disguise.
  return env.system.facts(item)?.disguise ? source.name : (name ?? source.name);
}

/** Where a system does not say, whatever is carried counts as in use for a fight, but not for this. */
export function isEquipped({ system }: Env, item: ItemData): boolean {
  return system.gear(item).equipped && Object.keys(system.disabled(item.source)).length > 0;
}
