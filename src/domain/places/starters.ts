import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { rulesets } from "../../rules/registry";
import { optionsOf, rulesetOf } from "../settings/options";
import { placeFields } from "../settings/places";
import { placeMeant } from "./checking";
import { harvestRules } from "./creatures";

// Places that work as they are, in any system and under any ruleset. All their numbers are house values.

interface StarterSource {
  name: string;
  minutes: number;
  dc: number;
  uses: number;
  renewDays: number;
  /** Of the world's usual materials: a weight, and dice for their worth. */
  worths: [weight: number, count: string][];
  /** The first that the party's game system knows is rolled. */
  skills: string[];
  hazard?: boolean;
}

const SEARCHING = ["Investigation", "Society", "Search", "Perception"];
const FORAGING = ["Survival", "Nature"];

const SOURCES: Record<"town" | "wilds" | "ruins", StarterSource> = {
  town: {
    name: "scrap",
    minutes: 120,
    dc: 10,
    uses: 3,
    renewDays: 7,
    worths: [
      [3, "1d2"],
      [1, "1d4"],
    ],
    skills: SEARCHING,
  },
  wilds: {
    name: "woods",
    minutes: 240,
    dc: 10,
    uses: 4,
    renewDays: 7,
    worths: [
      [6, "1d4"],
      [3, "2d4"],
    ],
    skills: FORAGING,
    hazard: true,
  },
  ruins: {
    name: "rubble",
    minutes: 240,
    dc: 13,
    uses: 6,
    renewDays: 30,
    worths: [
      [5, "2d6"],
      [3, "3d6"],
    ],
    skills: SEARCHING,
    hazard: true,
  },
};
const REMAINS: StarterSource = {
  name: "remains",
  minutes: 30,
  dc: 10,
  uses: 1,
  renewDays: 1,
  worths: [[1, "1d4"]],
  skills: FORAGING,
};
const ARTISAN_MARKUP = 10;

function sourceOf(
  { world, system }: Env,
  { name, worths, skills, hazard, ...figures }: StarterSource,
  sample?: ActorData,
): Values {
  const skill = skills.find((known) => sample && system.talent(sample, known)) ?? null;
  const finds: Values[] = worths.map(([weight, count]) => ({ kind: "materials", weight, count }));
  if (hazard) finds.push({ kind: "hazard", text: world.say(text(`places.starter.hazard.${name}`)) });
  return { ...figures, name: world.say(text(`places.starter.${name}`)), skill, finds, house: true };
}

/** Away from town there is no market, where a ruleset can say so. */
export function wilderness(): Values {
  const away = rulesets().flatMap((ruleset) => {
    const fields = placeFields(ruleset).filter((field) => field.inWilds !== undefined);
    return fields.length ? [[ruleset.id, Object.fromEntries(fields.map(({ name, inWilds }) => [name, inWilds]))]] : [];
  });
  return Object.fromEntries(away) as Values;
}

/** In a world that has stored no place, the town is its first. `sample` shows which skills the system has. */
export function starterPlaces(env: Env, sample?: ActorData): Values[] {
  const say = (key: string): string => env.world.say(text(key));
  const artisans = [{ name: say("places.starter.artisan"), markup: ARTISAN_MARKUP, house: true }];
  const places: Values[] = [
    { name: say("places.first"), sources: [sourceOf(env, SOURCES.town, sample)], artisans },
    { name: say("places.starter.wilds"), sources: [sourceOf(env, SOURCES.wilds, sample)], rules: wilderness() },
    { name: say("places.starter.ruins"), sources: [sourceOf(env, SOURCES.ruins, sample)], rules: wilderness() },
  ];
  return places.filter((place) => {
    const { sources = [], artisans = [] } = placeMeant(env, place) ?? {};
    return !placeMeant(env, place) || (place === places[0] && !sources.length && !artisans.length);
  });
}

/** For rules that work with plain materials. Those of a game with monster parts have the starter content instead. */
export function starterHarvest(env: Env, sample?: ActorData): Values[] {
  const hasParts = rulesetOf(optionsOf(env).ruleset).harvestWorth !== undefined;
  return hasParts || harvestRules(env).length ? [] : [sourceOf(env, REMAINS, sample)];
}
