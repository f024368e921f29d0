import * as v from "valibot";
import type { Values } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import {
  activityRecord,
  MOST_ACTIVITIES,
  MOST_NOTE_LENGTH,
  MOST_RESULTS,
  StoredActivity,
} from "../../model/records/activity";
import { RESULT_LISTS, type ActivityResult } from "../../rules/contract/activity";
import { MOST_DAYS } from "../../rules/kit/days";
import { totalsIn } from "../../rules/kit/dice";
import { isSkill } from "../crafters/crafter";
import { coinOf } from "../inventory/coin";
import { foldName } from "../items/names";
import { MOST_OF_MATERIALS } from "../places/checking";
import { clipped, singleSpaced } from "../typing/fields";
import { readPrice, writeNumber } from "../typing/numbers";
import { activitiesOf, resultsOf, storedActivities, type Activity } from "./activities";

// An activity as a form, a file or a macro gives it. What is wrong is refused by name.

/** The parts that a message can name, each with the limit that it states. */
const PARTS: Record<string, number> = {
  name: 100,
  description: MOST_NOTE_LENGTH,
  days: MOST_DAYS,
  cost: 0,
  costPerDay: 0,
  dc: 1000,
  count: 1000,
  text: MOST_NOTE_LENGTH,
  texts: 100,
  ...Object.fromEntries(RESULT_LISTS.map((list) => [list, MOST_RESULTS])),
};

function problemAt(path: unknown[]): Text {
  const part = String(path.findLast((key) => typeof key === "string") ?? "");
  if (!Object.hasOwn(PARTS, part)) return text("places.invalid.other", { name: clipped(part) });
  const isList = RESULT_LISTS.some((list) => list === part);
  return text(`activity.invalid.${isList ? "results" : part}`, { limit: PARTS[part] ?? 0 });
}

/** A sum of dice as it is, and anything else as a price, such as "5 sp" or "0,5". */
function checkedAmount(env: Env, typed: string): string {
  const dice = singleSpaced(typed).toLowerCase();
  const most = /^[\dd+\- ]*d[\dd+\- ]+$/.test(dice) ? Math.max(0, ...totalsIn(dice)) : undefined;
  const amount = most ?? readPrice(typed, env.system.currency());
  if (typeof amount !== "number" || amount < coinOf(env) || amount > MOST_OF_MATERIALS)
    refuse("activity.invalid.amount", { typed, limit: MOST_OF_MATERIALS });
  return most ? dice : writeNumber(amount);
}

/** The activity that some changes are to: the one with their id, else with their name. */
export function activityMeant(env: Env, { id, name }: Values): Activity | undefined {
  const all = activitiesOf(env);
  const isNamed = (other: Activity): boolean => typeof name === "string" && foldName(other.name) === foldName(name);
  return all.find((other) => other.id === id) ?? all.find(isNamed);
}

function termProblems(env: Env, activity: StoredActivity): Text[] {
  const { days, skill, dc, failure, critical } = activity;
  const isOnce = (result: ActivityResult): boolean => result.kind !== "coins" || !result.perDay;
  const isReward = (result: ActivityResult): boolean => result.kind !== "note" && isOnce(result);
  const checks: [isWrong: unknown, Text][] = [
    [days === null && resultsOf(activity).some(isReward), text("activity.invalid.needsDays")],
    [skill && !isSkill(env, skill), text("activity.invalid.skill", { name: skill ?? "" })],
    [!skill && dc === null && failure.length + critical.length, text("activity.invalid.needsCheck")],
  ];
  return checks.flatMap(([isWrong, problem]) => (isWrong ? problem : []));
}

/** With the id or name of one that there is, it takes that one's place. */
export function checkedActivity(env: Env, raw: Values, newId: () => string): StoredActivity {
  const old = activityMeant(env, raw);
  if (!old && storedActivities(env).length >= MOST_ACTIVITIES) refuse("activity.tooMany", { limit: MOST_ACTIVITIES });
  if (old?.origin === "game" && raw.id !== old.id) refuse("places.nameTaken", { name: old.name });
  const given = old?.origin === "game" ? { name: old.name, hidden: raw.hidden, places: raw.places } : raw;
  const parsed = v.safeParse(StoredActivity, { ...given, id: old?.id ?? newId() }, { abortEarly: true });
  if (!parsed.success) throw new Refused([problemAt(parsed.issues[0].path?.map(({ key }) => key) ?? [])]);

  const activity = { ...parsed.output, skill: parsed.output.skill || null };
  for (const result of resultsOf(activity))
    if (result.kind === "coins") result.amount = checkedAmount(env, result.amount);
  const namesake = activityMeant(env, { name: activity.name });
  if (namesake && namesake.id !== activity.id) refuse("places.nameTaken", { name: namesake.name });
  const problems = termProblems(env, activity);
  if (problems.length) throw new Refused(problems);
  return activity;
}

export function writeActivity(context: Context, activity: StoredActivity): void {
  context.world.setEntry("activities", activity.id, activityRecord.fields(activity));
}
