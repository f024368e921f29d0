import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import type { Place } from "../../model/records/place";
import { harvestRuleRecord, type Source } from "../../model/records/source";
import { optionFor } from "../blueprints/options";
import { GATHERED } from "../items/blueprint-for";
import { foldName } from "../items/names";
import { keysOf } from "../settings/entries";
import { moveParty, writePlace } from "../settings/places";
import { checkedPlace, checkedSource, placeMeant } from "./checking";
import { harvestRules } from "./creatures";
import { isNew } from "./finds";
import { itemMaker, type ItemMaker } from "./item-maker";
import { starterHarvest, starterPlaces } from "./starters";

export const MOST_HARVEST_RULES = 5000;

/** Creates the items of the finds that only have a name. */
export function withItems(env: Env, source: Source, make: ItemMaker): Source {
  const finds = source.finds.map((find) =>
    isNew(find) && "name" in find ? { ...find, ...optionFor(env, make({ name: find.name, tags: [GATHERED] })) } : find,
  );
  return { ...source, finds };
}

/** Tying a place to the scene that is active brings the party there, unless that would reveal it. */
export function savePlaceChanges(context: Context, changes: Values, make = itemMaker(context)): Place {
  const sceneBefore = placeMeant(context, changes)?.scene?.id;
  const checked = checkedPlace(context, changes, context.dice.newId);
  const place = { ...checked, sources: checked.sources.map((source) => withItems(context, source, make)) };
  writePlace(context, place);
  const active = context.world.scenes().find((scene) => scene.active);
  if (active && !place.hidden && place.scene?.id === active.id && sceneBefore !== active.id)
    moveParty(context, place.id);
  return place;
}

/** Gives the rule that some changes are to: the one with their id, else with their name. */
export function ruleFinder(env: Env): (changes: Values) => Source | undefined {
  const rules = harvestRules(env);
  const byId = new Map<unknown, Source>(rules.map((rule) => [rule.id, rule]));
  const byName = new Map(rules.map((rule) => [foldName(rule.name), rule]));
  return ({ id, name }) => byId.get(id) ?? byName.get(foldName(String(name)));
}

export function checkedRule(env: Env, raw: Values, old: Source | undefined, newId: () => string): Source {
  return checkedSource(env, { ...raw, id: old?.id ?? newId(), uses: null, renewDays: null }, old, newId);
}

export async function saveHarvestRules(context: Context, all: Values[], make = itemMaker(context)): Promise<void> {
  const ruleMeant = ruleFinder(context);
  for (const [place, raw] of all.entries()) {
    await context.yieldToBrowser(place / all.length);
    const rule = withItems(context, checkedRule(context, raw, ruleMeant(raw), context.dice.newId), make);
    context.world.setEntry("harvestRules", rule.id, harvestRuleRecord.fields(rule));
  }
  if (keysOf(context.world, "harvestRules").length > MOST_HARVEST_RULES)
    refuse("places.tooManyRules", { limit: MOST_HARVEST_RULES });
}

/** Adds those that the world does not have, and says how many. */
export async function addStarterPlaces(context: Context, sample: ActorData | undefined): Promise<number> {
  const [places, rules] = [starterPlaces(context, sample), starterHarvest(context, sample)];
  for (const place of places) savePlaceChanges(context, place);
  await saveHarvestRules(context, rules);
  return places.length + rules.length;
}
