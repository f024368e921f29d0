export type Data = Record<string, unknown>;
export type Source = Data & { _id: string };

export function isData(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Copies plain objects and arrays. Anything else is shared. */
export function clone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(clone) as T;
  if (!isData(value)) return value;
  const copy: Data = {};
  for (const key in value) copy[key] = clone(value[key]);
  return copy as T;
}

const splitPaths = new Map<string, string[]>();

export function getProperty(root: unknown, path: string): unknown {
  if (!splitPaths.has(path)) splitPaths.set(path, path.split("."));
  let value = root;
  for (const key of splitPaths.get(path) ?? []) {
    if (typeof value !== "object" || value === null) return undefined;
    value = (value as Data)[key];
  }
  return value;
}

export function setProperty(root: Data, path: string, value: unknown): void {
  const keys = path.split(".");
  if (keys.includes("__proto__")) return;
  const last = keys.pop() as string;
  let target = root;
  for (const key of keys) target = (isData(target[key]) ? target[key] : (target[key] = {})) as Data;
  target[last] = value;
}

/** Turns dotted keys into nested objects at every depth, so a UUID used as a key falls apart. */
export function expand<T>(value: T): T {
  if (Array.isArray(value)) return value.map(expand) as T;
  if (!isData(value)) return value;
  const expanded: Data = {};
  for (const key in value) if (value[key] !== undefined) setProperty(expanded, key, expand(value[key]));
  return expanded as T;
}

export function numberAt(root: unknown, path: string, fallback = 0): number {
  const value = Number(getProperty(root, path) ?? fallback);
  return Number.isNaN(value) ? fallback : value;
}

export function textAt(root: unknown, path: string): string {
  const value = getProperty(root, path);
  return typeof value === "string" ? value : "";
}

export function dataAt(root: unknown, path: string): Data {
  const value = getProperty(root, path);
  return isData(value) ? value : {};
}

export function listAt<T = Source>(root: unknown, path: string): T[] {
  const value = getProperty(root, path);
  return value instanceof Set ? ([...value] as T[]) : Array.isArray(value) ? (value as T[]) : [];
}

export function mapValues<A, B>(table: Record<string, A>, map: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, map(value, key)]));
}

const ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export function randomID(length = 16): string {
  let id = "";
  while (id.length < length) id += ID_CHARACTERS.charAt(Math.random() * ID_CHARACTERS.length);
  return id;
}

export const isId = (value: unknown): value is string => typeof value === "string" && /^[A-Za-z0-9]{16}$/.test(value);

/** A readable id for fixed data: "Clockwork Pistol" gives "ClockworkPistol0". */
export const idFor = (name: string): string =>
  name
    .replace(/[^A-Za-z0-9]/g, "")
    .padEnd(16, "0")
    .slice(0, 16);

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
