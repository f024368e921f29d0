/** So many, of any mix of the options. An option is a particular item, or anything with a tag. */
export interface RecipeNeed {
  count: number;
  any: ({ uuid: string; name: string } | { tag: string })[];
}

/**
 * - `by-product`: comes with the product.
 * - `failure`: comes of a failure.
 * - `critical-extra`, `critical-instead`: come of a critical success, beside the product or in its place.
 * - `drawn`: takes the product's place, if a draw by weight gives it. Only the Recipe ruleset draws.
 * - `salvage`: comes of taking the product apart, so no ruleset is shown it.
 */
export const OUTPUT_ROLES = [
  "by-product",
  "failure",
  "critical-extra",
  "critical-instead",
  "drawn",
  "salvage",
] as const;

/** Something other than the product that the work may give. `count` is for one order. */
export interface RecipeOutput {
  uuid: string;
  name: string;
  count: number;
  role: (typeof OUTPUT_ROLES)[number];
  weight?: number;
}

/** What a blueprint adds to a job. The module takes the ingredients and checks the tools. */
export interface Recipe {
  ingredients: RecipeNeed[];
  tools: RecipeNeed[];
  /** How many of the product one order gives. */
  yield: number;
  outputs: RecipeOutput[];
}

/** So many items in all: of the product, or of the recipe's output at this place. */
export type Delivery = { output: "product" | number; count: number };
