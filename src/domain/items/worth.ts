import type { ItemFacts } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { entryOf, loadEntries } from "./identity";
import { plainOf } from "./plain";

// What is it worth? What the system shows, with runes and lasting enchantments, and without its condition.

function templatesOf(env: Env, item: ItemData): string[] {
  return (env.system.facts(plainOf(env, item))?.enchantments ?? []).flatMap(({ template }) => template ?? []);
}

/** A template that a character carries is theirs to edit, so its entry gives the price. */
function templatePrice(env: Env, uuid: string): number {
  const template = env.world.peek(uuid);
  const entry = template && entryOf(env, template);
  return (entry && env.system.facts(entry)?.price) ?? 0;
}

/** Undefined for what is not a thing. An enchantment with no price adds its template's. */
export function plainFacts(env: Env, item: ItemData): ItemFacts | undefined {
  const facts = env.system.facts(plainOf(env, item));
  if (!facts?.enchantments?.length) return facts;
  const added = templatesOf(env, item).reduce((sum, uuid) => sum + templatePrice(env, uuid), 0);
  return added ? { ...facts, price: (facts.price ?? 0) + added } : facts;
}

/** Loads from the compendiums what an item's worth is told by. */
export async function loadWorth(env: Env, item: ItemData): Promise<void> {
  const templates = await Promise.all(templatesOf(env, item).map((uuid) => env.world.item(uuid)));
  await loadEntries(env, [item, ...templates.flatMap((template) => template ?? [])]);
}
