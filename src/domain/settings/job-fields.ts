import { isRecord, same, type Json, type Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import type { Bonus, Field, Skill } from "../../rules/contract/field";
import type { Job, Ruleset } from "../../rules/contract/ruleset";
import { readFields } from "../../rules/contract/values";

export function listIn(values: Values, field: Field | undefined): Values[] {
  const list = field && values[field.name];
  return Array.isArray(list) ? (list.filter(isRecord) as Values[]) : [];
}

export function skillsField(ruleset: Ruleset): Field | undefined {
  return ruleset.fields().find(({ type }) => type === "skills");
}

/** The skills that some job fields call for, by name. */
export function skillsNamed(ruleset: Ruleset, given: Values): string[] {
  const listed = listIn(given, skillsField(ruleset)).map(({ name }) => name);
  const single = ruleset.fields().flatMap(({ name, namesSkill }) => (namesSkill && given[name]) || []);
  return [...listed, ...single].map(String);
}

/** Those of them that come with no target, so that the sheet must say how good the worker is. */
export function skillsToLookUp(ruleset: Ruleset, given: Values): string[] {
  const targeted = listIn(given, skillsField(ruleset)).filter(({ target }) => typeof target === "number");
  return skillsNamed(ruleset, given).filter((name) => !targeted.some((skill) => skill.name === name));
}

/** A skill may be named with no target, which is then the lead's own. */
export function withTargets(ruleset: Ruleset, given: Values, targetOf: (index: number) => number): Values {
  const field = skillsField(ruleset);
  const skills = listIn(given, field);
  if (!field || !skills.some(({ target }) => (target ?? null) === null)) return given;
  return {
    ...given,
    [field.name]: skills.map((skill, index) => ({ ...skill, target: skill.target ?? targetOf(index) })),
  };
}

/** What is wrong with some job fields, as given. */
export function givenProblems(ruleset: Ruleset, given: Values): Text[] {
  const fields = ruleset.fields();
  const unknown = Object.keys(given).filter((name) => !fields.some((field) => field.name === name));
  const { problems } = readFields(
    fields,
    withTargets(ruleset, given, () => 0),
  );
  return [...unknown.map((name) => text("workshop.noSuchField", { name, ruleset: ruleset.name })), ...problems];
}

export function shownValue({ type, options }: Field, value: Json | undefined): Value {
  if (value === null || value === undefined) return text("workshop.blank");
  if (typeof value === "boolean") return text(value ? "workshop.yes" : "workshop.no");
  if (typeof value === "number") return type === "money" ? { money: value } : value;
  if (typeof value === "string") return options?.find((option) => option.value === value)?.label ?? value;
  const part = (entry: Json): Value => {
    if (!isRecord(entry)) return String(entry);
    const { name, target, value: size, expert } = entry as Partial<Bonus & Skill>;
    return text(expert ? "workshop.expertBonus" : "approval.rating", {
      field: name ?? "",
      value: target ?? { signed: size ?? 0 },
    });
  };
  return Object.keys(value).length ? { list: Object.values(value).map(part) } : text("workshop.blank");
}

export function changedFigures(fields: Field[], job: Job, before: Job): Text[] {
  return fields
    .filter(({ name }) => !same(job[name], before[name]))
    .map((field) => {
      const [from, to] = [shownValue(field, before[field.name]), shownValue(field, job[field.name])];
      return text("request.changed", { field: field.label, from, to });
    });
}
