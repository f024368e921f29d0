import * as v from "valibot";
import type { Json, Text, Values } from "../rules/text";
import { isRecord } from "../rules/values";

/** The version of all that the module stores. */
export const FORMAT = 2;

/** The world settings that hold the ledger's own records. */
export const JOURNAL_SETTING = "journal";
/** The first holds the steps that format 1 stored. */
export const HISTORY_SETTINGS = ["history", ...Array.from({ length: 10 }, (_, number) => `history-${number}`)];
export const LEDGER_SETTINGS = [JOURNAL_SETTING, ...HISTORY_SETTINGS];

type Stored = Record<string, unknown>;

/** `MIGRATIONS[n]` turns a record of version n into one of version n + 1. `kind` is the name it is stored under. */
export const MIGRATIONS: Record<number, (record: Stored, kind: string) => Stored> = {
  1: (record, kind) => (kind === "mark" ? markOfFormat2(record) : record),
};

/** Format 1 wrote a condition over an item's own name and price. The mark says so until the item has been upgraded. */
function markOfFormat2({ suffix, price, ...mark }: Stored): Stored {
  return suffix === undefined && price === undefined ? mark : { ...mark, overwritten: { suffix, price } };
}

export type Reading<T> = { value: T; fault?: undefined } | { value?: undefined; fault: "damaged" | "newer" };

export const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{1,40}$/));
export const AnyJson = v.custom<Json>((value) => value !== undefined);
export const AnyValues = v.custom<Values>(isRecord);
export const Words = v.custom<Text>((words) => isRecord(words) && typeof words.key === "string");
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const Amount = v.pipe(v.number(), v.finite(), v.minValue(0));

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Reads a record, or its JSON, migrating a copy. What cannot be read is for the caller to report and leave alone. */
export function readStored<T>(kind: string, schema: v.GenericSchema<unknown, T>, raw: unknown): Reading<T> {
  const parsed = typeof raw === "string" ? parseJson(raw) : raw;
  if (!isRecord(parsed) || typeof parsed.v !== "number") return { fault: "damaged" };
  if (parsed.v > FORMAT) return { fault: "newer" };
  let record = parsed;
  for (let version = parsed.v; version !== FORMAT; version++) {
    const migrate = MIGRATIONS[version];
    if (!migrate) return { fault: "damaged" };
    record = migrate(record, kind);
  }
  const checked = v.safeParse(schema, record);
  return checked.success ? { value: checked.output } : { fault: "damaged" };
}

export function toStored(record: object): string {
  return JSON.stringify({ ...record, v: FORMAT });
}

/** Reads a world setting that holds a map. One that was never written is empty. */
export function readMap(name: string, json: string): Reading<Values> {
  return json ? readStored(name, v.pipe(AnyValues, v.transform(withoutVersion)), json) : { value: {} };
}

function withoutVersion(map: Values): Values {
  const entries = { ...map };
  delete entries.v;
  return entries;
}
