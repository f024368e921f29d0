import * as v from "valibot";
import { isRecord, parseJson, type Values } from "./json";
import { AnyValues } from "./schemas";

export type Fault = "damaged" | "newer";

export type Reading<T> = { value: T; fault?: undefined } | { value?: undefined; fault: Fault };

type Unchecked = Record<string, unknown>;

/** Turns a record of one version into one of the next. */
export type Migration = (record: Unchecked) => Unchecked;

/** One kind of stored record, with a version of its own. */
export interface RecordKind<T> {
  /** Reads a record, or its JSON, migrating a copy. What cannot be read is for the caller to report and leave alone. */
  read(raw: unknown): Reading<T>;
  /** With its version, for a flag that is kept as plain fields. */
  fields(record: T): Values;
  /** With its version, for a flag or setting that is replaced whole. */
  json(record: T): string;
}

/** The first migration is from version 1 to 2, and each further one raises the version again. */
export function recordKind<T extends object>(
  schema: v.GenericSchema<unknown, T>,
  ...migrations: Migration[]
): RecordKind<T> {
  const version = migrations.length + 1;

  function read(raw: unknown): Reading<T> {
    const parsed = typeof raw === "string" ? parseJson(raw) : raw;
    if (!isRecord(parsed)) return { fault: "damaged" };
    const { v: storedVersion, ...stored } = parsed;
    if (typeof storedVersion !== "number" || storedVersion < 1) return { fault: "damaged" };
    if (storedVersion > version) return { fault: "newer" };
    const migrated = migrations.slice(storedVersion - 1).reduce((record, migrate) => migrate(record), stored);
    const checked = v.safeParse(schema, migrated);
    return checked.success ? { value: checked.output } : { fault: "damaged" };
  }

  const json = (record: T): string => JSON.stringify({ ...record, v: version });
  return { read, json, fields: (record) => JSON.parse(json(record)) as Values };
}

/** For a version that only adds to what may be stored, and that an older release must leave alone. */
export const unchanged: Migration = (record) => record;

export function renaming(from: string, to: string): Migration {
  return ({ [from]: value, ...rest }) => ({ ...rest, [to]: value });
}

/** A world setting that holds a map. */
export const settingMap = recordKind(AnyValues);

/** One that was never written is empty. */
export function readMap(json: string): Reading<Values> {
  return json ? settingMap.read(json) : { value: {} };
}
