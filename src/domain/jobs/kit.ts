import { withValues } from "../../core/paths";
import { refuse } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { KitPart } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";

/** A kit may list another, and so itself. */
const MOST_NESTED = 5;

/** What a kit stands for, as if it were a container with those things inside. Undefined for any other item. */
export async function kitContents(env: Env, kit: ItemData): Promise<ItemData[] | undefined> {
  const { system, world } = env;
  const listed = system.products?.kitParts?.(kit.source);
  const contents: ItemData[] = [];

  async function add(parts: KitPart[], container: string, depth: number): Promise<void> {
    for (const { uuid, quantity, contents: inside } of parts) {
      const entry = depth < MOST_NESTED ? await world.item(uuid) : undefined;
      if (!entry || entry.actor) refuse("product.kitPartGone", { name: kit.source.name });
      const ofKit = system.products?.kitParts?.(entry.source);
      // One entry may be listed twice.
      const _id = `kitPart${String(contents.length).padStart(9, "0")}`;
      const placed = { _id, [system.quantityPath()]: quantity, [system.containerPath ?? ""]: container };
      if (!ofKit && system.facts(entry)?.money === false)
        contents.push({ ...world.prepare(withValues(entry.source, placed)), uuid });
      await add(ofKit ?? inside, ofKit ? container : _id, depth + 1);
    }
  }

  await add(listed ?? [], kit.source._id, 0);
  return listed && contents;
}
