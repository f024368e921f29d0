import { readMap } from "../../ledger/stored";
import type { Values } from "../../rules/text";
import { isRecord } from "../../rules/values";
import type { SettingName, World } from "../world";

const NOTHING: Values = {};
const parsed = new Map<string, { json: string; entries: Values }>();

/** The same object until the setting changes. One that cannot be read counts as empty, and is never written over. */
export function entriesOf(world: Pick<World, "setting">, name: SettingName): Values {
  const json = world.setting(name);
  const known = parsed.get(name);
  if (known?.json === json) return known.entries;
  const entries = readMap(name, json).value ?? NOTHING;
  parsed.set(name, { json, entries });
  return entries;
}

/** An entry that is itself a set of values. */
export function sectionOf(world: Pick<World, "setting">, name: SettingName, key: string): Values {
  const section = entriesOf(world, name)[key];
  return isRecord(section) ? section : NOTHING;
}
