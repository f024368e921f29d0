import * as v from "valibot";
import { flagOf, stringAt } from "../../ledger/paths";
import { Amount, readStored, Words, type Reading } from "../../ledger/stored";
import type { Env } from "../env";
import type { ActorData, ItemData } from "../world";

/** What the module remembers of an item, or of an actor that was worked on, whatever the ruleset. */
const Mark = v.object({
  /** The UUID of the item that this is a copy of. */
  source: v.optional(v.string()),
  maker: v.optional(v.string()),
  /** The materials that went into one unit, in the main currency. Salvage never gives more. */
  spent: v.optional(Amount),
  /** The plain price, while the sheet shows another. */
  price: v.optional(Amount),
  /** What was added to the name. */
  suffix: v.optional(v.string()),
  tags: v.optional(v.array(v.string())),
  /** Which of a ruleset's examples it is. */
  starter: v.optional(v.string()),
  story: v.optional(v.array(Words)),
});

export type Mark = v.InferOutput<typeof Mark>;

export function markReading(document: ItemData | ActorData): Reading<Mark> {
  const raw = flagOf(document.source, "mark");
  return raw === undefined ? { value: {} } : readStored("mark", Mark, raw);
}

export function markOf(document: ItemData | ActorData): Mark {
  return markReading(document).value ?? {};
}

/** The UUIDs that the item goes by, nearest first: its own, then those of what it was copied from. */
export function sourcesOf(item: ItemData): string[] {
  const { source } = item;
  const uuids = [
    item.uuid,
    stringAt(flagOf(source, "mark"), "source"),
    // Foundry keeps a world item's id when it is dropped on an actor.
    item.actor ? `Item.${source._id}` : undefined,
    stringAt(source, "_stats.duplicateSource"),
    stringAt(source, "_stats.compendiumSource"),
  ];
  return uuids.filter((uuid): uuid is string => Boolean(uuid));
}

export function plainName(item: ItemData): string {
  const { name } = item.source;
  const { suffix } = markOf(item);
  return suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

/** The name and picture that anyone may see. */
export function faceOf({ system }: Env, item: ItemData): { name: string; img: string } {
  return system.facts(item)?.disguise ?? { name: item.source.name, img: stringAt(item.source, "img") ?? "" };
}
