import * as v from "valibot";
import { same } from "../core/json";
import { refuse, Refused } from "../core/refusal";
import { AnyValues, listOf, Short } from "../core/schemas";
import { text } from "../core/text";
import { activityFaults, storedActivities } from "../domain/activities/activities";
import { checkedActivity, writeActivity } from "../domain/activities/saving";
import { post } from "../domain/cards/post";
import { activityTitle } from "../domain/kinds/activity/quote";
import { quoteLeftover } from "../domain/passing-days/leftover";
import { gmsOf, playersOf } from "../domain/users/users";
import { actorOf } from "../model/ports/env";
import { ActivityChoice, ActivityId, leftoverRecord } from "../model/records/activity";
import { MOST_DAYS } from "../rules/kit/days";
import { command } from "./command";

/** `before` is the activity as the editor found it stored, so that a later save is never written over. */
const Edit = v.object({ activity: AnyValues, before: v.optional(v.nullable(AnyValues)) });

export const saveActivity = command("world", Edit, (context, _world, { activity: raw, before }) => {
  const activity = checkedActivity(context, raw, context.dice.newId);
  const stored = storedActivities(context).find(({ id }) => id === activity.id);
  if (before !== undefined && !same(stored, before)) refuse("places.stale");
  const faults = activityFaults(context, activity);
  if (faults.length) throw new Refused(faults);
  writeActivity(context, activity);
  return { summary: text("activity.saved"), result: activity.id, undoable: false };
});

/** One that the module came with goes back to how it was. Work under way goes on. */
export const deleteActivity = command("world", v.object({ activity: ActivityId }), (context, _world, { activity }) => {
  context.world.setEntry("activities", activity, null);
  return { summary: text("activity.saved"), undoable: false };
});

/** Names the activity that fills the days which the character's queue leaves. Null names none. */
export const setLeftover = command(
  "owner",
  v.object({ choice: v.nullable(ActivityChoice) }),
  async (context, lead, { choice }) => {
    const quote = choice && (await quoteLeftover(context, lead, choice));
    leftoverRecord.write(context, lead, { choice });
    const name = quote ? activityTitle(context, quote.activity, quote.option) : "";
    return { summary: text(quote ? "activity.leftover.set" : "activity.leftover.cleared", { name }) };
  },
);

const Planning = v.object({
  days: v.pipe(v.number(), v.gtValue(0), v.maxValue(MOST_DAYS)),
  actors: listOf(Short, 100),
});

/** One card, on which each player finds a button for each of their characters. */
export const askToPlan = command("world", Planning, (context, _world, { days, actors }) => {
  const plan = actors.filter((actor) => playersOf(context, actorOf(context, actor).uuid).length);
  const players = [...new Set(plan.flatMap((actor) => playersOf(context, actor)))];
  if (!players.length) refuse("downtime.nobodyToAsk");
  const title = text("downtime.plan.title", { count: days });
  const card = { actor: null, step: undefined, title, lines: [text("downtime.plan.how")], plan };
  post(context, card, { only: [...gmsOf(context), ...players], aware: players });
  return { summary: title, undoable: false };
});
