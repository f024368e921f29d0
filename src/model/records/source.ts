import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Flag, Id, listOf, Short, wholeFrom } from "../../core/schemas";
import { actorRecord } from "./actor-record";
import { Option } from "./blueprint";
import { Material } from "./material";

export const MOST_FINDS = 1000;
export const MOST_OF_AN_ITEM = 1000;
export const MOST_WEIGHT = 100_000;

export const Name = v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(100));

/** A whole number, or a sum of dice. */
const Counted = {
  count: v.optional(v.pipe(v.string(), v.maxLength(30)), "1"),
  /** On a creature, the count grows with its size. */
  bySize: v.optional(v.boolean()),
};
const Weighted = {
  id: Id,
  weight: v.optional(wholeFrom(1, MOST_WEIGHT), 1),
  /** Where the source gives every find that the roll meets. With none, it has the source's. */
  dc: v.optional(v.nullable(wholeFrom(1, 1000))),
};
const Challenge = v.optional(v.nullable(v.pipe(v.number(), v.minValue(-10), v.maxValue(100))));

export const SOURCE_MODES = ["draw", "every"] as const;

export const Find = v.variant("kind", [
  // Its name and type serve once the entry is gone. With a blank UUID, saving creates the item.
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
  /** A success draws one find by weight, unless this says that it gives every find whose DC it meets. */
  mode: v.optional(v.picklist(SOURCE_MODES)),
  finds: v.optional(listOf(Find, MOST_FINDS), []),
  /** The roll table that its finds were read from. */
  table: v.optional(v.object({ uuid: Short, name: Short })),
  /** It is one of the module's own, and has not been edited. */
  house: Flag,
  /** In a harvest rule: the kinds of creature that it is for. With neither these nor `creatures`, it is for all. */
  kinds: v.optional(listOf(v.pipe(Name, v.toLowerCase()), 30), []),
  /** In a harvest rule: the names of the creatures that it is for. */
  creatures: v.optional(listOf(Name, 30)),
  /** In a harvest rule: the challenge ratings or levels that it is limited to. */
  minChallenge: Challenge,
  maxChallenge: Challenge,
  /** On a creature, the counts grow or shrink until the finds are worth what the game gives for its challenge. */
  byChallenge: v.optional(v.boolean()),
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
