import { getProperty, listAt, setProperty, type Data } from "../../common/data";
import type { Change } from "../../common/effects";

type Operations<T> = Record<string, (current: T, given: T) => T>;

const NUMBER_KEYS =
  /\.(price\.value|weight\.value|armor\.(value|dex)|quantity|(base|versatile)\.(number|denomination))$/;
const FORMULA_KEYS = /(\.bonus|Bonus|uses\.max)$/;
const SET_KEYS = /\.(properties|types|rarities)$/;

const NUMBERS: Operations<number> = {
  add: (current, given) => current + given,
  subtract: (current, given) => current - given,
  multiply: (current, given) => current * given,
  upgrade: Math.max,
  downgrade: Math.min,
};

/** A formula is never worked out: it grows. */
const FORMULAS: Operations<string> = {
  add: (current, given) => `${current} ${given.startsWith("-") ? "-" : "+"} ${given.replace(/^[+-]\s*/, "")}`,
  subtract: (current, given) => `${current} - (${given})`,
  multiply: (current, given) => `(${current}) * ${given}`,
  upgrade: (current, given) => `max(${current}, ${given})`,
  downgrade: (current, given) => `min(${current}, ${given})`,
};

function changeNumber(current: unknown, { type, value }: Change): unknown {
  const given = Number(value);
  const unset = typeof current !== "number";
  if (type === "override" || (unset && (type === "upgrade" || type === "downgrade"))) return given;
  return NUMBERS[type]?.(Number(current ?? 0), given) ?? current;
}

function changeText(current: unknown, { type, value }: Change): unknown {
  const text = String(current ?? "");
  if (type === "override") return String(value).replace("{}", text);
  return type === "add" ? text + String(value) : current;
}

function changeFormula(current: unknown, change: Change): unknown {
  const given = String(change.value).trim();
  if (change.type === "override") return changeText(current, change);
  if (current) return FORMULAS[change.type]?.(String(current), given) ?? current;
  if (change.type === "multiply") return current;
  return change.type === "subtract" ? `-(${given})` : given;
}

/** Adding "-key" takes that key out. */
function changeSet(current: string[], { type, value }: Change): string[] {
  const given = [value].flat().map(String);
  if (type === "override") return given;
  if (type !== "add" && type !== "subtract") return current;
  const keys = new Set(current);
  for (const key of given) {
    if (type === "subtract" || key.startsWith("-")) keys.delete(key.replace(/^-\s*/, ""));
    else keys.add(key);
  }
  return [...keys];
}

function changed(target: Data, change: Change): unknown {
  const current = getProperty(target, change.key);
  if (SET_KEYS.test(change.key)) return changeSet(listAt<string>(target, change.key), change);
  if (FORMULA_KEYS.test(change.key)) return changeFormula(current, change);
  if (NUMBER_KEYS.test(change.key) || typeof current === "number") return changeNumber(current, change);
  if (typeof current === "boolean") return change.type === "override" ? String(change.value) === "true" : current;
  return changeText(current, change);
}

/** Changes one field in place, as its kind of field does. A custom change is some other module's to make. */
export function applyChange(target: Data, change: Change): void {
  if (change.key && change.type !== "custom") setProperty(target, change.key, changed(target, change));
}
