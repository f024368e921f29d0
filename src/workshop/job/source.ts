import { flagOf } from "../../ledger/paths";
import { refuse } from "../../rules/text";
import type { ItemFacts } from "../adapter";
import { blueprintAt, blueprintFor, isHidden, keyToEdit, type Blueprint } from "../blueprints/blueprint";
import type { Env } from "../env";
import { plainFacts } from "../items/worth";
import { grantsOf } from "../settings/granting";
import { optionsOf } from "../settings/options";
import type { ItemData, UserData } from "../world";

/** An item to copy or work on, with what is known of it. */
export interface Source {
  item: ItemData;
  /** The price is the plain one, whatever the item's quality has made of it. */
  facts: ItemFacts;
  /** The UUID that its blueprint and grants are kept under. */
  key: string;
  blueprint?: Blueprint;
  /** What is made along with it, where that has been looked up. */
  contents?: ItemData[];
}

export function sourceOf(env: Env, item: ItemData): Source {
  const facts = plainFacts(env, item) ?? refuse("workshop.notAThing", { name: item.source.name });
  if (facts.money || flagOf(item.source, "material")) refuse("workshop.isMaterial", { name: item.source.name });
  const found = blueprintFor(env, item);
  return {
    item,
    facts,
    key: found?.key ?? keyToEdit(env, item),
    blueprint: found?.blueprint,
  };
}

/** A blueprint lists its item where only blueprints may be made, and a hidden one for whoever has learned it. */
export function isShown(env: Env, user: UserData, item: ItemData): boolean {
  if (env.world.sees(user.id, item)) return true;
  // Only the entry that has the blueprint is listed by it, and not each of its copies.
  const blueprint = !item.actor && blueprintAt(env, item.uuid);
  if (!blueprint) return false;
  if (!blueprint.hidden) return optionsOf(env).policy !== "priced";
  return grantsOf(env, "learned").some(([actor = "", key]) => key === item.uuid && env.world.owns(user.id, actor));
}

/** Refuses, giving nothing away, an item that the user is not to know about. */
export function mustBeKnown(env: Env, user: UserData, actor: string, { item, facts }: Source, making: boolean): void {
  if (facts.disguise && !user.isGM) refuse("workshop.unidentified", { name: facts.disguise.name });
  if (making && facts.temporary) refuse("workshop.temporary", { name: item.source.name });
  if (making && isHidden(env, user, actor, item)) refuse("blueprint.unknown", { name: item.source.name });
}
