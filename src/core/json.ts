/** Deep equality of JSON, whatever the order of keys. Null and absent are alike. */
export function same(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return (a ?? null) === (b ?? null);
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...left, ...right }).every((key) => same(left[key], right[key]));
}

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Named plain values: a job's fields, a ruleset's settings, a crafter's profile. */
export type Values = Record<string, Json>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether an object, or one within `depth` levels of it, has more than `most` keys. */
export function hasMoreKeysThan(value: unknown, most: number, depth: number): boolean {
  const parts = isRecord(value) ? Object.values(value) : [];
  return parts.length > most || (depth > 0 && parts.some((part) => hasMoreKeysThan(part, most, depth - 1)));
}
