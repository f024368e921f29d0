import * as v from "valibot";
import { isRecord, type Values } from "../../core/json";
import { recordKind, unchanged } from "../../core/records";
import { AnyValues, listOf } from "../../core/schemas";
import { OUTPUT_ROLES } from "../../rules/contract/recipe";
import { SHARED_FIELDS } from "../../rules/kit/common";
import { findRuleset, rulesets } from "../../rules/registry";

const MOST_NEEDS = 30;
const MOST_OUTPUTS = 200;
export const MOST_FORMULAS = 30;
export const MOST_FOR_AN_ITEM = 20;

const Name = v.pipe(v.string(), v.maxLength(300));
const Several = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(100_000));
const Tag = v.pipe(Name, v.trim(), v.toLowerCase(), v.regex(/^[^,;|#[\]]+$/));

/** A particular item, by source UUID, or anything with a tag. Its name and type serve once it is gone. */
export const Option = v.union([
  v.object({ uuid: Name, name: Name, type: v.optional(Name), instead: v.optional(Several) }),
  v.object({ tag: Tag, instead: v.optional(Several) }),
]);

/** So many, of any mix of the options. An option with `instead` is no part of the mix: so many of it alone will also do. */
export const Ingredient = v.object({
  count: Several,
  any: listOf(Option, MOST_NEEDS, 1),
});
const Ingredients = v.optional(listOf(Ingredient, MOST_NEEDS), []);

/** An entry, other than the product, that the work may give. Its name and type serve once it is gone. */
const Output = v.object({
  uuid: Name,
  name: Name,
  type: v.optional(Name),
  count: Several,
  role: v.optional(v.picklist(OUTPUT_ROLES), "by-product"),
  /** For one that is drawn. */
  weight: v.optional(Several),
});

export const Recipe = v.object({
  ingredients: Ingredients,
  /** Needed, and not used up. */
  tools: Ingredients,
  yield: v.optional(Several, 1),
  outputs: v.optional(listOf(Output, MOST_OUTPUTS)),
});

export const ByRuleset = v.record(Name, AnyValues);

/** An item that teaches the blueprint. In a file, one that is only named has a blank id. */
const Formula = v.object({
  id: v.optional(v.pipe(v.string(), v.regex(/^(?:[a-zA-Z0-9]{16})?$/)), ""),
  name: v.pipe(Name, v.trim(), v.minLength(1)),
});

/** Corrects or adds to what an item says of itself. */
export const Blueprint = v.object({
  name: Name,
  /** Tells it from the item's other blueprints. */
  label: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(100)), ""),
  /** Blank for the world's default. */
  ruleset: v.optional(Name, ""),
  /** The job fields that mean the same under every ruleset, such as the price. */
  fields: v.optional(AnyValues, {}),
  /** All other job fields, by ruleset: one name may be minutes in one and weeks in another. */
  byRuleset: v.optional(ByRuleset, {}),
  ...Recipe.entries,
  /** Its ingredients take the place of the materials that the ruleset would ask for. */
  replacesBill: v.optional(v.boolean(), false),
  formulas: v.optional(listOf(Formula, MOST_FORMULAS)),
  /** Tags that every copy of the item has, as an ingredient, tool or kit. */
  tags: v.optional(listOf(Tag, MOST_NEEDS), []),
  /** Players can neither find nor start it until their character has learned it. */
  hidden: v.optional(v.boolean(), false),
  /** For the GM's eyes. */
  secret: v.optional(v.pipe(v.string(), v.maxLength(5000)), ""),
});

export type Blueprint = v.InferOutput<typeof Blueprint>;
export type Formula = v.InferOutput<typeof Formula>;
export type Ingredient = Blueprint["ingredients"][number];
export type Option = Ingredient["any"][number];
export type Output = v.InferOutput<typeof Output>;

/** The rulesets that have a job field of this name. None has a shared one to itself. */
export function rulesetsWith(name: string): string[] {
  if (SHARED_FIELDS.some((field) => field.name === name)) return [];
  return rulesets()
    .filter((ruleset) => ruleset.fields().some((field) => field.name === name))
    .map(({ id }) => id);
}

/** Whose field a bare name means: that of the ruleset in force, else of the first that has one. Blank for nobody's. */
export function rulesetMeant(name: string, inForce: string): string {
  const having = rulesetsWith(name);
  return having.includes(inForce) ? inForce : (having[0] ?? "");
}

/** Moves each field that is not shared to its ruleset. `usual` is in force for a blueprint that names none. */
export function sortedByRuleset(blueprint: Blueprint, usual: string): Blueprint {
  const inForce = blueprint.ruleset || usual;
  // Until its own ruleset is installed again, nobody can tell whose they are.
  if (!findRuleset(inForce)) return blueprint;
  const fields: Values = {};
  const byRuleset = { ...blueprint.byRuleset };
  for (const [name, value] of Object.entries(blueprint.fields)) {
    const ruleset = rulesetMeant(name, inForce);
    if (ruleset) byRuleset[ruleset] = { ...byRuleset[ruleset], [name]: value };
    else fields[name] = value;
  }
  return { ...blueprint, fields, byRuleset };
}

/** Version 1 had every job field in `fields`. Sorting them depends on the world, so `readBlueprint` does it. */
export const blueprintRecord = recordKind(Blueprint, unchanged);

/** Null when it cannot be read. `usual` is the ruleset that one of version 1 was written for, if it names none. */
export function readBlueprint(stored: unknown, usual: string): Blueprint | null {
  // Version 1 did not say its version.
  const { value } = blueprintRecord.read(isRecord(stored) ? { v: 1, ...stored } : undefined);
  return value ? sortedByRuleset(value, usual) : null;
}

/** The ways to meet a need, the usual one first. */
export function alternativesOf({ count, any }: Ingredient): Ingredient[] {
  const mix = any.filter(({ instead }) => !instead);
  const others = any.flatMap(({ instead, ...option }) => (instead ? { count: instead, any: [option] } : []));
  return mix.length ? [{ count, any: mix }, ...others] : others;
}
