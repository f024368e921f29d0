import * as v from "valibot";
import { AnyValues } from "../../ledger/stored";
import { refuse } from "../../rules/text";
import { isRecord } from "../../rules/values";
import type { Env } from "../env";
import { markOf, sourcesOf } from "../items/marks";
import { entriesOf } from "../settings/entries";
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
  const raw = entriesOf(world, "blueprints")[key];
  if (!isRecord(raw)) return raw === undefined ? undefined : null;
  if (!checked.has(raw)) {
    const result = v.safeParse(Blueprint, raw);
    checked.set(raw, result.success ? result.output : null);
  }
  return checked.get(raw);
}

export function blueprintKeys({ world }: Env): string[] {
  return Object.keys(entriesOf(world, "blueprints"));
}

/** The source UUID under which the item's blueprint, and what the GM has granted for it, is kept. */
export function keyFor(env: Env, item: ItemData): string | undefined {
  return sourcesOf(item).find((uuid) => blueprintAt(env, uuid) !== undefined);
}

export function blueprintFor(env: Env, item: ItemData): { key: string; blueprint: Blueprint } | undefined {
  const key = keyFor(env, item);
  if (!key) return undefined;
  return { key, blueprint: blueprintAt(env, key) ?? refuse("stored.damaged", { what: item.source.name }) };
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
