import { Refused } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { stoppedRecord } from "../../model/records/calendar";
import { isOpen, type OpenProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import type { ProjectDraft, StartedDraft } from "../../model/work/project-draft";
import { announce } from "../cards/post";
import { downtimeOf } from "../crafters/calendar";
import { advance, MOST_CHECKS, MOST_PENDING, mustPause } from "../projects/advance";
import { next, outlasts, type WorkOptions } from "../projects/asks";
import { beginInTurn } from "../projects/chain";
import { draftOf, isProposedDraft, isStartedDraft, openAsks, saveWithReceipt } from "../projects/draft";
import { minutesCovered } from "../projects/fees";
import { needsApproval } from "../projects/pending";
import { daysAskedBy } from "../projects/read";
import { catchUp } from "../projects/revise";
import { bankTime } from "../projects/time";
import { startLeftover } from "./leftover";
import { holdsUpQueue, isQuestion, stopAt, stopOf, type Stop } from "./stops";

/** What came of one project's place in the queue. */
export interface Run {
  draft: ProjectDraft;
  moved: boolean;
  stop?: Stop;
}

/** One for which days were asked comes first, then those that were given a place, and then the rest, oldest first. */
export function queueOf(env: Env, actor: string): OpenProject[] {
  const placeOf = (project: OpenProject): number =>
    daysAskedBy(project) ? -1 : (project.queued ?? Number.MAX_SAFE_INTEGER);
  return projectsOf(actorOf(env, actor))
    .filter(isOpen)
    .filter((project) => !project.setAside && kindOfWork(project).usesCrew)
    .sort((a, b) => placeOf(a) - placeOf(b));
}

/** One ask at a time, so that each is weighed against what was agreed. */
async function workOn(draft: StartedDraft): Promise<void> {
  const { context, lead, report } = draft;
  const held = needsApproval(context, lead, draft.project);
  const options: WorkOptions = { checks: 0, held, timed: true, overrule: false, buyMissing: false, queued: true };
  for (let steps = 0; steps < MOST_CHECKS; steps++) {
    const { project } = draft;
    if (project.phase !== "active") return;
    kindOfWork(project).waitInQueue(draft);
    kindOfWork(project).endIfDone(draft, true);
    const agreed = openAsks(draft).filter((ask) => !stopAt(context, lead, project, ask));
    const ask = next(draft, agreed, options);
    if (Array.isArray(ask)) return void report.lines.push(...ask);
    if (await mustPause(draft, ask)) return;
    if (ask.kind === "labour") await advance(draft, options, ask, { minutes: minutesCovered(project, ask) });
    else if (ask.kind !== "roll") await advance(draft, options, ask);
    else if (outlasts(draft, ask, options)) bankTime(draft, ask);
    else await advance(draft, { ...options, checks: held ? MOST_PENDING : 0 }, ask);
  }
  report.lines.push(text("project.breather", { count: report.rolls.length }));
}

export async function runProject(context: Context, lead: string, id: string): Promise<Run> {
  const stored = draftOf(context, lead, id);
  const { turn } = stored.project;
  const draft = (isProposedDraft(stored) && (await beginInTurn(stored))) || stored;
  if (!isStartedDraft(draft) || draft.project.phase !== "active") {
    return { draft, moved: false, stop: stopOf(context, lead, draft.project) };
  }
  try {
    if (draft === stored) catchUp(draft);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const why = text("plain", { text: { sentences: error.reasons } });
    return { draft: draftOf(context, lead, id), moved: false, stop: { code: "blocked", why, actors: [lead] } };
  }
  await workOn(draft);
  const moved = draft.project.turn !== turn || draft.report.rolls.length > 0;
  if (moved) {
    draft.project.turn++;
    draft.project.daysAsked = undefined;
  }
  saveWithReceipt(draft, false);
  return { draft, moved, stop: draft.ending ? undefined : stopOf(context, lead, draft.project) };
}

async function runInTurn(context: Context, lead: string, projects: OpenProject[]): Promise<Run[]> {
  const runs: Run[] = [];
  for (const { id } of projects) {
    const run = await runProject(context, lead, id);
    runs.push(run);
    if (run.stop && holdsUpQueue(run.stop)) break;
  }
  return runs;
}

/** A chain's step may have lacked what was gathered or made further down the queue, so it has a second turn. */
async function runQueue(context: Context, lead: string): Promise<Run[]> {
  const runs = await runInTurn(context, lead, queueOf(context, lead));
  if (runs.some(({ stop }) => stop && holdsUpQueue(stop))) return runs;
  const waiting = runs.filter(({ draft }) => draft.project.chain && isProposedDraft(draft));
  const again = await runInTurn(
    context,
    lead,
    waiting.map(({ draft }) => draft.project),
  );
  return [...runs.filter((run) => !waiting.includes(run)), ...again];
}

function noteStops(context: Context, lead: string, runs: Run[]): void {
  const projects = runs.flatMap(({ draft, stop }) => (stop && isQuestion(stop) ? draft.project.id : []));
  if (projects.length || stoppedRecord.read(actorOf(context, lead)).projects.length)
    stoppedRecord.write(context, lead, { grant: downtimeOf(context)?.id ?? "", projects });
}

/** Works each lead's queue in their downtime. Leftover days are filled last, since one may help with another's work. */
export async function runQueues(context: Context, leads: string[]): Promise<Run[]> {
  const runs: Run[] = [];
  const present = leads.filter((uuid) => context.world.actor(uuid));
  for (const lead of present) {
    const own = await runQueue(context, lead);
    noteStops(context, lead, own);
    runs.push(...own);
  }
  for (const lead of present.filter((uuid) => !stoppedRecord.read(actorOf(context, uuid)).projects.length)) {
    const started = await startLeftover(context, lead);
    if (typeof started === "string") runs.push(await runProject(context, lead, started));
    else if (started.length) announce(context, lead, "activity.leftover.failed", started);
  }
  return runs;
}
