import * as v from "valibot";
import { flagOf, stringAt } from "../../ledger/paths";
import { Amount, AnyJson, FORMAT, Id, readStored, Words, type Reading } from "../../ledger/stored";
import { refuse, type Json, type Text } from "../../rules/text";
import type { Env } from "../env";
import type { ItemData } from "../world";

/** How many events an item remembers. */
const STORY_KEPT = 8;

/** Fields that the module changed, and that are put back together or not at all. */
const Alteration = v.array(v.object({ path: v.string(), was: AnyJson, now: AnyJson }));
export type Alteration = v.InferOutput<typeof Alteration>;

/** What the module remembers of an item, or of an actor that was worked on, whatever the ruleset. */
const Mark = v.object({
  /** The UUID of the entry that it was made from. */
  source: v.optional(v.string()),
  maker: v.optional(v.string()),
  /** The materials that went into one unit, in the main currency. Salvage never gives more. */
  spent: v.optional(Amount),
  /** Its condition in a word or two, which is shown after its name. */
  label: v.optional(v.string()),
  /** What was changed to show its condition. */
  altered: v.optional(v.array(Alteration)),
  /** From format 1: what was added to the stored name, and the plain price that the stored one replaced. */
  overwritten: v.optional(v.object({ suffix: v.optional(v.string()), price: v.optional(Amount) })),
  /** The stack that it split from. */
  stack: v.optional(Id),
  tags: v.optional(v.array(v.string())),
  /** Which of a ruleset's examples it is. */
  starter: v.optional(v.string()),
  story: v.optional(v.array(Words)),
});
export type Mark = v.InferOutput<typeof Mark>;

/** An item or an actor. */
type Marked = { source: object };

export function markReading(document: Marked): Reading<Mark> {
  const raw = flagOf(document.source, "mark");
  return raw === undefined ? { value: {} } : readStored("mark", Mark, raw);
}

export function markOf(document: Marked): Mark {
  return markReading(document).value ?? {};
}

/** The mark, for changing. One that cannot be read is left alone. */
export function markToChange(document: Marked, name: string): Mark {
  const { value, fault } = markReading(document);
  return value ?? refuse(`stored.${fault}`, { what: name });
}

/** The mark as a flag, with one more event in its story. */
export function storedMark(mark: Mark, event?: Text): Json {
  const story = event ? [...(mark.story ?? []), event].slice(-STORY_KEPT) : mark.story;
  return JSON.parse(JSON.stringify({ ...mark, story, v: FORMAT })) as Json;
}

/** The stored name, without any condition in it. */
export function plainName(item: Pick<ItemData, "source">): string {
  const { name } = item.source;
  const suffix = markOf(item).overwritten?.suffix;
  return suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

/** The name and picture that anyone may see. The name has the condition, whether or not the system's sheet can. */
export function faceOf({ system }: Env, item: ItemData): { name: string; img: string } {
  const shown = item.name ?? item.source.name;
  const { label } = markOf(item);
  const name = label && !shown.endsWith(`(${label})`) ? `${shown} (${label})` : shown;
  return system.facts(item)?.disguise ?? { name, img: stringAt(item.source, "img") ?? "" };
}
