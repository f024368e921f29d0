import { isRecord } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import { readBlueprint, type Blueprint, type Ingredient, type Option } from "../../model/records/blueprint";
import { entryAt, keysOf } from "../settings/entries";
import { firstRuleset } from "../settings/first-ruleset";
import { isGranted } from "../settings/grants";
import { fingerprintOf } from "./figures";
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
  return blueprintAt(env, uuid) !== undefined;
}

/** A world entry's blueprint covers its namesakes, but for another world entry that was made to differ from it. */
function coveringKey(env: Env, item: ItemData): string | undefined {
  const covers = (other: ItemData): boolean =>
    isInWorld(other) &&
    hasBlueprint(env, other.uuid) &&
    (!isInWorld(item) || fingerprintOf(env, other) === fingerprintOf(env, item));
  return namesakesOf(env, item).find(covers)?.uuid;
}

function ownKey(env: Env, entry: ItemData): string | undefined {
  return sameThings(env, entry).find((uuid) => hasBlueprint(env, uuid));
}

/** The UUID under which the blueprint that is in force for the item is kept. */
export function keyFor(env: Env, item: ItemData): string | undefined {
  if (hasBlueprint(env, item.uuid)) return item.uuid;
  const entry = entryOf(env, item);
  return (entry && ownKey(env, entry)) ?? coveringKey(env, entry ?? item);
}

/** The UUID under which the item's blueprint is edited, and what the GM grants for it is kept. */
export function keyToEdit(env: Env, item: ItemData): string {
  const inForce = isInWorld(item) ? ownKey(env, item) : keyFor(env, item);
  return inForce ?? entryOf(env, item)?.uuid ?? item.uuid;
}

/** The option under its entry's present name. */
export function withLiveName({ world }: Env, option: Option): Option {
  const entry = "uuid" in option && world.peek(option.uuid);
  return entry ? { ...option, name: plainName(entry) } : option;
}

/** The blueprint with the present names of its item and of those that it needs. */
export function withLiveNames(env: Env, key: string, blueprint: Blueprint): Blueprint {
  const entry = env.world.peek(key);
  const renamed = (needs: Ingredient[]): Ingredient[] =>
    needs.map(({ count, any }) => ({ count, any: any.map((option) => withLiveName(env, option)) }));
  return {
    ...blueprint,
    name: entry ? plainName(entry) : blueprint.name,
    ingredients: renamed(blueprint.ingredients),
    tools: renamed(blueprint.tools),
  };
}

export function blueprintFor(env: Env, item: ItemData): { key: string; blueprint: Blueprint } | undefined {
  const key = keyFor(env, item);
  if (!key) return undefined;
  return { key, blueprint: blueprintAt(env, key) ?? refuse("stored.damaged", { what: faceOf(env, item).name }) };
}

export function isHidden(env: Env, user: UserData, actor: string, item: ItemData): boolean {
  const key = keyFor(env, item);
  if (!key || user.isGM) return false;
  return blueprintAt(env, key)?.hidden !== false && !isGranted(env, "learned", actor, key);
}

export function tagsOf(env: Env, item: ItemData): string[] {
  const key = keyFor(env, item);
  const given = (key && blueprintAt(env, key)?.tags) || [];
  return [...(env.system.facts(item)?.tags ?? []), ...(markOf(item).tags ?? []), ...given];
}
