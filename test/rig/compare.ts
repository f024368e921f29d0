import { entryAt, keysOf } from "../../src/domain/settings/entries";
import { LEDGER_SETTINGS } from "../../src/ledger/sections";
import { SETTING_NAMES } from "../../src/model/ports/world";
import { MAP_SETTINGS } from "../../src/model/records/shards";
import type { World } from "../host";
import { ID } from ".";

const BOOKKEEPING = ["claims", "plans", "cursors", "history", "receipts", "stamp"];
/** Who created a document or a record, and when. */
const INCIDENTAL = ["_stats", "ownership", "v", "at"];
const NEW_ID = /(?<![A-Za-z0-9])[A-Za-z0-9]{16}(?![A-Za-z0-9])/g;

/** Keys in order, JSON strings opened, and empty maps left out. */
function canonical(value: unknown, key = ""): unknown {
  if (typeof value === "string" && value.startsWith('{"')) return canonical(JSON.parse(value));
  if (Array.isArray(value)) {
    const entries = value.map((entry) => canonical(entry));
    return key === "items" ? entries.map((entry) => JSON.stringify(entry)).sort() : entries;
  }
  if (typeof value !== "object" || !value) return value;
  const kept = Object.entries(value)
    .filter(([name]) => !INCIDENTAL.includes(name) && !(key === ID && BOOKKEEPING.includes(name)))
    .map(([name, inner]) => [name, canonical(inner, name)] as const)
    .filter(([, inner]) => inner !== undefined);
  return kept.length ? Object.fromEntries(kept.sort(([a], [b]) => a.localeCompare(b))) : undefined;
}

/** Without the ledger's, and with each map whole: where an entry lies depends on its key, which may be a new id. */
function settingsOf({ settings }: World): object {
  const ours = [...LEDGER_SETTINGS, ...MAP_SETTINGS].map((name) => `${ID}.${name}`);
  const reader = { setting: (name: string) => String(settings[`${ID}.${name}`] ?? "") };
  const entries = (name) => keysOf(reader, name).map((key) => ({ key, entry: entryAt(reader, name, key) }));
  return {
    ...Object.fromEntries(Object.entries(settings).filter(([key]) => !ours.includes(key))),
    ...Object.fromEntries(SETTING_NAMES.map((name) => [name, { items: entries(name) }])),
  };
}

/** What users have in a world, without the ledger's own records. Ids that `before` did not have all read alike. */
export function substanceOf(world: World, before: World): unknown {
  const known = new Set(JSON.stringify(before).match(NEW_ID));
  const json = JSON.stringify({
    actors: world.actors,
    items: world.items,
    scenes: world.scenes,
    settings: { "core.time": 0, ...settingsOf(world) },
  });
  return canonical(JSON.parse(json.replace(NEW_ID, (id) => (known.has(id) ? id : "NEW"))));
}
