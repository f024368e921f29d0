import { flagOf } from "../../ledger/paths";
import { refuse } from "../../rules/text";
import { blueprintFor } from "../blueprints/blueprint";
import type { Env } from "../env";
import { sourcesOf } from "../items/marks";
import { optionsOf } from "../settings/options";
import type { ItemData, UserData } from "../world";
import { sourceOf, type Source } from "./source";

/** How deep containers may lie in one another. */
const MOST_NESTED = 5;

async function contentsOf(env: Env, item: ItemData, depth: number): Promise<ItemData[]> {
  const path = env.system.containerPath;
  if (!path || depth === MOST_NESTED) return [];
  const inside = (await env.world.contents(item, path)).filter(
    (held) => !flagOf(held.source, "material") && !env.system.facts(held)?.money,
  );
  const deeper = await Promise.all(inside.map((held) => contentsOf(env, held, depth + 1)));
  return [...inside, ...deeper.flat()];
}

/** The nearest item that this one was copied from and that the user cannot edit. */
export async function originalOf({ world }: Env, user: UserData, item: ItemData): Promise<ItemData | undefined> {
  for (const uuid of sourcesOf(item).slice(1)) {
    // A world that imported a compendium with its ids holds the same item under another UUID.
    const found = (await world.item(uuid)) ?? (await world.item(`Item.${uuid.split(".").at(-1)}`));
    if (found && !found.actor && (user.isGM || !world.edits(user.id, found))) return found;
  }
  return undefined;
}

/** Undefined for a project with no item. */
export async function loadSource(env: Env, user: UserData, uuid: string | null): Promise<Source | undefined> {
  if (uuid === null) return undefined;
  const item = await env.world.item(uuid);
  const listed = item && optionsOf(env).policy !== "priced" && blueprintFor(env, item);
  if (!item || !(listed || env.world.sees(user.id, item))) refuse("workshop.noItem");
  // A pack is made with what it is sold with. What a character has put in their own bag is not copied.
  const source = { ...sourceOf(env, item), contents: item.actor ? [] : await contentsOf(env, item, 0) };
  if (!item.actor && (user.isGM || !env.world.edits(user.id, item))) return source;
  const original = await originalOf(env, user, item);
  const key = source.blueprint ? source.key : (original?.uuid ?? source.key);
  return { ...source, key, original: user.isGM ? undefined : ((original && env.system.facts(original)) ?? null) };
}
