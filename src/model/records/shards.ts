import { SETTING_NAMES, type SettingName } from "../ports/world";
import { entryIn } from "./blueprint-key";

// Foundry writes a setting whole. So a large map is spread over several, and a key always falls in the same one.
// The setting under the map's bare name holds what format 1 stored, and shows wherever a shard says nothing.

const SHARDS: Partial<Record<SettingName, number>> = {
  blueprints: 100,
  grants: 16,
  places: 16,
  harvestRules: 16,
  spent: 8,
};

/** In a shard, hides the entry that format 1 stored. */
export const REMOVED = false;

function hashOf(key: string): number {
  let hash = 0;
  for (const character of key) hash = (hash * 31 + character.charCodeAt(0)) % 1_000_003;
  return hash;
}

/** The setting in which a change to the key is written. An item's blueprints share one. */
export function shardFor(name: SettingName, key: string): string {
  const count = SHARDS[name];
  return count ? `${name}-${hashOf(name === "blueprints" ? entryIn(key) : key) % count}` : name;
}

/** Each later one overrules the first. */
export function settingsOf(name: SettingName): string[] {
  return [name, ...Array.from({ length: SHARDS[name] ?? 0 }, (_, number) => `${name}-${number}`)];
}

export const MAP_SETTINGS = SETTING_NAMES.flatMap(settingsOf);
