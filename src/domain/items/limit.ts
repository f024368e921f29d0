import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";

/** The most Items that one order may come to. Every client must take each one in, and is frozen meanwhile. */
export const MOST_CREATED = 1000;

/** How many Items so many of a thing are. `parts` are the thing, and then what comes in it. */
export function documentsFor({ system }: Env, parts: Pick<ItemData, "source">[], count: number): number {
  const [first] = parts;
  const isOneStack = first && system.stacks(first.source) && !system.products?.kitParts?.(first.source);
  return parts.length * (isOneStack ? 1 : count);
}

export function tooManyDocuments(count: number): Text[] {
  return count > MOST_CREATED ? [text("workshop.tooManyItems", { count, limit: MOST_CREATED })] : [];
}

export function mustHaveRoomFor({ world }: Context, documents: number): void {
  const count = world.created() + documents;
  if (count > MOST_CREATED) refuse("workshop.tooManyItems", { count, limit: MOST_CREATED });
}

/** Work that goes on by itself stops here, and the next step takes it up. */
export function hasCreatedEnough({ world }: Context): boolean {
  return world.created() >= MOST_CREATED;
}
