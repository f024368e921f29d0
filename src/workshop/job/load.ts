import { flagOf } from "../../ledger/paths";
import { refuse } from "../../rules/text";
import { loadNeeds } from "../blueprints/inventory";
import type { Env } from "../env";
import { holdersOf } from "../goods/supply";
import { loadWorth } from "../items/worth";
import type { ItemData, UserData } from "../world";
import { isShown, sourceOf, type Source } from "./source";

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

/** Undefined for a project with no item. */
export async function loadSource(env: Env, user: UserData, uuid: string | null): Promise<Source | undefined> {
  if (uuid === null) return undefined;
  const item = await env.world.item(uuid);
  if (!item || !isShown(env, user, item)) refuse("workshop.noItem");
  await loadWorth(env, item);
  // A pack is made with what it is sold with. What a character has put in their own bag is not copied.
  return { ...sourceOf(env, item), contents: item.actor ? [] : await contentsOf(env, item, 0) };
}

/** Loads what it takes to tell which of the lead's things serve for the source's blueprint. */
export async function loadIngredients(env: Env, lead: string, source: Source | undefined): Promise<void> {
  if (source?.blueprint) await loadNeeds(env, holdersOf(env, lead, true), source.blueprint);
}
