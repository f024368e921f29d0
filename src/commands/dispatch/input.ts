import type * as v from "valibot";
import { text, type Text, type Value } from "../../core/text";

/** The inputs that a macro or a form can get wrong, by the name that their command's schema gives them. */
const NAMED = [
  "item",
  "count",
  "name",
  "img",
  "crew",
  "use",
  "ruleset",
  "project",
  "ask",
  "value",
  "entered",
  "worth",
  "days",
  "reason",
  "maker",
  "skills",
  "buyMissing",
  "fromStash",
  "toStash",
  "overrule",
];

export function inputName(name: unknown): Value {
  return typeof name === "string" && NAMED.includes(name) ? text(`input.names.${name}`) : text("input.other");
}

/** A wrong value in a few words, however large it is. */
export function shownInput(value: unknown): Value {
  if (typeof value === "string") return `“${value.slice(0, 60)}”`;
  if (typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (typeof value === "number") return text("input.notANumber");
  if (value === null || value === undefined) return text("input.nothing");
  return text(Array.isArray(value) ? "input.list" : "input.object");
}

export function inputProblem(field: Value, value: unknown): Text {
  return text("input.wrong", { field, value: shownInput(value) });
}

export function issueProblem(issue: v.BaseIssue<unknown>): Text {
  return inputProblem(inputName(issue.path?.[0]?.key), issue.input);
}
