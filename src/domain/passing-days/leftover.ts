// The activity with which a player fills the days that their queue leaves.

import { roundDown } from "../../core/numbers";
import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { leftoverRecord, type ActivityChoice } from "../../model/records/activity";
import { calendarRecord } from "../../model/records/calendar";
import { isOpen, type Project } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { MOST_DAYS } from "../../rules/kit/days";
import { daysLeft, downtimeOf } from "../crafters/calendar";
import { activityKind } from "../kinds/activity";
import { quoteActivity, type ActivityQuote } from "../kinds/activity/quote";
import { draftFrom, isVetoed, startWork } from "../projects/begin";
import { newDraft, save } from "../projects/draft";
import { STRANGER } from "../users/secret";

/** It is stored on the player's own actor, so it is checked as a player's choice each time that it is used. */
export async function quoteLeftover(env: Env, lead: string, choice: ActivityChoice): Promise<ActivityQuote> {
  const quote = await quoteActivity(env, STRANGER, lead, { ...choice, days: null, question: "" });
  const problems = whyNotLeftover(quote);
  if (problems.length) throw new Refused(problems);
  return quote;
}

export function whyNotLeftover({ activity: { name }, terms, requests, quotedJob: { quote } }: ActivityQuote): Text[] {
  if (!quote.ok) return quote.reasons;
  return terms.days !== null || requests.length ? [text("activity.leftover.unfit", { name })] : [];
}

/** Whole days that have passed and that the actor has not used. Days that were only given are the player's to spend. */
function leftoverDays(env: Env, lead: string): number {
  const downtime = downtimeOf(env);
  const { grant, days } = calendarRecord.read(actorOf(env, lead));
  return downtime?.id === grant && days ? Math.min(MOST_DAYS, roundDown(daysLeft(env, downtime, lead))) : 0;
}

/** Starts the activity for the days that are left, and gives its project's id, or why it could not be. */
export async function startLeftover(context: Context, lead: string): Promise<string | Text[]> {
  const actor = actorOf(context, lead);
  const { choice } = leftoverRecord.read(actor);
  const days = leftoverDays(context, lead);
  const isSame = ({ work }: Project): boolean => work.kind === "activity" && work.activity === choice?.activity;
  if (!choice || !days || projectsOf(actor).filter(isOpen).some(isSame)) return [];
  try {
    await quoteLeftover(context, lead, choice);
    const proposal = await activityKind.propose(context, lead, { ...choice, days, question: "" });
    if (proposal.obstacles.length) return proposal.obstacles;
    if (isVetoed(newDraft(context, lead, proposal.project))) return [text("workshop.vetoed")];
    const draft = startWork(draftFrom(context, lead, proposal));
    save(draft);
    return draft.project.id;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.reasons;
  }
}
