import { bothNames, originalName } from "../../core/babele";
import { cachedPer } from "../../core/cache";
import { stringAt, withValues } from "../../core/paths";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { fingerprintOf } from "./figures";
import { markOf, plainName } from "./marks";
import { foldName } from "./names";
import { unalteredFields } from "./plain";

// Which item is this? An entry is an item in the world or a compendium, and a carried item is a copy of one.

export { foldName };

/** How far a copy of a carried copy is followed. */
const MOST_HOPS = 4;

export function isInWorld({ uuid }: ItemData): boolean {
  return uuid.startsWith("Item.");
}

/** It lies in a container, as the contents of a pack do. */
export function isPacked({ system }: Env, { source }: ItemData): boolean {
  return Boolean(system.containerPath && stringAt(source, system.containerPath));
}

/** Equal for namesakes. */
export function nameKey(type: string, name: string): string {
  return `${type} ${foldName(name)}`;
}

export function nameKeyOf(item: ItemData): string {
  return nameKey(item.source.type, plainName(item));
}

/** The key of its name, and of the original if that is a translation. */
export function nameKeysOf(item: ItemData): string[] {
  return bothNames(item.source, plainName(item)).map((name) => nameKey(item.source.type, name));
}

/**
 * Nobody has renamed the copy. Renaming leaves a translation's original name in place, so that counts only where the
 * entry is not translated, and the translated name cannot be known.
 */
export function hasNameOf(entry: ItemData, copy: ItemData): boolean {
  const names = originalName(entry.source) ? [nameKeyOf(copy)] : nameKeysOf(copy);
  return names.some((key) => nameKeysOf(entry).includes(key));
}

export function namesakesOf({ world }: Env, item: ItemData): ItemData[] {
  const found = bothNames(item.source, plainName(item)).flatMap((name) => world.namesakes(item.source.type, name));
  return [...new Map(found.map((entry) => [entry.uuid, entry])).values()];
}

/** The UUIDs of what the item says that it was copied from. Copies inherit them, so some may be ancestors. */
export const namedBy = cachedPer((item: ItemData): string[] => {
  const source = withValues(item.source, unalteredFields(item.source));
  const uuids = [
    markOf(item).source,
    stringAt(source, "_stats.duplicateSource"),
    // Some systems and importers keep a world item's id on an actor.
    item.actor ? `Item.${source._id}` : undefined,
    stringAt(source, "_stats.compendiumSource"),
  ];
  return uuids.flatMap((uuid) => (uuid && uuid !== item.uuid ? uuid : []));
});

function entryAt(env: Env, uuid: string, hops: number): ItemData | undefined {
  // A world that imported a compendium with its ids holds the same item under another UUID.
  const found = env.world.peek(uuid) ?? env.world.peek(`Item.${uuid.split(".").at(-1)}`);
  if (!found?.actor) return found;
  return hops < MOST_HOPS ? nearestNamed(env, found, hops + 1) : undefined;
}

function descendsFrom(entry: ItemData, ancestor: ItemData): boolean {
  return namedBy(entry).includes(ancestor.uuid);
}

export function nearestNamed(env: Env, item: ItemData, hops = 0): ItemData | undefined {
  const named = namedBy(item).flatMap((uuid) => entryAt(env, uuid, hops) ?? []);
  const others = named.filter(({ uuid }) => uuid !== item.uuid);
  return others.find((entry) => !others.some((other) => descendsFrom(other, entry))) ?? others[0];
}

/** Some builds of v14 do not record a drop from the world, so a copy of homebrew names only the homebrew's ancestor. */
function unrecordedParent(env: Env, item: ItemData, ancestor: ItemData): ItemData | undefined {
  if (stringAt(item.source, "_stats.duplicateSource") || markOf(item).maker) return undefined;
  const isAlike = (entry: ItemData): boolean =>
    hasNameOf(entry, item) && fingerprintOf(env, entry) === fingerprintOf(env, item);
  if (isAlike(ancestor)) return undefined;
  return namesakesOf(env, item).find((entry) => isInWorld(entry) && descendsFrom(entry, ancestor) && isAlike(entry));
}

function bestNamesake(env: Env, item: ItemData): ItemData | undefined {
  const { isCurrent } = env.system;
  const loose = namesakesOf(env, item).filter((entry) => !isPacked(env, entry));
  return loose.find(isInWorld) ?? loose.find((entry) => isCurrent?.(entry)) ?? loose[0];
}

/** An entry is its own. A carried item's is the nearest that it names, else one of its type and name. */
export function entryOf(env: Env, item: ItemData): ItemData | undefined {
  if (!item.actor) return item;
  const named = nearestNamed(env, item);
  return named ? (unrecordedParent(env, item, named) ?? named) : bestNamesake(env, item);
}

/** The compendium's entry that a world's entry was imported from, while it keeps that one's type and name. */
function originalOf(env: Env, entry: ItemData): ItemData | undefined {
  const isDuplicate = env.world.peek(stringAt(entry.source, "_stats.duplicateSource") ?? "") !== undefined;
  const original = env.world.peek(stringAt(entry.source, "_stats.compendiumSource") ?? "");
  if (!isInWorld(entry) || isDuplicate || !original) return undefined;
  return hasNameOf(original, entry) ? original : undefined;
}

/** The UUIDs of the entries that are one thing with this one, its own first: its original, or its imports. */
export function sameThings(env: Env, entry: ItemData): string[] {
  const others = isInWorld(entry)
    ? [originalOf(env, entry) ?? []].flat()
    : namesakesOf(env, entry).filter((other) => originalOf(env, other)?.uuid === entry.uuid);
  return [entry, ...others].map(({ uuid }) => uuid);
}

async function loadEntry(env: Env, item: ItemData): Promise<void> {
  const named = nearestNamed(env, item);
  const wanted = named ? [named] : namesakesOf(env, item);
  await Promise.all(wanted.filter(({ prepared }) => !prepared).map(({ uuid }) => env.world.item(uuid)));
}

/** Loads from the compendiums what it takes to tell the entries of these items, and to compare them with those. */
export async function loadEntries(env: Env, items: ItemData[]): Promise<void> {
  await Promise.all(items.filter(({ actor }) => actor).map((item) => loadEntry(env, item)));
}

/** The item, with the compendium entry that it came from loaded too. */
export async function loadedItem(env: Env, uuid: string): Promise<ItemData | undefined> {
  const item = await env.world.item(uuid);
  if (item) await loadEntries(env, [item]);
  return item;
}
