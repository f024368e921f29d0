import { cached } from "./cache";
import { isRecord, type Json } from "./json";

const FORBIDDEN = new Set(["__proto__", "constructor", "prototype"]);

/** Undefined for a path that may not be followed. Most of the module's time goes on reading paths. */
const keysIn = cached(5000, (path: string) => {
  const keys = path.split(".");
  return keys.some((key) => FORBIDDEN.has(key)) ? undefined : keys;
});

/** The value at a dotted path, or undefined. */
export function valueAt(root: unknown, path: string): unknown {
  const keys = keysIn(path);
  if (!keys) return undefined;
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null) return undefined;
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

/** The plain values in a document's data, with their paths. */
export function leavesOf(value: unknown, path: string): { path: string; value: string | number | boolean }[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`));
  const isShortText = typeof value === "string" && value.length < 60;
  return isShortText || typeof value === "number" || typeof value === "boolean" ? [{ path, value }] : [];
}
