import * as v from "valibot";
import { AnyValues } from "../../ledger/stored";
import { refuse } from "../../rules/text";
import { isRecord } from "../../rules/values";
import type { Env } from "../env";
import { fingerprintOf } from "../items/figures";
import { entryOf, isInWorld, namesakesOf, sameThings } from "../items/identity";
import { faceOf, markOf, plainName } from "../items/marks";
import { entryAt, keysOf } from "../settings/entries";
import { isGranted } from "../settings/grants";
import type { ItemData, UserData } from "../world";

const MOST_NEEDS = 30;

const Name = v.pipe(v.string(), v.maxLength(300));
const Several = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(100_000));
const Tag = v.pipe(Name, v.trim(), v.toLowerCase(), v.regex(/^[^,;|#[\]]+$/));

/** A particular item, by source UUID, or anything with a tag. Its name and type serve once it is gone. */
const Option = v.union([v.object({ uuid: Name, name: Name, type: v.optional(Name) }), v.object({ tag: Tag })]);

/** So many, of any mix of the options. */
const Ingredient = v.object({ count: Several, any: v.pipe(v.array(Option), v.minLength(1), v.maxLength(MOST_NEEDS)) });
const Ingredients = v.optional(v.pipe(v.array(Ingredient), v.maxLength(MOST_NEEDS)), []);

export const Recipe = v.object({
  ingredients: Ingredients,
  /** Needed, and not used up. */
  tools: Ingredients,
  yield: v.optional(Several, 1),
});

/** Corrects or adds to what an item says of itself. */
export const Blueprint = v.object({
  name: Name,
  /** Blank for the world's default. */
  ruleset: v.optional(Name, ""),
  /** Job fields, of whichever ruleset has them. */
  fields: v.optional(AnyValues, {}),
  ...Recipe.entries,
  /** Tags that every copy of the item has, as an ingredient, tool or kit. */
  tags: v.optional(v.pipe(v.array(Tag), v.maxLength(MOST_NEEDS)), []),
  /** Players can neither find nor start it until their character has learned it. */
  hidden: v.optional(v.boolean(), false),
  /** For the GM's eyes. */
  secret: v.optional(v.pipe(v.string(), v.maxLength(5000)), ""),
});

export type Blueprint = v.InferOutput<typeof Blueprint>;
export type Ingredient = Blueprint["ingredients"][number];
export type Option = Ingredient["any"][number];

const checked = new WeakMap<object, Blueprint | null>();

/** Null when it is there but damaged. */
export function blueprintAt({ world }: Env, key: string): Blueprint | null | undefined {
  const raw = entryAt(world, "blueprints", key);
  if (!isRecord(raw)) return raw === undefined ? undefined : null;
  if (!checked.has(raw)) {
    const result = v.safeParse(Blueprint, raw);
    checked.set(raw, result.success ? result.output : null);
  }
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
