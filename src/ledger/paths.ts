import type { Json } from "../rules/text";
import { isRecord } from "../rules/values";

const FORBIDDEN = new Set(["__proto__", "constructor", "prototype"]);

/** The value at a dotted path, or undefined. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || FORBIDDEN.has(key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function numberAt(root: unknown, path: string): number | undefined {
  const value = valueAt(root, path);
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function stringAt(root: unknown, path: string): string | undefined {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : undefined;
}

/** A copy of `root` with `value` at `path`; undefined removes the key. Whatever is off the path is shared. */
export function withValue<T extends object>(root: T, path: string, value: Json | undefined): T {
  const [key = "", ...rest] = path.split(".");
  if (FORBIDDEN.has(key)) throw new Error(`Not a data path: ${path}`);
  const { [key]: inner, ...others } = root as Record<string, unknown>;
  const next = rest.length ? withValue(isRecord(inner) ? inner : {}, rest.join("."), value) : value;
  return (next === undefined ? others : { ...root, [key]: next }) as T;
}

export function withValues<T extends object>(root: T, values: Record<string, Json>): T {
  return Object.entries(values).reduce((copy, [path, value]) => withValue(copy, path, value), root);
}

/** Deep equality of JSON, whatever the order of keys. Null and absent are alike. */
export function same(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return (a ?? null) === (b ?? null);
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...left, ...right }).every((key) => same(left[key], right[key]));
}

/** The module's flags, and its id. */
export const MODULE_ID = "make-and-mend";

/** Item Piles stacks items by name, unless this flag says "no". */
export const CAN_STACK = "flags.item-piles.item.canStack";

export function flagPath(name: string): string {
  return `flags.${MODULE_ID}.${name}`;
}

export function flagOf(source: unknown, name: string): unknown {
  return valueAt(source, flagPath(name));
}

/** The entries of a flag that is a map. */
export function flagEntries(source: unknown, name: string): [string, unknown][] {
  const map = flagOf(source, name);
  return isRecord(map) ? Object.entries(map) : [];
}

export function itemUuid(actor: string | null, id: string): string {
  return actor ? `${actor}.Item.${id}` : `Item.${id}`;
}

/** An unlinked token shows its base actor's flags through its own. What the base stored is not the token's. */
export function inherited(actor: string, home: string): boolean {
  return actor.endsWith(`.${home}`);
}
