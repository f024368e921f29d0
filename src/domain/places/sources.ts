import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import type { Place } from "../../model/records/place";
import type { Source } from "../../model/records/source";
import { knowsPlace, placeHere, placesOf } from "../settings/places";
import { isConcealed, nameFor } from "../users/known-actors";
import { onlyFor, STRANGER, type Viewer } from "../users/secret";
import { findsOn } from "./counts";
import { canBeHarvested, creaturesAtHand, harvestOf } from "./creatures";
import { today } from "./days";
import { nextUse, usesLeft } from "./uses";

/** A source, and where it is. A creature's has that actor's UUID for its id, and one use. */
export interface Located {
  source: Source;
  /** What the finds that players have learned of are kept under, which creatures of one rule share. */
  lore: string;
  place?: Place;
  creature?: ActorData;
}

function inPlace(place: Place): Located[] {
  return place.sources.map((source) => ({ source, lore: source.id, place }));
}

/** Its name is stored with a project, so it is the one that every player may read. */
function onCreature(env: Env, creature: ActorData): Located | undefined {
  const harvest = harvestOf(env, creature);
  const name = nameFor(env, STRANGER, creature) ?? env.world.say(text("gather.creature"));
  if (!harvest) return undefined;
  const own = { id: creature.uuid, name, uses: 1, renewDays: null, finds: findsOn(env, harvest, creature) };
  return { source: { ...harvest, ...own }, lore: harvest.id, creature };
}

export function locate(env: Env, id: string): Located | undefined {
  const creature = env.world.actor(id);
  if (creature) return onCreature(env, creature);
  const isIt = ({ source }: Located): boolean => source.id === id;
  return inPlace(placeHere(env)).find(isIt) ?? placesOf(env).flatMap(inPlace).find(isIt);
}

export function isAtHand(env: Env, { place, creature }: Located): boolean {
  return creature ? canBeHarvested(env, creature) : place?.id === placeHere(env).id;
}

function knowsSource(env: Env, user: Viewer, { place, creature }: Located): boolean {
  if (place) return knowsPlace(env, user, place);
  return user.isGM || (creature !== undefined && canBeHarvested(env, creature) && !isConcealed(env, creature.uuid));
}

/** Those of every place that the user knows, and then the creatures at hand. */
export function knownSources(env: Env, user: Viewer): Located[] {
  const creatures = creaturesAtHand(env).flatMap((creature) => onCreature(env, creature) ?? []);
  return [...placesOf(env).flatMap(inPlace), ...creatures].filter((located) => knowsSource(env, user, located));
}

/** One that the user is not to know of is refused like one that does not exist. */
export function knownSource(env: Env, user: Viewer, id: string): Located {
  const located = locate(env, id);
  return located && knowsSource(env, user, located) ? located : refuse("gather.noSource");
}

function whyEmpty(env: Env, { source, creature }: Located, day: number): Text {
  const { name } = source;
  if (creature) return text("gather.harvested", { name });
  const next = nextUse(env, source, day);
  return next === undefined
    ? text("gather.exhausted", { name })
    : text("gather.renews", { name, count: Math.ceil(next - day) });
}

/** Why no attempt can be made there on this day. */
export function sourceObstacles(env: Env, located: Located, day = today(env)): Text[] {
  const { source, creature, place } = located;
  const name = onlyFor(env, (user) => !place || knowsPlace(env, user, place), source.name, text("secret.source"));
  if (!isAtHand(env, located)) return [text(creature ? "gather.notFallen" : "gather.elsewhere", { name })];
  return usesLeft(env, source, day) ? [] : [whyEmpty(env, located, day)];
}

/** Among Foundry's own pictures. */
export const SOURCE_IMG = "icons/svg/oak.svg";
export const CREATURE_IMG = "icons/svg/bones.svg";

/** A place's source, a creature's own, or with neither a harvest rule. With no `id`, it is a new one. */
export interface SourceHome {
  place?: string;
  creature?: string;
  id?: string;
}
