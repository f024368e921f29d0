import { isWritablePath } from "../../core/data-path";
import { isRecord, type Json, type Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Field } from "./field";

const MAX_NUMBER = 1e9;
const MAX_TEXT = 500;
const MAX_ENTRIES = 20;
const MAX_ENTRY_NUMBER = 1000;

const ENTRY_SHAPES = {
  words: "",
  skills: { name: "", target: 0 },
  bonuses: { name: "", value: 0, expert: false },
};

/** Whether `value` is built like `sample`. A list in the sample holds one entry, which stands for all. */
export function isLike<T>(value: unknown, sample: T): value is T {
  if (Array.isArray(sample)) return Array.isArray(value) && value.every((entry) => isLike(entry, sample[0]));
  if (isRecord(sample)) return isRecord(value) && Object.keys(sample).every((key) => isLike(value[key], sample[key]));
  return typeof sample === "number" ? Number.isFinite(value) : typeof value === typeof sample;
}

function isSoundPart(part: unknown): boolean {
  if (typeof part === "number") return Number.isInteger(part) && Math.abs(part) <= MAX_ENTRY_NUMBER;
  return typeof part !== "string" || (part.trim() !== "" && part.length <= MAX_TEXT);
}

function problemWith({ type, label: field, options = [], ...limits }: Field, value: unknown): Text | false {
  switch (type) {
    case "boolean":
      return typeof value !== "boolean" && text("rules.invalid.boolean", { field });
    case "select":
      return (
        !options.some((option) => option.value === value) &&
        text("rules.invalid.option", { field, options: { list: options.map((option) => option.label) } })
      );
    case "text":
    case "formula": {
      const { max = MAX_TEXT } = limits;
      if (typeof value !== "string" || value.length > max) return text("rules.invalid.text", { field, max });
      return type === "formula" && !/^(?=.*d\d)[^;"'`\\]+$/.test(value) && text("rules.invalid.formula", { field });
    }
    case "words":
    case "skills":
    case "bonuses": {
      const { min = 0, max = MAX_ENTRIES } = limits;
      if (!Array.isArray(value) || value.length < min || value.length > max) {
        return text("rules.invalid.list", { field, min, max });
      }
      const sound = value.every(
        (entry) =>
          isLike(entry, ENTRY_SHAPES[type]) && (isRecord(entry) ? Object.values(entry) : [entry]).every(isSoundPart),
      );
      return !sound && text(`rules.invalid.${type}`, { field, max: MAX_ENTRY_NUMBER });
    }
    default: {
      const { min = type === "money" ? 0 : -MAX_NUMBER, max = MAX_NUMBER } = limits;
      if (!isLike(value, 0)) return text("rules.invalid.number", { field });
      if (type === "integer" && !Number.isInteger(value)) return text("rules.invalid.integer", { field });
      if (value < min) return text("rules.invalid.low", { field, min });
      return value > max && text("rules.invalid.high", { field, max });
    }
  }
}

/** Gives a value for every field and for nothing else. One that is absent or has a problem takes its `initial`. */
export function readFields(fields: Field[], given: Record<string, unknown>): { values: Values; problems: Text[] } {
  const values: Values = {};
  const problems: Text[] = [];
  for (const field of fields) {
    const value = given[field.name];
    const blank = value === undefined || (field.initial === null && (value === null || value === ""));
    const problem = !blank && problemWith(field, value);
    if (problem) problems.push(problem);
    // No problem: a project may hold such a path among its settings, and must still open.
    const outOfReach = field.writtenPath && !isWritablePath(String(value));
    const isUsable = !blank && !problem && !outOfReach;
    values[field.name] = isUsable ? (value as Json) : field.initial;
  }
  return { values, problems };
}

/** Stored values with the absent ones filled in; undefined when any is damaged. */
export function readComplete(fields: Field[], stored: unknown): Values | undefined {
  if (!isRecord(stored)) return undefined;
  const { values, problems } = readFields(fields, stored);
  return problems.length ? undefined : values;
}
