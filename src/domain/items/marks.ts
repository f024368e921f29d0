import { flagOf } from "../../core/flags";
import type { Json } from "../../core/json";
import { stringAt } from "../../core/paths";
import type { Reading } from "../../core/records";
import { refuse } from "../../core/refusal";
import type { Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { Mark, markRecord } from "../../model/records/mark";

/** How many events an item remembers. */
const STORY_KEPT = 8;

/** An item or an actor. */
type Marked = { source: object };

export function markReading(document: Marked): Reading<Mark> {
  const raw = flagOf(document.source, "mark");
  return raw === undefined ? { value: {} } : markRecord.read(raw);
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
  return markRecord.fields({ ...mark, story });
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
