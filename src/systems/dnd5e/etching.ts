// What a template's enchantment and a whole magic item have in common, when they go on a base item.

import type { Json, Values } from "../../core/json";
import type { Placing } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asRecord, asString, derived, stored } from "../common/read";
import { facts, writtenRarity } from "./items";

export const DEPENDS_ON = "flags.dnd5e.dependentOn";

export const activitiesOf = (item: ItemData): Record<string, Values> =>
  asRecord(stored(item, "activities")) as Record<string, Values>;

export const isMagic = (item: ItemData): boolean =>
  asList(derived(item, "properties")).includes("mgc") || writtenRarity(item) !== "";

export const activityFields = (activities: Values[]): Values =>
  Object.fromEntries(activities.map((activity) => [`system.activities.${asString(activity._id)}`, activity]));

export const sameKindAs = (base: ItemData): Values => ({
  type: base.source.type,
  "system.type.value": (stored(base, "type.value") ?? null) as Json,
});

export function baseFact({ base, supplied }: Placing): Values {
  return {
    name: base.source.name,
    price: facts(base)?.price ?? 0,
    supplied,
    type: base.source.type,
    subtype: asString(stored(base, "type.value")),
    baseItem: asString(stored(base, "type.baseItem")),
    identifier: asString(stored(base, "identifier")),
  };
}
