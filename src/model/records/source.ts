import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Flag, Id, listOf, Short, wholeFrom } from "../../core/schemas";
import { actorRecord } from "./actor-record";
import { Option } from "./blueprint";
import { Material } from "./material";

export const MOST_FINDS = 100;
export const MOST_WEIGHT = 100_000;

export const Name = v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(100));

/** A whole number, or a sum of dice. */
const Counted = { count: v.optional(v.pipe(v.string(), v.maxLength(30)), "1") };
const Weighted = { id: Id, weight: v.optional(wholeFrom(1, MOST_WEIGHT), 1) };

export const Find = v.variant("kind", [
  // Its name and type serve once the entry is gone.
  v.object({ kind: v.literal("item"), ...Weighted, ...Counted, uuid: Short, name: Short, type: v.optional(Short) }),
  // The count is a worth in the main currency. With no material, it is whatever the world's ruleset uses.
  v.object({ kind: v.literal("materials"), ...Weighted, ...Counted, material: v.optional(v.nullable(Material), null) }),
  v.object({
    kind: v.literal("hazard"),
    ...Weighted,
    text: v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(1000)),
  }),
  v.object({ kind: v.literal("nothing"), ...Weighted }),
]);

/** Where things are gathered: a part of a place, or a creature. */
export const Source = v.object({
  id: Id,
  name: Name,
  /** For one attempt. */
  minutes: v.optional(wholeFrom(0, 1e7), 60),
  skill: v.optional(v.nullable(v.pipe(v.string(), v.trim(), v.maxLength(100))), null),
  dc: v.optional(v.nullable(wholeFrom(1, 1000)), null),
  tool: v.optional(v.nullable(Option), null),
  /** Null for no limit. */
  uses: v.optional(v.nullable(wholeFrom(0, 100_000)), null),
  /** The days after which a use comes back. Null for never. */
  renewDays: v.optional(v.nullable(wholeFrom(1, 100_000)), null),
  /** Players learn its finds by finding them. */
  secret: Flag,
  finds: v.optional(listOf(Find, MOST_FINDS), []),
  /** The roll table that its finds were read from. */
  table: v.optional(v.object({ uuid: Short, name: Short })),
  /** It is one of the module's own, and has not been edited. */
  house: Flag,
  /** In a harvest rule: the kinds of creature that it is for. With none, it is for all that no other rule names. */
  kinds: v.optional(listOf(v.pipe(Name, v.toLowerCase()), 30), []),
});

export type Find = v.InferOutput<typeof Find>;
export type ItemFind = Extract<Find, { kind: "item" }>;
export type Source = v.InferOutput<typeof Source>;

export const harvestRuleRecord = recordKind(Source);

/** `marked` is the UUID of the actor that the GM marked, since a token inherits its base actor's flags. */
export const harvestRecord = actorRecord("harvest", v.object({ source: v.nullable(Source), marked: v.string() }), {
  source: null,
  marked: "",
});
