import { flagEntries, flagOf, flagPath } from "../core/flags";
import { same, type Values } from "../core/json";
import { readMap, settingMap } from "../core/records";
import { refuse } from "../core/refusal";
import { Interrupted, type Reader, type Store } from "./store";
import { WORLD } from "./transaction";

/** The world settings that hold the ledger's own records. */
const JOURNAL_SETTING = "journal";
/** A cursor that has moved is kept apart from the journal, whose plan would be sent again with every move. */
const PROGRESS_SETTING = "progress";
/** The first holds the steps that format 1 stored. */
const HISTORY_SETTINGS = ["history", ...Array.from({ length: 10 }, (_, number) => `history-${number}`)];
export const LEDGER_SETTINGS = [JOURNAL_SETTING, PROGRESS_SETTING, ...HISTORY_SETTINGS];

// The ledger keeps its own records in the same sections on an actor's flags and in world settings.

// "receipts" is the stored name of the answers to recent orders.
export type Section = "plans" | "cursors" | "progress" | "history" | "receipts";

export type Entries = Partial<Record<`${Section}.${string}`, string | null>>;

/** A setting is written whole, so each holds only this many of the history's slots. */
const SLOTS_A_SETTING = 5;

function settingFor(key: string): string {
  const [section, name = ""] = key.split(".");
  if (section === "progress") return PROGRESS_SETTING;
  if (section !== "history") return JOURNAL_SETTING;
  const isSlot = /^\d{1,2}$/.test(name);
  return isSlot ? `history-${Math.floor(Number(name) / SLOTS_A_SETTING)}` : "history";
}

export function readSection(reader: Reader, site: string, section: Section): [id: string, raw: unknown][] {
  if (site !== WORLD) return flagEntries(reader.read(site), section);
  const names = section === "history" ? HISTORY_SETTINGS : [settingFor(section)];
  return names
    .flatMap((name) => Object.entries(readMap(reader.setting(name)).value ?? {}))
    .filter(([key]) => key.startsWith(`${section}.`))
    .map(([key, raw]) => [key.slice(section.length + 1), raw]);
}

/** The entries as an update of an actor. */
export function asFlags(entries: Entries): Values {
  return Object.fromEntries(Object.entries(entries).map(([key, raw]) => [flagPath(key), raw ?? null]));
}

/** On an actor, `alongside` are other flags of ours to write at the same time. */
export async function writeSections(
  store: Store,
  site: string,
  entries: Entries,
  alongside: Values = {},
): Promise<void> {
  const pairs = Object.entries(entries) as [string, string | null][];
  if (site !== WORLD) {
    await store.update(site, { ...asFlags(entries), ...alongside }, true);
    if (!pairs.every(([key, raw]) => same(flagOf(store.read(site), key), raw))) throw new Interrupted();
    return;
  }
  // The journal goes last, since a transaction is done once it has left it.
  for (const name of [...HISTORY_SETTINGS, PROGRESS_SETTING, JOURNAL_SETTING]) {
    const mine = pairs.filter(([key]) => settingFor(key) === name);
    if (mine.length && !(await writeEntries(store, name, Object.fromEntries(mine)))) throw new Interrupted();
  }
}

/** Changes some entries of a world setting; null removes one. False when the write was vetoed. */
export async function writeEntries(store: Store, name: string, entries: Values): Promise<boolean> {
  const { value: map, fault } = readMap(store.setting(name));
  if (fault) refuse(`stored.${fault}`, { what: name });
  const json = settingMap.json(
    Object.fromEntries(Object.entries({ ...map, ...entries }).filter(([, raw]) => raw !== null)),
  );
  await store.setSetting(name, json);
  return store.setting(name) === json;
}
