import { isRecord } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import {
  readBlueprint,
  type Blueprint,
  type Formula,
  type Ingredient,
  type Option,
} from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import { findRuleset } from "../../rules/registry";
import { entryAt, keysOf, keysUnder } from "../settings/entries";
import { firstRuleset } from "../settings/first-ruleset";
import { isGranted } from "../settings/grants";
import { optionsOf } from "../settings/options";
import type { Viewer } from "../users/secret";
import { fingerprintOf } from "./figures";
import { formulaIdOf } from "./formula-id";
import { entryOf, isInWorld, namesakesOf, sameThings } from "./identity";
import { faceOf, markOf, plainName } from "./marks";

const checked = new WeakMap<object, Blueprint | null>();

/** Null when it is there but damaged. */
export function blueprintAt(env: Env, key: string): Blueprint | null | undefined {
  const raw = entryAt(env.world, "blueprints", key);
  if (!isRecord(raw)) return raw === undefined ? undefined : null;
  if (!checked.has(raw)) checked.set(raw, readBlueprint(raw, firstRuleset(env)));
  return checked.get(raw);
}

export function blueprintKeys({ world }: Env): string[] {
  return keysOf(world, "blueprints");
}

function hasBlueprint(env: Env, uuid: string): boolean {
  return keysUnder(env, uuid).length > 0;
}

/** A world entry's blueprint covers its namesakes, but for another world entry that was made to differ from it. */
function coveringEntry(env: Env, item: ItemData): string | undefined {
  const covers = (other: ItemData): boolean =>
    isInWorld(other) &&
    hasBlueprint(env, other.uuid) &&
    (!isInWorld(item) || fingerprintOf(env, other) === fingerprintOf(env, item));
  return namesakesOf(env, item).find(covers)?.uuid;
}

function ownEntry(env: Env, entry: ItemData): string | undefined {
  return sameThings(env, entry).find((uuid) => hasBlueprint(env, uuid));
}

/** The keys of the blueprints that are in force for the item, the first first. */
export function keysFor(env: Env, item: ItemData): string[] {
  const own = keysUnder(env, item.uuid);
  if (own.length) return own;
  const entry = entryOf(env, item);
  const uuid = (entry && ownEntry(env, entry)) ?? coveringEntry(env, entry ?? item);
  return uuid ? keysUnder(env, uuid) : [];
}

export function keyFor(env: Env, item: ItemData): string | undefined {
  return keysFor(env, item)[0];
}

/** The key under which the item's first blueprint is edited, and what the GM grants for it is kept. */
export function keyToEdit(env: Env, item: ItemData): string {
  const inForce = isInWorld(item) ? keysUnder(env, ownEntry(env, item) ?? item.uuid)[0] : keyFor(env, item);
  return inForce ?? entryOf(env, item)?.uuid ?? item.uuid;
}

/** The option under its entry's present name. */
export function withLiveName({ world }: Env, option: Option): Option {
  const entry = "uuid" in option && world.peek(option.uuid);
  return entry ? { ...option, name: plainName(entry) } : option;
}

function withLiveTitle({ world }: Env, formula: Formula): Formula {
  const item = world.peek(`Item.${formula.id}`);
  return item && formulaIdOf(item) === formula.id ? { ...formula, name: plainName(item) } : formula;
}

/** The blueprint with the present names of its item and of those that it needs. */
export function withLiveNames(env: Env, key: string, blueprint: Blueprint): Blueprint {
  const entry = env.world.peek(entryIn(key));
  const renamed = (needs: Ingredient[]): Ingredient[] =>
    needs.map(({ count, any }) => ({ count, any: any.map((option) => withLiveName(env, option)) }));
  return {
    ...blueprint,
    name: entry ? plainName(entry) : blueprint.name,
    ingredients: renamed(blueprint.ingredients),
    tools: renamed(blueprint.tools),
    ...(blueprint.formulas && { formulas: blueprint.formulas.map((formula) => withLiveTitle(env, formula)) }),
  };
}

export function blueprintFor(env: Env, item: ItemData): { key: string; blueprint: Blueprint } | undefined {
  const key = keyFor(env, item);
  if (!key) return undefined;
  return { key, blueprint: blueprintAt(env, key) ?? refuse("stored.damaged", { what: faceOf(env, item).name }) };
}

export function isHiddenAt(env: Env, user: Viewer, actor: string, key: string): boolean {
  return !user.isGM && blueprintAt(env, key)?.hidden !== false && !isGranted(env, "learned", actor, key);
}

/** An item is hidden when each of its blueprints is. */
export function isHidden(env: Env, user: Viewer, actor: string, item: ItemData): boolean {
  const keys = keysFor(env, item);
  return keys.length > 0 && keys.every((key) => isHiddenAt(env, user, actor, key));
}

export function tagsOf(env: Env, item: ItemData): string[] {
  const given = keysFor(env, item).flatMap((key) => blueprintAt(env, key)?.tags ?? []);
  return [...(env.system.facts(item)?.tags ?? []), ...(markOf(item).tags ?? []), ...given];
}

/** Whether the ruleset that it is made under works nothing out from a price. */
export function needsBlueprint(env: Env, blueprint: Blueprint | undefined): boolean {
  return findRuleset(blueprint?.ruleset || optionsOf(env).ruleset)?.needsBlueprint === true;
}

/** Whether it says how its item is made. Some only tag an item, or correct its price. */
export function isWrittenOut(env: Env, blueprint: Blueprint | undefined): boolean {
  if (!blueprint) return false;
  return blueprint.ingredients.length > 0 || (blueprint.ruleset || optionsOf(env).ruleset) in blueprint.byRuleset;
}

/** Writing such a recipe is the GM's leave to see its item, and to make it. */
export function isWrittenRecipe(env: Env, blueprint: Blueprint | undefined): boolean {
  return needsBlueprint(env, blueprint) && isWrittenOut(env, blueprint);
}

/** Whether its ruleset needs a recipe, and it has none. */
export function lacksRecipe(env: Env, blueprint: Blueprint | undefined): boolean {
  return needsBlueprint(env, blueprint) && !isWrittenOut(env, blueprint);
}

/** The tag of herbs, ores and monster parts, which can be sold and cannot be crafted from materials. */
export const GATHERED = "gathered";

/** Goes by its entry too, since a player can change the tags of their own copy. */
export function isGathered(env: Env, item: ItemData): boolean {
  return [item, entryOf(env, item) ?? item].some((one) => tagsOf(env, one).includes(GATHERED));
}
