import * as v from "valibot";
import type { ItemSource } from "../../core/item-source";
import { stringAt, valueAt, withValue } from "../../core/paths";
import { StoredItem } from "../../ledger/transaction";
import type { ItemFacts } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";

/** Whether coins, or items other than those to be ignored, are inside it. Taking it away would lose or scatter them. */
export function holdsAnything(env: Env, item: ItemData, ignored: string[] = []): boolean {
  const { system, world } = env;
  const holder = world.actor(item.actor ?? "");
  if (!holder) return false;
  const path = system.containerPath;
  const inside = ({ source }: ItemData): boolean =>
    !!path && stringAt(source, path) === item.source._id && !ignored.includes(source._id);
  // A stack of coins is its own pile, and no container.
  const coins =
    !system.facts(item)?.money && system.purse(holder).some(({ uuid, count }) => uuid === item.uuid && count > 0);
  return coins || holder.items.some(inside);
}

/** The items that are stored within this one: a shield's boss, a gun's rounds. */
export function attachmentsOf({ system }: Env, source: ItemSource): ItemSource[] {
  const list = system.attachmentsPath && valueAt(source, system.attachmentsPath);
  return Array.isArray(list) ? list.filter((attached) => v.is(StoredItem, attached)) : [];
}

export function withoutAttachments(env: Env, source: ItemSource): ItemSource {
  const path = env.system.attachmentsPath;
  return path && attachmentsOf(env, source).length ? withValue(source, path, []) : source;
}

/** All that lies in a carried container, at any depth. */
export function carriedContents(env: Env, item: ItemData): ItemData[] {
  const carried = env.world.actor(item.actor ?? "")?.items ?? [];
  const found = new Set([item]);
  for (const { source } of found) {
    for (const other of carried)
      if (stringAt(other.source, env.system.containerPath ?? "") === source._id) found.add(other);
  }
  return [...found].slice(1);
}

export function worthOfAll({ system }: Env, items: ItemData[]): number {
  const all = items.flatMap((item) => system.facts(item) ?? []);
  return all.reduce((sum, { price, quantity }) => sum + (price ?? 0) * quantity, 0);
}

/** A pack is priced with its contents. A container that holds more than this many times its price is loot. */
const MOST_INSIDE = 2;

export function outvaluesContainer(env: Env, container: ItemFacts | undefined, contents: ItemData[]): boolean {
  return worthOfAll(env, contents) > MOST_INSIDE * (container?.price ?? 0);
}
