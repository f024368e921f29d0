import { text, type Value } from "../../core/text";
import { WORLD } from "../../ledger/transaction";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Material } from "../../model/records/material";
import type { Find, ItemFind, Source } from "../../model/records/source";
import { findRuleset } from "../../rules/registry";
import { indexInventory, inventoryOf } from "../blueprints/inventory";
import { candidates } from "../blueprints/matching";
import { optionFor } from "../blueprints/options";
import { money } from "../inventory/coin";
import { nameOf } from "../inventory/stacks";
import { holdersOf, supplyOf } from "../inventory/supply";
import { entryNamed } from "../items/known-items";
import { entryAt } from "../settings/entries";
import { optionsOf, rulesetOf, settingsOf } from "../settings/options";
import { secret, type Viewer } from "../users/secret";
import type { Located } from "./sources";

/** One row of a source as it would be drawn today. */
export interface Drawable {
  find: Find;
  /** Equal to the find's, unless that stands for several kinds of material. */
  id: string;
  weight: number;
  /** The entry, which may not be loaded yet. */
  entry?: ItemData;
  /** Null for coins, which a ruleset with no materials works with. */
  material?: Material | null;
}

/** An entry that has been deleted lives on in a namesake, as in a world that imported the place. */
export function entryOfFind(
  { world }: Env,
  { uuid, name, type }: Pick<ItemFind, "uuid" | "name" | "type">,
): ItemData | undefined {
  return world.peek(uuid) ?? (type ? world.namesakes(type, name)[0] : undefined);
}

function usualMaterials(env: Env): (Material | null)[] {
  const ruleset = rulesetOf(optionsOf(env).ruleset);
  const { materials } = ruleset;
  const stocks = materials?.scavenged ?? materials?.stocks(settingsOf(env, ruleset)).slice(0, 1) ?? [];
  return stocks.length ? stocks.map((stock) => ({ ruleset: ruleset.id, ...stock })) : [null];
}

/** Its item is yet to be created. */
export function isNew(find: Find): boolean {
  return find.kind === "item" && !find.uuid;
}

/** Its item has been deleted, or its material's ruleset uninstalled. */
export function isGone(env: Env, find: Find): boolean {
  if (find.kind === "item") return !entryOfFind(env, find);
  return find.kind === "materials" && find.material !== null && !findRuleset(find.material.ruleset)?.materials;
}

/** Leaves out what is gone, so that no use is spent on it. A find of any materials is shared among their kinds. */
export function drawablesOf(env: Env, { finds }: Source): Drawable[] {
  const usual = usualMaterials(env);
  const isShared = (find: Find): boolean => find.kind === "materials" && !find.material;
  const scale = finds.some(isShared) ? usual.length : 1;
  return finds
    .filter((find) => !isGone(env, find))
    .flatMap((find): Drawable[] => {
      const { id, weight } = find;
      if (isShared(find))
        return usual.map((material, index) => ({ find, id: index ? `${id}${index}` : id, weight, material }));
      const row = { find, id, weight: weight * scale };
      if (find.kind === "item") return [{ ...row, entry: entryOfFind(env, find) }];
      return [find.kind === "materials" ? { ...row, material: find.material } : row];
    });
}

export function countOfFind(find: Find): string {
  return "count" in find ? find.count : "1";
}

function foundAt({ world }: Env, lore: string): string[] {
  const stored = entryAt(world, "grants", `found ${lore}`);
  return Array.isArray(stored) ? stored.map(String) : [];
}

/** Whether the players know that the source has this row. */
export function isRevealed(env: Env, { source, lore }: Located, id: string): boolean {
  return !source.secret || foundAt(env, lore).includes(id);
}

export function reveal(context: Context, located: Located, id: string): void {
  if (isRevealed(context, located, id)) return;
  context.permitted.add(WORLD);
  context.world.setEntry("grants", `found ${located.lore}`, [...foundAt(context, located.lore), id]);
}

export function hasSecrets(env: Env, located: Located): boolean {
  return drawablesOf(env, located.source).some(({ id }) => !isRevealed(env, located, id));
}

export function knownFinds(env: Env, user: Viewer, located: Located): Drawable[] {
  return drawablesOf(env, located.source).filter(({ id }) => user.isGM || isRevealed(env, located, id));
}

/** What a hazard is, only the GM is told. */
export function findName(env: Env, { find, entry, material }: Drawable): Value {
  if (entry) return entryNamed(env, entry);
  if (find.kind === "hazard") return secret(find.text, [], text("gather.hazard"));
  if (find.kind === "nothing") return text("gather.nothing");
  return material ? nameOf(material) : text("craft.coins");
}

/** How many an actor has at hand, or for materials their worth in the main currency. */
export function heldOf(env: Env, actor: string, { entry, material }: Pick<Drawable, "entry" | "material">): number {
  if (!entry)
    return money(env, supplyOf(env, actor, { material: material ?? null, coins: 0, fromStash: true }).have).money;
  const { tools } = inventoryOf(env, holdersOf(env, actor, true));
  const stacks = candidates(tools, indexInventory(env, { count: 1, any: [optionFor(env, entry)] }));
  return stacks.reduce((sum, { quantity }) => sum + quantity, 0);
}
