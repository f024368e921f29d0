import { flagOf } from "../../ledger/paths";
import { refuse } from "../../rules/text";
import type { ItemFacts } from "../adapter";
import { blueprintFor, isHidden, keyToEdit, type Blueprint } from "../blueprints/blueprint";
import type { Env } from "../env";
import { faceOf } from "../items/marks";
import { plainFacts } from "../items/worth";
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
  const name = (): string => faceOf(env, item).name;
  const facts = plainFacts(env, item) ?? refuse("workshop.notAThing", { name: name() });
  if (facts.money || flagOf(item.source, "material")) refuse("workshop.isMaterial", { name: name() });
  const found = blueprintFor(env, item);
  return {
    item,
    facts,
    key: found?.key ?? keyToEdit(env, item),
    blueprint: found?.blueprint,
  };
}

/** Refuses, giving nothing away, an item that the user is not to know about. */
export function mustBeKnown(env: Env, user: UserData, actor: string, { item, facts }: Source, making: boolean): void {
  if (facts.disguise && !user.isGM) refuse("workshop.unidentified", { name: facts.disguise.name });
  if (making && facts.temporary) refuse("workshop.temporary", { name: item.source.name });
  if (making && isHidden(env, user, actor, item)) refuse("blueprint.unknown", { name: item.source.name });
}
