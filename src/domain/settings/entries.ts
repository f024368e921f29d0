import { groupedBy } from "../../core/groups";
import { isRecord, same, type Json, type Values } from "../../core/json";
import { readMap } from "../../core/records";
import type { Change } from "../../ledger/transaction";
import type { Draft } from "../../model/ports/context";
import type { SettingName, World } from "../../model/ports/world";
import { entryIn, inKeyOrder } from "../../model/records/blueprint-key";
import { REMOVED, settingsOf, shardFor } from "../../model/records/shards";

/** A draft reads back what it has set. */
type Settings = Pick<World, "setting"> & Partial<Pick<Draft, "entriesSet">>;

const NOTHING: Values = {};
const parsed = new Map<string, { json: string; entries: Values }>();

/** The same object until the setting changes. One that cannot be read counts as empty, and is never written over. */
function contentsOf(world: Settings, setting: string): Values {
  const json = world.setting(setting);
  const known = parsed.get(setting);
  if (known?.json === json) return known.entries;
  const entries = readMap(json).value ?? NOTHING;
  parsed.set(setting, { json, entries });
  return entries;
}

function storedIn(world: Settings, setting: string, key: string): Json | undefined {
  const entries = contentsOf(world, setting);
  return Object.hasOwn(entries, key) ? entries[key] : undefined;
}

export function entryAt(world: Settings, name: SettingName, key: string): Json | undefined {
  const drafted = world.entriesSet?.(name);
  if (drafted?.has(key)) return drafted.get(key) ?? undefined;
  const entry = storedIn(world, shardFor(name, key), key) ?? storedIn(world, name, key);
  return entry === REMOVED ? undefined : entry;
}

/** In the order of their keys. */
export function keysOf(world: Settings, name: SettingName): string[] {
  const entries = new Map(settingsOf(name).flatMap((setting) => Object.entries(contentsOf(world, setting))));
  for (const [key, entry] of world.entriesSet?.(name) ?? []) entries.set(key, entry ?? REMOVED);
  return [...entries].flatMap(([key, entry]) => (entry === REMOVED ? [] : key)).sort();
}

/** An entry that is itself a set of values. */
export function sectionOf(world: Settings, name: SettingName, key: string): Values {
  const section = entryAt(world, name, key);
  return isRecord(section) ? section : NOTHING;
}

/** The changes that give the keys these values, one for each setting that must be written. Null removes an entry. */
export function entryChanges(world: Settings, name: SettingName, values: Map<string, Json>): Change[] {
  const bySetting = new Map<string, { key: string; from: Json; to: Json }[]>();
  for (const [key, value] of values) {
    if (same(entryAt(world, name, key), value)) continue;
    const setting = shardFor(name, key);
    const showsThrough = setting !== name && storedIn(world, name, key) !== undefined;
    const to = value === null && showsThrough ? REMOVED : value;
    const entries = bySetting.get(setting) ?? [];
    entries.push({ key, from: storedIn(world, setting, key) ?? null, to });
    bySetting.set(setting, entries);
  }
  return [...bySetting].map(([setting, entries]) => ({ kind: "setting", name: setting, entries }));
}

const furtherKeys = new WeakMap<Values, Map<string, string[]>>();

/** By entry, the keys in one shard that are not its first blueprint's. */
function furtherKeysIn(shard: Values): Map<string, string[]> {
  const known = furtherKeys.get(shard);
  if (known) return known;
  const further = Object.keys(shard).filter((key) => entryIn(key) !== key);
  const byEntry = groupedBy(further, entryIn);
  furtherKeys.set(shard, byEntry);
  return byEntry;
}

/** The keys of one entry's blueprints, the first first. It reads one shard, however many blueprints there are. */
export function keysUnder({ world }: { world: Settings }, uuid: string): string[] {
  const further = furtherKeysIn(contentsOf(world, shardFor("blueprints", uuid))).get(uuid) ?? [];
  return [uuid, ...further].filter((key) => entryAt(world, "blueprints", key) !== undefined).sort(inKeyOrder);
}
