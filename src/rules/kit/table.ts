import type { Json } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Field, JobField, SettingField } from "../contract/field";

type Extras = Omit<JobField & SettingField, "name" | "label" | "hint" | "type" | "initial" | "options" | "from"> & {
  hint?: true;
};

/** A field before it has a name and words. A table of rows gives both the fields and the type of their values. */
export type Row<T extends Json = Json> = Pick<Field, "type" | "options"> & Extras & { initial: T };

export type Table = Record<string, Row>;

export type ValuesOf<T extends Table> = { [Name in keyof T]: T[Name]["initial"] };

type Numeric<T> = T extends null ? number | null : number;

export const HINT = { hint: true } as const;

export function row<T extends Json>(type: Field["type"], initial: T, extras?: Extras): Row<T> {
  return { type, initial, ...extras };
}

export function flag(initial = false, extras?: Extras): Row<boolean> {
  return row("boolean", initial, extras);
}

export function integer<T extends number | null>(
  initial: T,
  min: number,
  max: number,
  extras?: Extras,
): Row<Numeric<T>> {
  return row("integer", initial, { min, max, ...extras }) as Row<Numeric<T>>;
}

export function money<T extends number | null>(initial: T, extras?: Extras): Row<Numeric<T>> {
  return row("money", initial, { min: 0, ...extras }) as Row<Numeric<T>>;
}

export function select<T extends string, Initial extends T | null>(
  values: readonly T[],
  label: (value: T) => Text,
  initial: Initial,
  extras?: Extras,
): Row<T | Initial> {
  return { ...row("select", initial, extras), options: values.map((value) => ({ value, label: label(value) })) };
}

/** The words of a field are `label` and `hint` under `keyOf(name)`. `shared` is added to every field. */
export function fieldsOf<const Shared extends object>(
  table: Table,
  keyOf: (name: string) => string,
  shared?: Shared,
): (Field & Shared)[] {
  return Object.entries(table).map(([name, { hint, ...rest }]) => ({
    name,
    label: text(keyOf(name) + ".label"),
    ...(hint && { hint: text(keyOf(name) + ".hint") }),
    ...(shared as Shared),
    ...rest,
  }));
}

/** Job fields from one table for each place that they come from. */
export function jobFieldsOf(
  tables: Partial<Record<JobField["from"], Table>>,
  keyOf: (name: string) => string,
): JobField[] {
  return Object.entries(tables).flatMap(([from, table]) => fieldsOf(table, keyOf, { from: from as JobField["from"] }));
}
