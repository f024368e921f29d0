import * as v from "valibot";
import type { Json, Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { Blueprint, type Ingredient, type Option, type Output } from "../../model/records/blueprint";
import type { Field } from "../../rules/contract/field";
import { readFields } from "../../rules/contract/values";
import { findRuleset, rulesets } from "../../rules/registry";
import { givenProblems } from "../settings/job-fields";
import { clipped } from "../typing/fields";
import { addressMeant, fieldAt, partsOf, valuesByAddress, valuesByRuleset } from "./addresses";

/** What an editor or an imported row says of a blueprint, unchecked. What it leaves out stays, and null clears. */
export interface Patch {
  /** All but the job fields. */
  own: Values;
  /** By address. */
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
    field("label", "text", "", { max: 100 }),
    field("ruleset", "select", null, { options: rulesets().map(({ id, name }) => ({ value: id, label: name })) }),
    field("yield", "integer", 1, { min: 1, max: 100_000 }),
    field("replacesBill", "boolean", false),
    field("tags", "words", [], { max: 30 }),
    field("hidden", "boolean", false),
    field("secret", "text", "", { max: 5000 }),
  ];
}

export function blankBlueprint(name: string): Blueprint {
  return v.parse(Blueprint, { name: name.slice(0, 300) });
}

/** Every item and tag that it names, beside its own item. */
export function optionsIn({
  ingredients,
  tools,
  outputs = [],
}: Pick<Blueprint, "ingredients" | "tools" | "outputs">): Option[] {
  return [...[...ingredients, ...tools].flatMap(({ any }) => any), ...outputs.map(optionOf)];
}

function optionOf({ count, role, weight, ...option }: Output): Option {
  return option;
}

/** A copy with each of those replaced. */
export function withOptions(blueprint: Blueprint, replace: (option: Option) => Option): Blueprint {
  const replaced = (needs: Ingredient[]): Ingredient[] =>
    needs.map((need) => ({
      ...need,
      any: need.any.map(({ instead, ...option }) => ({ ...replace(option), ...(instead && { instead }) })),
    }));
  const outputs = blueprint.outputs?.map((output) => ({ ...output, ...replace(optionOf(output)) }));
  return {
    ...blueprint,
    ingredients: replaced(blueprint.ingredients),
    tools: replaced(blueprint.tools),
    ...(outputs && { outputs }),
  };
}

/** The values of a ruleset that is not installed are kept as they are. */
export function valueProblems(address: string, value: Json): Text[] {
  const { ruleset: id, name } = partsOf(address);
  const ruleset = findRuleset(id);
  if (ruleset) return givenProblems(ruleset, { [name]: value });
  if (id) return [];
  const shared = fieldAt(address);
  return shared
    ? readFields([shared], { [name]: value }).problems
    : [text("blueprint.noSuchField", { name: clipped(name) })];
}

export function blueprintProblems(blueprint: Blueprint): Text[] {
  const { ruleset: id } = blueprint;
  if (id && !findRuleset(id)) return [text("workshop.noRuleset", { id })];
  // Those of a blueprint whose ruleset was uninstalled have not been sorted yet.
  return Object.entries(valuesByAddress(blueprint)).flatMap(([name, value]) =>
    valueProblems(addressMeant(name, id), value),
  );
}

function withoutNulls(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
}

/** The blueprint with the patch applied, or else what is wrong with it. */
export function patched(base: Blueprint, { own, fields }: Patch): { blueprint?: Blueprint; problems: Text[] } {
  const values = withoutNulls({ ...valuesByAddress(base), ...fields });
  const raw = { ...withoutNulls({ ...base, ...own }), ...valuesByRuleset(values) };
  const parsed = v.safeParse(Blueprint, raw);
  if (!parsed.success) {
    const parts = new Set(parsed.issues.map((issue) => String(issue.path?.[0].key)));
    return { problems: [...parts].map((part) => text(`blueprint.invalid.${part}`)) };
  }
  const problems = blueprintProblems(parsed.output);
  return problems.length ? { problems } : { blueprint: parsed.output, problems };
}
