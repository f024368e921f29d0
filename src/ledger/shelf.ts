import { refuse, type Values } from "../rules/text";
import { flagEntries, flagOf, flagPath, same } from "./paths";
import { WORLD } from "./plan";
import { LEDGER_SETTINGS, readMap, toStored } from "./stored";
import { Interrupted, type Reader, type Store } from "./store";

// The ledger keeps its own records in the same sections on an actor's flags and in two world settings.

export type Section = "plans" | "cursors" | "history" | "receipts";

export type Entries = Partial<Record<`${Section}.${string}`, string | null>>;

function settingFor(key: string): string {
  return key.startsWith("history") ? "history" : "journal";
}

export function readShelf(reader: Reader, place: string, section: Section): [id: string, raw: unknown][] {
  if (place !== WORLD) return flagEntries(reader.read(place), section);
  const name = settingFor(section);
  return Object.entries(readMap(name, reader.setting(name)).value ?? {})
    .filter(([key]) => key.startsWith(`${section}.`))
    .map(([key, raw]) => [key.slice(section.length + 1), raw]);
}

export async function writeShelf(store: Store, place: string, entries: Entries): Promise<void> {
  const pairs = Object.entries(entries) as [string, string | null][];
  if (place !== WORLD) {
    await store.update(place, Object.fromEntries(pairs.map(([key, raw]) => [flagPath(key), raw])), true);
    if (!pairs.every(([key, raw]) => same(flagOf(store.read(place), key), raw))) throw new Interrupted();
    return;
  }
  for (const name of LEDGER_SETTINGS) {
    const mine = pairs.filter(([key]) => settingFor(key) === name);
    if (mine.length && !(await writeEntries(store, name, Object.fromEntries(mine)))) throw new Interrupted();
  }
}

/** Changes some entries of a world setting; null removes one. False when the write was vetoed. */
export async function writeEntries(store: Store, name: string, entries: Values): Promise<boolean> {
  const { value: map, fault } = readMap(name, store.setting(name));
  if (fault) refuse(`stored.${fault}`, { what: name });
  const json = toStored(Object.fromEntries(Object.entries({ ...map, ...entries }).filter(([, raw]) => raw !== null)));
  await store.setSetting(name, json);
  return store.setting(name) === json;
}
