import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import { activityRecord, type StoredActivity } from "../../model/records/activity";
import {
  RESULT_LISTS,
  type ActivityResult,
  type ActivityTerms,
  type BuiltInActivity,
} from "../../rules/contract/activity";
import { damaged } from "../places/faults";
import { entryOfFind } from "../places/finds";
import { entryAt, keysOf } from "../settings/entries";
import { gameRuleset } from "../settings/offered";
import { knownPlaces, placeHere } from "../settings/places";
import { clipped } from "../typing/fields";
import type { Viewer } from "../users/secret";
import { exampleActivities } from "./examples";

/** A downtime activity as the world has it. Of a game's own, a GM can change only where it is offered. */
export interface Activity extends Omit<BuiltInActivity, keyof ActivityTerms>, ActivityTerms {
  hidden: boolean;
  places: string[];
  origin: "game" | "example" | "gm";
}

const USUAL_TERMS: ActivityTerms = {
  days: null,
  cost: 0,
  costPerDay: 0,
  skill: null,
  dc: null,
  approval: false,
  success: [],
  failure: [],
  critical: [],
};

export const ACTIVITY_IMG = "icons/svg/tankard.svg";

export function storedActivities({ world }: Env): StoredActivity[] {
  return keysOf(world, "activities").flatMap((id) => activityRecord.read(entryAt(world, "activities", id)).value ?? []);
}

/** The game's own, then the examples, then the GM's by name. */
export function activitiesOf(env: Env): Activity[] {
  const stored = new Map(storedActivities(env).map((activity) => [activity.id, activity]));
  const own = (gameRuleset(env)?.activities?.((key) => env.world.say(text(key))) ?? []).map((builtIn): Activity => {
    const { hidden = false, places = [] } = stored.get(builtIn.id) ?? {};
    return { ...USUAL_TERMS, ...builtIn, hidden, places, origin: "game" };
  });
  const examples = exampleActivities(env, own.length > 0).map((example): Activity => ({
    ...(stored.get(example.id) ?? example),
    origin: "example",
  }));
  const written = [...stored.values()]
    .filter(({ id }) => ![...own, ...examples].some((other) => other.id === id))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((activity): Activity => ({ ...activity, origin: "gm" }));
  return [...own, ...examples, ...written];
}

export function isOfferedHere(env: Env, { places }: Activity): boolean {
  return !places.length || places.includes(placeHere(env).id);
}

/** One that only a hidden place offers is as secret as that place. */
export function knownActivities(env: Env, user: Viewer): Activity[] {
  const known = knownPlaces(env, user).map(({ id }) => id);
  const isKnown = ({ hidden, places }: Activity): boolean =>
    !hidden && (!places.length || places.some((id) => known.includes(id)));
  return activitiesOf(env).filter((activity) => user.isGM || isKnown(activity));
}

/** One that the user is not to know of is refused like one that does not exist. */
export function knownActivity(env: Env, user: Viewer, id: string): Activity {
  return (
    knownActivities(env, user).find((activity) => activity.id === id) ?? refuse("activity.none", { id: clipped(id) })
  );
}

export function resultsOf(terms: ActivityTerms): ActivityResult[] {
  return RESULT_LISTS.flatMap((list) => terms[list]);
}

/** The items and tables that it names and that have been deleted. */
export function activityFaults(env: Env, activity: ActivityTerms & { name: string }): Text[] {
  const isGone = (result: ActivityResult): boolean =>
    (result.kind === "item" && !entryOfFind(env, result)) ||
    (result.kind === "table" && !env.world.hasTable(result.uuid));
  return resultsOf(activity).flatMap((result) =>
    "uuid" in result && isGone(result)
      ? text(`activity.gone.${result.kind}`, { activity: activity.name, name: result.name })
      : [],
  );
}

export function faultsOfActivities(env: Env): Text[] {
  return [
    ...damaged(env, "activities", activityRecord),
    ...storedActivities(env).flatMap((activity) => activityFaults(env, activity)),
  ];
}
