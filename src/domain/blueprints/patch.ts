import * as v from "valibot";
import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { Blueprint, type Option } from "../../model/records/blueprint";
import type { Field } from "../../rules/contract/field";
import { findRuleset, rulesets } from "../../rules/registry";
import { givenProblems } from "../settings/job-fields";
import { clipped } from "../typing/fields";

/** What an editor or an imported row says of a blueprint, unchecked. What it leaves out stays, and null clears. */
export interface Patch {
  /** All but the job fields. */
  own: Values;
  fields: Values;
}

export const NEED_LISTS = ["ingredients", "tools"] as const;

/** What a blueprint says beside its name, its job fields and its lists of needs. */
export function ownFields(): Field[] {
  const field = (name: string, type: Field["type"], initial: Field["initial"], more?: Partial<Field>): Field => ({
    name,
    type,
    initial,
    label: text(`blueprint.field.${name}.label`),
    hint: text(`blueprint.field.${name}.hint`),
    ...more,
  });
  return [
    field("ruleset", "select", null, { options: rulesets().map(({ id, name }) => ({ value: id, label: name })) }),
    field("yield", "integer", 1, { min: 1, max: 100_000 }),
    field("tags", "words", [], { max: 30 }),
    field("hidden", "boolean", false),
    field("secret", "text", "", { max: 5000 }),
  ];
}

/** Every ruleset's job fields. Two may have a field of one name, so those of the ruleset `first` come first. */
export function jobFields(first: string): Field[] {
  return rulesets()
    .toSorted((a, b) => Number(b.id === first) - Number(a.id === first))
    .flatMap((ruleset) => ruleset.fields());
}

export function blankBlueprint(name: string): Blueprint {
  return v.parse(Blueprint, { name: name.slice(0, 300) });
}

export function optionsIn({ ingredients, tools }: Pick<Blueprint, "ingredients" | "tools">): Option[] {
  return [...ingredients, ...tools].flatMap(({ any }) => any);
}

/** A copy with each ingredient's and tool's options replaced. */
export function withOptions(blueprint: Blueprint, replace: (option: Option, asTool: boolean) => Option): Blueprint {
  const list = (name: (typeof NEED_LISTS)[number]): Blueprint["tools"] =>
    blueprint[name].map((need) => ({ ...need, any: need.any.map((option) => replace(option, name === "tools")) }));
  return { ...blueprint, ingredients: list("ingredients"), tools: list("tools") };
}

/** A field is checked by the blueprint's own ruleset where that has it, else by any that does. */
export function blueprintProblems({ ruleset: id, fields }: Pick<Blueprint, "ruleset" | "fields">): Text[] {
  const own = findRuleset(id);
  if (id && !own) return [text("workshop.noRuleset", { id })];
  return Object.entries(fields).flatMap(([name, value]) => {
    const knowing = [own ?? [], rulesets()]
      .flat()
      .find((ruleset) => ruleset.fields().some((field) => field.name === name));
    return knowing ? givenProblems(knowing, { [name]: value }) : text("blueprint.noSuchField", { name: clipped(name) });
  });
}

function withoutNulls(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
}

/** The blueprint with the patch applied, or else what is wrong with it. */
export function patched(base: Blueprint, { own, fields }: Patch): { blueprint?: Blueprint; problems: Text[] } {
  const raw = { ...withoutNulls({ ...base, ...own }), fields: withoutNulls({ ...base.fields, ...fields }) };
  const parsed = v.safeParse(Blueprint, raw);
  if (!parsed.success) {
    const parts = new Set(parsed.issues.map((issue) => String(issue.path?.[0].key)));
    return { problems: [...parts].map((part) => text(`blueprint.invalid.${part}`)) };
  }
  const problems = blueprintProblems(parsed.output);
  return problems.length ? { problems } : { blueprint: parsed.output, problems };
}
