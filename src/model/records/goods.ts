import * as v from "valibot";
import { recordKind } from "../../core/records";
import { AnyValues, Count, Id } from "../../core/schemas";
import { StoredItem } from "../../ledger/transaction";
import { HeldResult } from "./activity";
import { Recipe } from "./blueprint";
import { HeldFind } from "./gathering";

/** Ingredients that a project holds, whole, so that they can be given back. */
export const Taken = v.object({ item: StoredItem, count: Count, stash: v.boolean() });
export type Taken = v.InferOutput<typeof Taken>;

/** What is to be written to a carried item, once the work is done. */
const Alteration = v.object({
  item: Id,
  name: v.string(),
  fields: AnyValues,
  effects: v.array(AnyValues),
  /** The stored fields, by path, that must still be so. */
  requires: AnyValues,
  /** It is the enchantment itself, and is used up. */
  usesUp: v.optional(v.boolean()),
  /** Its figures when the work was agreed. */
  figures: v.string(),
});
export type Alteration = v.InferOutput<typeof Alteration>;

/** An enchantment or rune. With no `onto`, the product has it already. */
const Enchanting = v.object({
  name: v.string(),
  /** The item that the project has as its target. */
  onto: v.optional(Alteration),
  /** An item of the lead's. */
  from: v.optional(Alteration),
  /** The items that come with it. */
  riders: v.array(StoredItem),
  /** The riders' fields, by path, that hold the enchanted item's UUID and then this. */
  links: v.record(v.string(), v.string()),
});
export type Enchanting = v.InferOutput<typeof Enchanting>;

/** The bulky part of a project, stored apart so that a check need not write it again. */
export const Goods = v.object({
  /** The product, then its contents. Empty when nothing is made. */
  product: v.array(StoredItem),
  recipe: v.object({ ...Recipe.entries, fromBlueprint: v.optional(v.boolean()) }),
  /** For each of the recipe's outputs: its copy, then its contents. */
  outputs: v.optional(v.array(v.array(StoredItem))),
  enchanting: v.optional(Enchanting),
  /** Where it gathers: the rows of its source. */
  finds: v.optional(v.array(HeldFind)),
  /** Where it is an activity: all that it may give. */
  results: v.optional(v.array(HeldResult)),
  taken: v.array(Taken),
});

export type Goods = v.InferOutput<typeof Goods>;

export const goodsRecord = recordKind(Goods);
