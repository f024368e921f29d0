import * as v from "valibot";
import { AnyValues, Flag, listOf, Short } from "../../core/schemas";

const MOST_CREW = 30;
const MOST_PICKS = 200;

export const Crew = listOf(v.object({ uuid: Short, role: v.optional(Short, "") }), MOST_CREW);

/** What someone asks to have made or mended. */
export const JobInput = v.object({
  /** The UUID of the item to copy or work on; null for a project with none. */
  item: v.nullable(Short),
  task: v.optional(v.picklist(["craft", "repair", "improve"]), "craft"),
  /** Blank for the blueprint's, else the world's. */
  ruleset: v.optional(Short, ""),
  /** The label or key of one of the item's blueprints. Without it, the first that the lead knows. */
  blueprint: v.optional(Short),
  /** Job fields. */
  given: v.optional(AnyValues, {}),
  crew: v.optional(Crew, []),
  /** A name and picture other than the item's. */
  name: v.optional(Short, ""),
  img: v.optional(Short, ""),
  /** The UUID of an actor or owned item that records the work. */
  target: v.optional(Short, ""),
  /** The UUIDs of carried items that may be used up as ingredients, although they are not plain. */
  use: v.optional(listOf(Short, MOST_PICKS), []),
  /** The UUID of the spell that a blank scroll or wand is to hold. */
  spell: v.optional(Short),
  /** The name of one of a template's enchantments. */
  enchantment: v.optional(Short),
  /** The UUID of the item that an enchantment or rune goes on: a carried one, or an entry that is bought. */
  onto: v.optional(Short),
  /** The UUID of the carried item that a rune is moved from. */
  from: v.optional(Short),
  buyMissing: Flag,
  fromStash: v.optional(v.boolean(), true),
  toStash: Flag,
  overrule: Flag,
});

export type JobInput = v.InferOutput<typeof JobInput>;
export type PartialJobInput = v.InferInput<typeof JobInput>;

/** A job with no item yet, and every choice as usual. */
export const DEFAULT_JOB_INPUT = v.parse(JobInput, { item: null });
