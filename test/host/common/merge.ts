// Changes travel in v13's notation on both generations: "-=key" deletes, and "==key" replaces without merging.
import { clone, isData, type Data } from "./data";

class Deletion {
  readonly operator = "delete";
}

class Replacement {
  constructor(readonly value: unknown) {}
}

export const OPERATORS = { _del: new Deletion(), _replace: (value: unknown): unknown => new Replacement(value) };

const isSpecial = (key: string) => key.startsWith("-=") || key.startsWith("==");
const same = (a: unknown, b: unknown) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** Merges in place, as Foundry does: whoever holds the target sees it change. */
export function merge<T extends Data>(target: T, changes: Data): T {
  const fields: Data = target;
  for (const key in changes) {
    const value = changes[key];
    const old = fields[key];
    if (key === "__proto__") continue;
    if (key.startsWith("-=")) Reflect.deleteProperty(fields, key.slice(2));
    else if (key.startsWith("==")) fields[key.slice(2)] = clone(value);
    else fields[key] = isData(value) ? merge(isData(old) ? old : {}, value) : clone(value);
  }
  return target;
}

/** The part of the changes that would alter the source. */
export function diff(source: Data, changes: Data): Data {
  const result: Data = {};
  for (const key in changes) {
    const value = changes[key];
    const old = source[key];
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) result[key] = null;
    } else if (key.startsWith("==")) {
      if (!same(source[key.slice(2)], value)) result[key] = value;
    } else if (isData(value) && isData(old)) {
      const inner = diff(old, value);
      if (Object.keys(inner).length) result[key] = inner;
    } else if (!same(old, value)) result[key] = value;
  }
  return result;
}

/** Checks expanded changes against one generation's notation. v14 only warns of the old one; here it throws. */
export function fromNotation(changes: Data, generation: number, replacing = false): Data {
  const result: Data = {};
  for (const key in changes) {
    const value = changes[key];
    const operator = value instanceof Deletion || value instanceof Replacement;
    if (isSpecial(key) && generation >= 14) throw new Error(`The key "${key}" is deprecated: use _del or _replace.`);
    if (key.startsWith("-=") && value !== null) throw new Error(`The value of "${key}" must be null.`);
    if (operator && replacing) throw new Error(`The operator at "${key}" is nested in another.`);
    if (value instanceof Deletion) result[`-=${key}`] = null;
    else if (value instanceof Replacement) {
      result[`==${key}`] = isData(value.value) ? fromNotation(value.value, generation, true) : value.value;
    } else result[key] = isData(value) ? fromNotation(value, generation, replacing) : value;
  }
  return result;
}

/** Changes as one generation's hooks see them. */
export function toNotation(changes: Data, generation: number): Data {
  if (generation < 14) return changes;
  const result: Data = {};
  for (const key in changes) {
    const value = changes[key];
    if (isSpecial(key)) result[key.slice(2)] = key.startsWith("-=") ? OPERATORS._del : new Replacement(value);
    else result[key] = isData(value) ? toNotation(value, generation) : value;
  }
  return result;
}
