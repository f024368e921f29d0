import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Amount, Count, Id } from "../../core/schemas";
import { Material } from "./material";

/** How long gathering goes on. `count` is of items, or a worth of materials in the main currency. */
export const Until = v.variant("kind", [
  v.object({ kind: v.literal("attempts"), count: v.pipe(Count, v.minValue(1)) }),
  v.object({ kind: v.literal("time") }),
  v.object({ kind: v.literal("enough"), find: Id, count: v.pipe(Amount, v.gtValue(0)) }),
]);
export type Until = v.InferOutput<typeof Until>;

/** What a project keeps of where it gathers. */
export const Gathering = v.object({
  /** The id of a place's source, or the UUID of a creature. */
  source: v.string(),
  until: Until,
  /** The GM has agreed to these attempts, so they need no granted time. */
  leave: v.boolean(),
  /** Some of its finds were unknown to the players at the start, so its odds are kept from them. */
  secret: v.boolean(),
  /** The id of the hidden place that the GM sent them to, while the party was elsewhere. */
  unknownPlace: v.optional(v.string()),
});
export type Gathering = v.InferOutput<typeof Gathering>;

/** What a row gives, at the same place as the row. An item's copy is among the project's outputs. */
export const HeldFind = v.variant("kind", [
  v.object({ kind: v.picklist(["item", "nothing"]), id: Id }),
  // With no material, it is coins.
  v.object({ kind: v.literal("materials"), id: Id, material: v.nullable(Material) }),
  v.object({ kind: v.literal("hazard"), id: Id, text: v.string() }),
]);
export type HeldFind = v.InferOutput<typeof HeldFind>;

/** The uses of one source that one project has spent, by the day on which it did. */
export const spentRecord = recordKind(v.object({ uses: v.array(v.object({ day: Amount, count: Count })) }));
