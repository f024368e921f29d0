import { flagOf } from "../core/flags";
import { indexInventory, inventoryOf } from "../domain/blueprints/inventory";
import { candidates } from "../domain/blueprints/matching";
import { holdingsOf } from "../domain/inventory/stacks";
import { holdersOf } from "../domain/inventory/supply";
import { blueprintAt, blueprintKeys } from "../domain/items/blueprint-for";
import { faceOf } from "../domain/items/marks";
import { offeredRulesets } from "../domain/settings/offered";
import { optionsOf } from "../domain/settings/options";
import { actorOf, type Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import type { Material } from "../model/records/material";
import { projectsOf } from "../model/records/project-list";
import { shoppingRecord } from "../model/records/shopping-list";
import type { Ruleset } from "../rules/contract/ruleset";
import type { Entry } from "./catalogue";

export interface MaterialRow {
  material: Material;
  coins: number;
  /** The name of the stash, for what lies there. */
  stash?: string;
}

export interface IngredientRow {
  uuid: string;
  name: string;
  img: string;
  count: number;
  stash?: string;
  /** The names of what it goes into. */
  makes: string[];
}

function stashName(env: Env, actor: string, holder: string | null): string | undefined {
  return holder && holder !== actor ? actorOf(env, holder).name : undefined;
}

export function materialRows(env: Env, actor: string): MaterialRow[] {
  return holdersOf(env, actor, true).flatMap((holder) =>
    holdingsOf(env, holder).map((holding) => ({ ...holding, stash: stashName(env, actor, holder) })),
  );
}

/** What the actor and the stash hold that goes into any of the `entries`, which are those that the user may see. */
export function ingredientRows(env: Env, actor: string, entries: Entry[]): IngredientRow[] {
  const { serving } = inventoryOf(env, holdersOf(env, actor, true));
  const products = new Map<ItemData, Set<string>>();
  for (const { item: product, blueprint } of entries) {
    const stacks = (blueprint?.ingredients ?? []).flatMap((need) => candidates(serving, indexInventory(env, need)));
    for (const { item } of stacks)
      products.set(item, (products.get(item) ?? new Set<string>()).add(product.source.name));
  }
  return serving.stacks
    .filter(({ item }) => products.has(item) && !flagOf(item.source, "material"))
    .map(({ item, quantity }) => ({
      uuid: item.uuid,
      ...faceOf(env, item),
      count: quantity,
      stash: stashName(env, actor, item.actor),
      makes: [...(products.get(item) ?? [])],
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** The world's ruleset, then any that a blueprint names or that this actor has had to do with. */
export function rulesetsFor(env: Env, actor: string): Ruleset[] {
  const holder = actorOf(env, actor);
  const usual = optionsOf(env).ruleset;
  const used = new Set([
    usual,
    ...blueprintKeys(env).map((key) => blueprintAt(env, key)?.ruleset),
    ...projectsOf(holder).map(({ job }) => job.ruleset),
    ...shoppingRecord.read(holder).list.map(({ jobInput }) => jobInput.ruleset),
    ...materialRows(env, actor).map(({ material }) => material.ruleset),
  ]);
  return offeredRulesets(env.system)
    .filter(({ id }) => used.has(id))
    .sort((a, b) => Number(b.id === usual) - Number(a.id === usual));
}
