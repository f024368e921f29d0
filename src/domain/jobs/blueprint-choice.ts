import * as v from "valibot";
import { refuse } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import { entryIn } from "../../model/records/blueprint-key";
import { BlueprintKey } from "../blueprints/saving";
import { blueprintAt, isHiddenAt, keyFor, lacksRecipe } from "../items/blueprint-for";
import { isModuleItem } from "../items/formula-id";
import { isPacked } from "../items/identity";
import { isShown } from "../items/known-items";
import { keysUnder } from "../settings/entries";
import { foldTypedName } from "../typing/names";
import type { Viewer } from "../users/secret";
import { policyObstacles } from "./policy";
import { isSpell, scrollOf } from "./scroll";
import { sourceItemFrom, type SourceItem } from "./source-item";

/** The source under each of its blueprints that is not hidden from the lead. With no blueprint, just the source. */
export function underEachBlueprint(env: Env, user: Viewer, lead: string, source: SourceItem): SourceItem[] {
  if (!source.blueprint) return [source];
  return keysUnder(env, entryIn(source.key)).flatMap((key) => {
    const blueprint = blueprintAt(env, key);
    if (!blueprint || isHiddenAt(env, user, lead, key)) return [];
    return key === source.key ? source : { ...source, key, blueprint };
  });
}

/** `wanted` is a label or a key. Without it, the source's own if the lead may use that, else the first that they may. */
export function underBlueprint(env: Env, user: Viewer, lead: string, source: SourceItem, wanted = ""): SourceItem {
  const known = underEachBlueprint(env, user, lead, source);
  const usable = known.filter((one) => !policyObstacles(env, lead, one).length);
  if (!wanted) return usable.find(({ key }) => key === source.key) ?? usable[0] ?? known[0] ?? source;
  const isWanted = ({ key, blueprint }: SourceItem): boolean =>
    key === wanted || foldTypedName(blueprint?.label ?? "") === foldTypedName(wanted);
  const unknown = v.is(BlueprintKey, wanted) ? "blueprint.notKnownNow" : "blueprint.noSuchLabel";
  return known.find(isWanted) ?? refuse(unknown, { name: source.item.source.name, label: wanted });
}

/** Each way in which the lead may make an entry, or a scroll of their own spell. None, for what the user is not to know of or nobody can make. */
export function waysToMake(env: Env, user: UserData, lead: string, item: ItemData): SourceItem[] {
  const scroll = item.actor === lead && isSpell(env, item) ? scrollOf(env, item) : undefined;
  const facts = scroll?.facts ?? env.system.facts(item);
  const key = keyFor(env, item);
  if (!facts || facts.money || isPacked(env, item) || isModuleItem(item) || (key && !blueprintAt(env, key))) return [];
  // A magic item may go by its rarity, or by the enchantment that is chosen.
  if (!key && facts.price === null && !facts.magic) return [];
  if (!user.isGM && (facts.disguise || !isShown(env, user, item))) return [];
  const ways = underEachBlueprint(env, user, lead, scroll ?? sourceItemFrom(env, item));
  return ways.filter((way) => !lacksRecipe(env, way.blueprint) && !policyObstacles(env, lead, way).length);
}
