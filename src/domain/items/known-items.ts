import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import type { Redaction } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { keysUnder } from "../settings/entries";
import { grantsOf } from "../settings/grants";
import { optionsOf } from "../settings/options";
import { onlyFor, type Viewer } from "../users/secret";
import { blueprintAt, isWrittenRecipe, keysFor } from "./blueprint-for";
import { plainName } from "./marks";

/** False while the blueprint under the key is hidden, and none of the user's characters has learned it. */
export function knowsBlueprint(env: Env, user: Viewer, key: string): boolean {
  if (user.isGM || !blueprintAt(env, key)?.hidden) return true;
  return grantsOf(env, "learned").some(([actor = "", known]) => known === key && env.world.owns(user.id, actor));
}

/** A blueprint lists its item where it takes one to make it, and a hidden one for whoever has learned it. */
function listsItsItem(env: Env, user: Viewer, key: string): boolean {
  const blueprint = blueprintAt(env, key);
  if (!blueprint) return false;
  if (blueprint.hidden) return knowsBlueprint(env, user, key);
  return optionsOf(env).policy !== "priced" || isWrittenRecipe(env, blueprint);
}

export function isShown(env: Env, user: Viewer, item: ItemData): boolean {
  if (env.world.sees(user.id, item)) return true;
  // Only the entry that has the blueprint is listed by it, and not each of its copies.
  return !item.actor && keysUnder(env, item.uuid).some((key) => listsItsItem(env, user, key));
}

/** An item that the user is not to know of is refused like one that does not exist. */
export function shownItem(env: Env, user: Viewer, item: ItemData | undefined): ItemData {
  return item && isShown(env, user, item) ? item : refuse("workshop.noItem");
}

export function isSecretEntry(env: Env, entry: ItemData): boolean {
  const keys = keysFor(env, entry);
  const isAllHidden = keys.length > 0 && keys.every((key) => blueprintAt(env, key)?.hidden);
  return isAllHidden || env.system.facts(entry)?.disguise !== undefined;
}

/**
 * Words that tell of an entry which a blueprint or a carried item points at, and which players may never have seen.
 * Those who observe the `holder` of a copy have seen that.
 */
export function ofEntry<Words extends Value>(
  env: Env,
  entry: ItemData,
  words: Words,
  instead: Value,
  holder = "",
): Words | Text {
  if (!isSecretEntry(env, entry)) return words;
  const keys = keysFor(env, entry);
  const isDisguised = env.system.facts(entry)?.disguise !== undefined;
  const knows = (user: Viewer): boolean =>
    !isDisguised && (env.world.sees(user.id, entry) || keys.some((key) => knowsBlueprint(env, user, key)));
  return onlyFor(env, (user) => knows(user) || env.world.observes(user.id, holder), words, instead);
}

export function entryNamed(env: Env, entry: ItemData): Value {
  return ofEntry(env, entry, plainName(entry), env.system.facts(entry)?.disguise?.name ?? text("secret.something"));
}

/** Whether the entry has blueprints of its own, and each is hidden. A further one must then start hidden too. */
export function hasOnlyHidden(env: Env, uuid: string): boolean {
  const keys = keysUnder(env, uuid);
  return keys.length > 0 && keys.every((key) => blueprintAt(env, key)?.hidden);
}

/** Undefined unless the item is unidentified. */
export function itemRedaction(env: Env, item: ItemData): Redaction | undefined {
  const disguise = env.system.facts(item)?.disguise;
  return disguise && { name: item.source.name, alias: disguise.name, readers: [] };
}
