import { bothNames } from "../core/babele";
import type { ItemSource } from "../core/item-source";
import { foldName } from "../domain/items/names";
import type { ItemData, World } from "../model/ports/world";
import { createData, findDocument, itemData } from "./documents";
import { entryData, itemPacks, packOf, type IndexEntry } from "./packs";

export function peek(uuid: string): ItemData | undefined {
  const pack = packOf(uuid);
  if (pack && pack.documentName !== "Item") return undefined;
  const found = pack ? (fromUuidSync(uuid) as FoundryItem | IndexEntry | null) : findDocument(uuid);
  if (!found) return undefined;
  if (!("_source" in found)) return entryData(found);
  return found.documentName === "Item" ? itemData(found) : undefined;
}

export function prepare(source: ItemSource): ItemData {
  const unprepared = { uuid: "", actor: null, source };
  try {
    const { name, system } = new Item.implementation(createData(structuredClone(source)));
    return { ...unprepared, name, prepared: system };
  } catch {
    // What the system no longer accepts can still be read as it is stored.
    return unprepared;
  }
}

function uuidsByName(type: string): Map<string, string[]> {
  const stored = game.items.contents.map(({ uuid, type, _source }) => ({
    uuid,
    type,
    name: _source.name,
    flags: _source.flags,
  }));
  const entries = [...stored, ...itemPacks().flatMap(({ index }) => index.contents)];
  const byName = new Map<string, string[]>();
  for (const entry of entries) {
    if (entry.type !== type) continue;
    for (const name of bothNames(entry).map(foldName)) {
      const uuids = byName.get(name) ?? [];
      uuids.push(entry.uuid);
      byName.set(name, uuids);
    }
  }
  return byName;
}

/** Indexes the entries of a type when one is first asked for, so it serves one view of the world. */
export function namesakeFinder(): World["namesakes"] {
  const byType = new Map<string, Map<string, string[]>>();
  return (type, name) => {
    const byName = byType.get(type) ?? uuidsByName(type);
    byType.set(type, byName);
    return (byName.get(foldName(name)) ?? []).flatMap((uuid) => peek(uuid) ?? []);
  };
}
