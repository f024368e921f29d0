import * as v from "valibot";
import { recordKind, unchanged } from "../../core/records";
import { Amount, Count } from "../../core/schemas";

export const Material = v.object({ ruleset: v.string(), kind: v.string(), grade: Count });
export type Material = v.InferOutput<typeof Material>;

/** `value` is the worth of one unit, in the main currency. */
export const MaterialFlag = v.object({ ...Material.entries, value: Amount });

/** Something that a project holds. With no material, it is coins. */
export const Lot = v.object({ material: v.nullable(Material), coins: Count, stash: v.boolean() });
export type Lot = v.InferOutput<typeof Lot>;

/** From version 2 on, a remnant is kept from stacking. */
export const storedMaterial = recordKind(MaterialFlag, unchanged);
