import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Ingredient } from "../../model/records/blueprint";
import type { Material } from "../../model/records/material";
import type { Place } from "../../model/records/place";
import { settingsFor } from "../../rules/registry";
import type { Allotment } from "../blueprints/allotment";
import { serves } from "../inventory/stacks";
import { tagsOf } from "../items/blueprint-for";
import { nameKey, nameKeyOf } from "../items/identity";
import { rulesetOf, storedSettings } from "../settings/options";
import { knownPlaces, partedSettings, placeHere } from "../settings/places";
import type { Viewer } from "../users/secret";
import { knownFinds, type Drawable } from "./finds";
import { isAtHand, knownSources, type Located } from "./sources";
import { nextUse } from "./uses";
import { marketAt, waresFor } from "./wares";

/** Where something can be had, among what a user knows. */
export interface Whereabouts {
  /** Those at hand come first. */
  sources: { located: Located; row: Drawable; isAtHand: boolean }[];
  /** The other places whose merchants have some. */
  markets: Place[];
}

/** A source that is used up for good is no help. */
function sourcesOf(env: Env, user: Viewer, gives: (row: Drawable) => boolean): Whereabouts["sources"] {
  const found = knownSources(env, user).flatMap((located) => {
    const row = knownFinds(env, user, located).find(gives);
    return row && nextUse(env, located.source) !== undefined ? { located, row, isAtHand: isAtHand(env, located) } : [];
  });
  return found.sort((a, b) => Number(b.isAtHand) - Number(a.isAtHand));
}

function meets(env: Env, entry: ItemData, { any }: Ingredient): boolean {
  return any.some((option) => {
    if ("tag" in option) return tagsOf(env, entry).includes(option.tag);
    const asked = env.world.peek(option.uuid);
    return nameKeyOf(entry) === (asked ? nameKeyOf(asked) : nameKey(option.type ?? "", option.name));
  });
}

export function whereToGet(
  env: Env,
  user: Viewer,
  buyer: string,
  { wanted, tool }: Pick<Allotment, "wanted" | "tool">,
): Whereabouts {
  const here = placeHere(env).id;
  const sells = (place: Place): boolean => waresFor(marketAt(env, place, buyer), wanted, tool).length > 0;
  return {
    sources: sourcesOf(env, user, ({ entry }) => entry !== undefined && meets(env, entry, wanted)),
    markets: knownPlaces(env, user).filter((place) => place.id !== here && sells(place)),
  };
}

export function whereToGetMaterial(env: Env, user: Viewer, wanted: Material): Whereabouts {
  const ruleset = rulesetOf(wanted.ruleset);
  const { others } = partedSettings(ruleset, storedSettings(env, ruleset));
  const here = placeHere(env).id;
  const sells = ({ rules }: Place): boolean => {
    const settings = settingsFor(ruleset, { ...others, ...rules[ruleset.id] });
    return typeof ruleset.materials?.markup(wanted, settings) === "number";
  };
  return {
    sources: sourcesOf(env, user, ({ material }) => Boolean(material && serves(material, wanted))),
    markets: knownPlaces(env, user).filter((place) => place.id !== here && sells(place)),
  };
}
