import * as v from "valibot";
import { refuse, refuseAs } from "../core/refusal";
import { Count, Flag, Id, listOf, Short } from "../core/schemas";
import { text } from "../core/text";
import { postToAll } from "../domain/cards/post";
import { downtimeOf, setDowntime } from "../domain/crafters/calendar";
import { extendGrant, followClockFrom, grantDays, letDaysPass, moveClock } from "../domain/passing-days/passing";
import { queueOf, runQueues } from "../domain/passing-days/queue";
import { reportRuns } from "../domain/passing-days/report";
import { resumeQueue } from "../domain/passing-days/resume";
import { advanceWaitingWork } from "../domain/passing-days/waiting";
import { daysOnClock, MOST_DAYS_UNASKED } from "../domain/places/days";
import { draftOf, isStartedDraft, save } from "../domain/projects/draft";
import { ofProject } from "../domain/projects/known-projects";
import { actorNamed } from "../domain/users/known-actors";
import { redact } from "../domain/users/redaction";
import type { Context, Done } from "../model/ports/context";
import { actorOf } from "../model/ports/env";
import { isOpen } from "../model/records/project";
import { projectsOf } from "../model/records/project-list";
import { kindOfWork } from "../model/work/kind";
import { MOST_DAYS } from "../rules/kit/days";
import { command } from "./command";

const Days = v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_DAYS));
const Actors = listOf(Short, 100);

/** Gives time for players to spend themselves. 0 days ends it. */
export const grantTime = command("world", v.object({ days: Days, actors: Actors }), (context, _world, input) => {
  const { days, actors } = input;
  const names = actors.map((uuid) => actorNamed(context, actorOf(context, uuid)));
  if (days && !actors.length) refuse("downtime.nobody");
  if (days) grantDays(context, days, actors);
  else setDowntime(context, null);
  const title = text(days ? "downtime.granted" : "downtime.ended", { count: days });
  const lines = days ? [text("downtime.grantedTo", { names: { list: names } })] : [];
  postToAll(context, { title, lines });
  // It is a step in the history of those whose commissions it moves on.
  return { summary: title, undoable: days > 0 && advanceWaitingWork(context, days) };
});

const Passing = v.object({ days: v.pipe(Days, v.gtValue(0)), actors: Actors, clock: Flag });

/** Grants the time and works everyone's queue, as one step. */
export const passDays = command("world", Passing, async (context, _world, { days, actors, clock }) => {
  if (!actors.length) refuse("downtime.nobody");
  const downtime = grantDays(context, days, actors);
  const { runs, lines } = await letDaysPass(context, downtime, days);
  const title = text("downtime.passed", { count: days });
  reportRuns(
    context,
    title,
    runs,
    [...lines, ...(clock ? moveClock(context, downtime) : [])],
    actors.filter((uuid) => context.world.actor(uuid)),
  );
  return { summary: title };
});

/** `days` is what the GM agreed to, where there are too many to pass unasked. */
const Following = v.object({ actors: Actors, days: v.optional(Count) });

/** Passes the whole days by which the world clock is ahead of its mark. */
export const followClock = command("world", Following, async (context, _world, input) => {
  const days = daysOnClock(context);
  if (input.days !== undefined && input.days !== days) refuseAs("stale");
  if (days < 1 || (input.days === undefined && days > MOST_DAYS_UNASKED)) return null;
  if (days > MOST_DAYS) refuse("downtime.tooManyDays", { limit: MOST_DAYS });

  const downtime = { ...extendGrant(context, days, input.actors), clocked: true };
  setDowntime(context, downtime);
  const { runs, lines } = await letDaysPass(context, downtime, days);
  const title = text("downtime.passed", { count: days });
  // The clock may move on every day of a journey, and a card for each would say nothing.
  if (runs.some(({ moved }) => moved)) reportRuns(context, title, runs, lines);
  return { summary: title };
});

export const resetClockMark = command("world", v.object({}), (context) => {
  followClockFrom(context, context.world.clock().now);
  return { summary: text("downtime.markReset"), undoable: false };
});

/** Works queues in what is left of the granted time. Without `lead`, everyone's. */
async function workQueues(context: Context, clock: boolean, lead?: string): Promise<Done> {
  const downtime = downtimeOf(context) ?? refuse("downtime.noneGranted");
  const leads = downtime.actors.filter((uuid) => (lead ?? uuid) === uuid && context.world.actor(uuid));
  if (!leads.some((uuid) => queueOf(context, uuid).length)) refuse("downtime.nothingQueued");
  const runs = await runQueues(context, leads);
  const title = text("downtime.title", { count: downtime.days });
  reportRuns(context, title, runs, clock ? moveClock(context, downtime) : []);
  return { summary: title };
}

export const runOwn = command("owner", v.object({}), (context, actor) => workQueues(context, false, actor));

export const runParty = command("world", v.object({ clock: Flag }), (context, _world, { clock }) =>
  workQueues(context, clock),
);

/** `projects` is the whole queue, in order. The other open projects are set aside. */
export const enqueue = command("owner", v.object({ projects: listOf(Id, 100) }), (context, lead, { projects }) => {
  for (const { id, work } of projectsOf(actorOf(context, lead)).filter(isOpen)) {
    if (!kindOfWork({ work }).usesCrew) continue;
    const draft = draftOf(context, lead, id);
    draft.project.setAside = !projects.includes(id);
    draft.project.queued = projects.includes(id) ? projects.indexOf(id) : null;
    save(draft);
  }
  return { summary: text("downtime.queued") };
});

/** Lets the queue pay wages and fees up to a total, in the job's coins, that is above the quote. */
export const agreeToFees = command("owner", v.object({ project: Id, fees: Count }), async (context, lead, input) => {
  const draft = draftOf(context, lead, input.project);
  if (!isStartedDraft(draft)) refuseAs("stale");
  draft.project.feesAgreed = input.fees;
  save(draft);
  await resumeQueue(context, lead, input.project);
  const summary = redact(text("downtime.feesAgreed", { name: draft.project.name }), context.redaction);
  return { summary: ofProject(context, lead, draft.project, summary, text("secret.step")) };
});
