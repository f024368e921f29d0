import type { ItemSource } from "../core/item-source";
import type { ItemData } from "../model/ports/world";

/** What a compendium's index holds of an item: these, and the fields that were asked for. */
export type IndexEntry = { _id: string; uuid: string };

export function entryData(entry: IndexEntry): ItemData {
  return { uuid: entry.uuid, actor: null, source: entry as object as ItemSource };
}

export function isItemPack(pack: FoundryPack | undefined): pack is ItemPack {
  return pack?.documentName === "Item";
}

export function itemPacks(): ItemPack[] {
  const packs: FoundryPack[] = game.packs.contents;
  return packs.filter(isItemPack);
}

export function packOf(uuid: string): FoundryPack | undefined {
  const [kind, ...names] = uuid.split(".");
  return kind === "Compendium" ? game.packs.get(names.slice(0, 2).join(".")) : undefined;
}

/** The ids of the items that others have written, and that this tab's index may therefore have wrong. */
const stale = new Map<FoundryPack, Set<string>>();
const refreshing = new Map<FoundryPack, Promise<unknown>>();

async function refreshEntry(pack: ItemPack, id: string): Promise<void> {
  const [item, index] = await Promise.all([pack.getDocument(id), pack.getIndex()]);
  if (item) index.set(id, { ...structuredClone(item._source), _id: id, uuid: item.uuid });
  else index.delete(id);
  stale.get(pack)?.delete(id);
}

/** Corrects the index, in which `ids` have changed. What this user may not read yet is left until they may. */
export function refreshIndex(pack: ItemPack, ids: string[] = []): Promise<unknown> {
  const refresh = (): unknown => {
    const known = new Set([...(stale.get(pack) ?? []), ...ids]);
    stale.set(pack, known);
    if (!pack.testUserPermission(game.user, "OBSERVER")) return undefined;
    return Promise.all([...known].map((id) => refreshEntry(pack, id)));
  };
  // One at a time, so that an older answer never replaces a newer one.
  const done = (refreshing.get(pack) ?? Promise.resolve()).then(refresh, refresh);
  refreshing.set(pack, done);
  return done;
}

/** A compendium's items, with the fields asked for. The server may refuse a field beside part of it. */
export async function indexOf(pack: ItemPack, fields: string[]): Promise<ItemData[]> {
  await refreshIndex(pack);
  const outermost = fields.filter((part) => !fields.some((whole) => part.startsWith(`${whole}.`)));
  // The types know only an item's own fields, and not the paths into a system's data.
  const index = await pack.getIndex({ fields: outermost as "system"[] });
  return index.contents.map(entryData);
}
