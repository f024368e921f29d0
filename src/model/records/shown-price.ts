import * as v from "valibot";
import { Amount } from "../../core/schemas";

// What was agreed? A step carries the figures that its button showed, and takes nothing if they have grown worse.

/** Money is in the main currency. A figure that is absent was not shown, and binds nobody. */
export const ShownPrice = v.partial(
  v.object({
    /** Out of the purse now. */
    pays: Amount,
    /** The materials that the work takes, bought or not. */
    materials: Amount,
    ingredients: Amount,
    /** Wages and fees to come. */
    fees: Amount,
    /** Minutes of work that are lost. */
    minutes: Amount,
    /** Materials or coins that come back. */
    receives: Amount,
    /** Items that are made, or that come back. */
    items: Amount,
  }),
);
export type ShownPrice = v.InferOutput<typeof ShownPrice>;
