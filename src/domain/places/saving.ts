import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import type { Place } from "../../model/records/place";
import { harvestRuleRecord, type Source } from "../../model/records/source";
import { foldName } from "../items/names";
import { moveParty, writePlace } from "../settings/places";
import { checkedPlace, checkedSource, placeMeant } from "./checking";
import { harvestRules } from "./creatures";
import { starterHarvest, starterPlaces } from "./starters";

export const MOST_HARVEST_RULES = 200;

/** Tying a place to the scene that is active brings the party there, unless that would reveal it. */
export function savePlaceChanges(context: Context, changes: Values): Place {
  const sceneBefore = placeMeant(context, changes)?.scene?.id;
  const place = checkedPlace(context, changes, context.dice.newId);
  writePlace(context, place);
  const active = context.world.scenes().find((scene) => scene.active);
  if (active && !place.hidden && place.scene?.id === active.id && sceneBefore !== active.id)
    moveParty(context, place.id);
  return place;
}

/** The rule that some changes are to: the one with their id, else with their name. */
export function ruleMeant(env: Env, { id, name }: Values): Source | undefined {
  const rules = harvestRules(env);
  return rules.find((rule) => rule.id === id) ?? rules.find((rule) => foldName(rule.name) === foldName(String(name)));
}

export function checkedRule(env: Env, raw: Values, newId: () => string): Source {
  const old = ruleMeant(env, raw);
  if (!old && harvestRules(env).length >= MOST_HARVEST_RULES)
    refuse("places.tooManyRules", { limit: MOST_HARVEST_RULES });
  return checkedSource(env, { ...raw, id: old?.id ?? newId(), uses: null, renewDays: null }, old, newId);
}

export function saveHarvestRule(context: Context, raw: Values): void {
  const rule = checkedRule(context, raw, context.dice.newId);
  context.world.setEntry("harvestRules", rule.id, harvestRuleRecord.fields(rule));
}

/** Adds those that the world does not have, and says how many. */
export function addStarterPlaces(context: Context, sample: ActorData | undefined): number {
  const [places, rules] = [starterPlaces(context, sample), starterHarvest(context, sample)];
  for (const place of places) savePlaceChanges(context, place);
  for (const rule of rules) saveHarvestRule(context, rule);
  return places.length + rules.length;
}
