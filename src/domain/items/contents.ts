import * as v from "valibot";
import type { ItemSource } from "../../core/item-source";
import { stringAt, valueAt, withValue } from "../../core/paths";
import { StoredItem } from "../../ledger/transaction";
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
