import * as v from "valibot";
import { refuse, refuseAs } from "../core/refusal";
import { Count, Flag, Id, Short } from "../core/schemas";
import { text, type Text } from "../core/text";
import { post } from "../domain/cards/post";
import { downtimeOf, setDowntime } from "../domain/crafters/calendar";
import { MOST_DAYS, queueOf, runQueues } from "../domain/downtime/queue";
import { reportRuns } from "../domain/downtime/report";
import { draftOf, isStartedDraft, save } from "../domain/projects/draft";
import { ofProject } from "../domain/projects/known-projects";
import { actorNamed } from "../domain/users/known-actors";
import { veiled } from "../domain/users/veil";
import type { Context, Done } from "../model/ports/context";
import { actorOf } from "../model/ports/env";
import { calendarRecord, type Downtime } from "../model/records/calendar";
import { isOpen } from "../model/records/project";
import { projectsOf } from "../model/records/project-list";
import { command } from "./command";

const SECONDS_PER_DAY = 86_400;

const Days = v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_DAYS));
const Actors = v.pipe(v.array(Short), v.maxLength(100));

/** A new grant takes the place of the last. */
function grant(context: Context, days: number, actors: string[]): Downtime {
  if (!actors.length) refuse("downtime.nobody");
  const downtime = { id: context.dice.newId(), days, actors: [...new Set(actors)], clocked: false };
  setDowntime(context, downtime);
  return downtime;
}

/** The clock moves once for each grant. */
function moveClock(context: Context, downtime: Downtime): Text[] {
  if (downtime.clocked) return [];
  context.world.advanceClock(Math.round(downtime.days * SECONDS_PER_DAY));
  setDowntime(context, { ...downtime, clocked: true });
  return [text("downtime.clocked", { count: downtime.days })];
}

/** Gives time for players to spend themselves. 0 days ends it. */
export const grantTime = command("world", v.object({ days: Days, actors: Actors }), (context, _world, input) => {
  const { days, actors } = input;
  const names = actors.map((uuid) => actorNamed(context, actorOf(context, uuid)));
  if (days) grant(context, days, actors);
  else setDowntime(context, null);
  const title = text(days ? "downtime.granted" : "downtime.ended", { count: days });
  const lines = days ? [text("downtime.grantedTo", { names: { list: names } })] : [];
  post(context, { actor: null, title, lines, step: undefined });
  return { summary: title, undoable: false };
});

const Passing = v.object({ days: v.pipe(Days, v.gtValue(0)), actors: Actors, clock: Flag });

/** Grants the time and works everyone's queue, as one step. */
export const passDays = command("world", Passing, async (context, _world, { days, actors, clock }) => {
  const downtime = grant(context, days, actors);
  // This puts the step in each one's history, so it can be undone even when nobody had work.
  for (const actor of downtime.actors) calendarRecord.write(context, actor, { grant: downtime.id, busy: [] });
  const runs = await runQueues(context, downtime.actors);
  const title = text("downtime.passed", { count: days });
  reportRuns(context, title, runs, clock ? moveClock(context, downtime) : []);
  return { summary: title };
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
export const enqueue = command(
  "owner",
  v.object({ projects: v.pipe(v.array(Id), v.maxLength(100)) }),
  (context, lead, { projects }) => {
    for (const { id } of projectsOf(actorOf(context, lead)).filter(isOpen)) {
      const draft = draftOf(context, lead, id);
      draft.project.setAside = !projects.includes(id);
      draft.project.queued = projects.includes(id) ? projects.indexOf(id) : null;
      save(draft);
    }
    return { summary: text("downtime.queued") };
  },
);

/** Lets the queue pay wages and fees up to a total, in the job's coins, that is above the quote. */
export const agreeToFees = command("owner", v.object({ project: Id, fees: Count }), (context, lead, input) => {
  const draft = draftOf(context, lead, input.project);
  if (!isStartedDraft(draft)) refuseAs("stale");
  draft.project.feesAgreed = input.fees;
  save(draft);
  const summary = veiled(text("downtime.feesAgreed", { name: draft.project.name }), context.veil);
  return { summary: ofProject(context, lead, draft.project, summary, text("secret.step")) };
});
