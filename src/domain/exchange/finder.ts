import { bothNames } from "../../core/babele";
import { groupedBy } from "../../core/groups";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { namesIn, wasCalled } from "../blueprints/archive";
import { plainName } from "../items/marks";
import { clipped } from "../typing/fields";
import { loosely } from "../typing/loosely";
import { byTypedName, foldTypedName, likeliest } from "../typing/names";
import { storedBlueprints } from "./stored";

/** All are absent when nothing was found. `item` is absent too when it is gone, and only blueprints remember it. */
export interface Found {
  uuid?: string;
  item?: ItemData;
  problem?: Text;
}

export type Finder = (uuid: string, name: string) => Found;

/** Finds an item by a UUID that goes with the name, else by a name that only one has. */
export function finder(env: Env, items: ItemData[]): Finder {
  const byUuid = new Map(items.map((item) => [item.uuid, item]));
  const byName = byTypedName([...byUuid.values()]);
  const mentions = storedBlueprints(env).flatMap(({ key, blueprint }) => namesIn(key, blueprint));
  const remembered = groupedBy(mentions, ([uuid]) => uuid);

  return (uuid, name) => {
    const item = byUuid.get(uuid) ?? (remembered.has(uuid) ? env.world.peek(uuid) : undefined);
    const names = [
      item ? bothNames(item.source, plainName(item)) : [],
      remembered.get(uuid)?.map(([, known]) => known) ?? [],
    ].flat();
    if (names[0] !== undefined) {
      const agrees = !name || names.some((known) => loosely(known) === loosely(name)) || wasCalled(env, uuid, name);
      return agrees ? { uuid, item } : { problem: text("exchange.mismatch", { name: clipped(name), other: names[0] }) };
    }
    const [first, ...others] = likeliest(env, byName.get(foldTypedName(name)) ?? []);
    if (others.length) return { problem: text("exchange.ambiguous", { name, count: others.length + 1 }) };
    return { uuid: first?.uuid, item: first };
  };
}
