import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Count } from "../../core/schemas";
import { StoredItem } from "../../ledger/transaction";
import { Recipe } from "./blueprint";

/** Ingredients that a project holds, whole, so that they can be given back. */
export const Taken = v.object({ item: StoredItem, count: Count, stash: v.boolean() });
export type Taken = v.InferOutput<typeof Taken>;

/** The bulky part of a project, stored apart so that a check need not write it again. */
export const Goods = v.object({
  /** The product, then its contents. Empty when nothing is made. */
  product: v.array(StoredItem),
  recipe: v.object({ ...Recipe.entries, fromBlueprint: v.optional(v.boolean()) }),
  /** For each of the recipe's outputs: its copy, then its contents. */
  outputs: v.optional(v.array(v.array(StoredItem))),
  taken: v.array(Taken),
});

export type Goods = v.InferOutput<typeof Goods>;

export const goodsRecord = recordKind(Goods);
