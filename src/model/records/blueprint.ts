import * as v from "valibot";
import { AnyValues } from "../../core/schemas";
import { OUTPUT_ROLES } from "../../rules/contract/recipe";

const MOST_NEEDS = 30;

const Name = v.pipe(v.string(), v.maxLength(300));
const Several = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(100_000));
const Tag = v.pipe(Name, v.trim(), v.toLowerCase(), v.regex(/^[^,;|#[\]]+$/));

/** A particular item, by source UUID, or anything with a tag. Its name and type serve once it is gone. */
export const Option = v.union([v.object({ uuid: Name, name: Name, type: v.optional(Name) }), v.object({ tag: Tag })]);

/** So many, of any mix of the options. */
export const Ingredient = v.object({
  count: Several,
  any: v.pipe(v.array(Option), v.minLength(1), v.maxLength(MOST_NEEDS)),
});
const Ingredients = v.optional(v.pipe(v.array(Ingredient), v.maxLength(MOST_NEEDS)), []);

/** An entry, other than the product, that the work may give. Its name and type serve once it is gone. */
const Output = v.object({
  uuid: Name,
  name: Name,
  type: v.optional(Name),
  count: Several,
  role: v.optional(v.picklist(OUTPUT_ROLES), "by-product"),
});

export const Recipe = v.object({
  ingredients: Ingredients,
  /** Needed, and not used up. */
  tools: Ingredients,
  yield: v.optional(Several, 1),
  outputs: v.optional(v.pipe(v.array(Output), v.maxLength(MOST_NEEDS))),
});

/** Corrects or adds to what an item says of itself. */
export const Blueprint = v.object({
  name: Name,
  /** Blank for the world's default. */
  ruleset: v.optional(Name, ""),
  /** Job fields, of whichever ruleset has them. */
  fields: v.optional(AnyValues, {}),
  ...Recipe.entries,
  /** Tags that every copy of the item has, as an ingredient, tool or kit. */
  tags: v.optional(v.pipe(v.array(Tag), v.maxLength(MOST_NEEDS)), []),
  /** Players can neither find nor start it until their character has learned it. */
  hidden: v.optional(v.boolean(), false),
  /** For the GM's eyes. */
  secret: v.optional(v.pipe(v.string(), v.maxLength(5000)), ""),
});

export type Blueprint = v.InferOutput<typeof Blueprint>;
export type Ingredient = Blueprint["ingredients"][number];
export type Option = Ingredient["any"][number];
export type Output = v.InferOutput<typeof Output>;

/** Null when it is damaged. `usual` is the ruleset that a blueprint of version 1 was written for, if it names none. */
export function readBlueprint(stored: unknown, _usual: string): Blueprint | null {
  const result = v.safeParse(Blueprint, stored);
  return result.success ? result.output : null;
}
