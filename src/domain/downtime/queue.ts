import { refuse, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { isOpen, type OpenProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { post } from "../cards/post";
import { downtimeOf } from "../crafters/calendar";
import { advance, MOST_CHECKS } from "../projects/advance";
import { isDecision } from "../projects/asks";
import { draftOf, isStartedDraft, openAsks, projectNow, save, type ProjectDraft } from "../projects/draft";
import { ofProject, projectVeil, veiledLines } from "../projects/known-projects";
import { needsApproval } from "../projects/pending";
import { statusOf } from "../projects/phases";
import { waitingChecks } from "../projects/read";
import { digest, tellGM } from "../projects/report";
import { catchUp } from "../projects/revise";
import { knowsWorkOf } from "../users/known-actors";
import { gmsOf } from "../users/users";
import { veiled } from "../users/veil";

export const MOST_DAYS = 3650;
const SECONDS_PER_DAY = 86_400;

export function queueOf(env: Env, actor: string): OpenProject[] {
  return projectsOf(actorOf(env, actor))
    .filter(isOpen)
    .filter(({ queued }) => queued !== null)
    .sort((a, b) => Number(a.queued) - Number(b.queued));
}

/** Whether someone must decide something before this project can go on. */
function awaitsDecision(draft: ProjectDraft): boolean {
  return statusOf(projectNow(draft)) === "awaiting-approval" || openAsks(draft).some(isDecision);
}

async function runProject(context: Context, lead: string, id: string): Promise<ProjectDraft> {
  const draft = draftOf(context, lead, id);
  if (!isStartedDraft(draft) || draft.project.phase !== "active") return draft;
  try {
    catchUp(draft);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const untouched = draftOf(context, lead, id);
    untouched.report.lines.push(...error.reasons);
    return untouched;
  }
  const { turn } = draft.project;
  await advance(draft, {
    checks: MOST_CHECKS,
    held: needsApproval(context, lead, draft.project),
    timed: true,
    overrule: false,
    // No project showed what replacing its materials would cost, so the queue stops to ask.
    buyMissing: false,
  });
  if (waitingChecks(draft.project) || draft.project.turn !== turn) draft.project.turn++;
  save(draft);
  return draft;
}

function lineFor(draft: ProjectDraft): Text {
  const { context, lead, report } = draft;
  const project = projectNow(draft);
  const veil = projectVeil(context, lead, project);
  const status = text(awaitsDecision(draft) ? "downtime.paused" : `project.status.${statusOf(project)}`);
  const heading = veiled(text("plain", { text: project.name }), veil);
  const details = { sentences: veiledLines(digest(report), veil) };
  const line = text("downtime.line", { lead: actorOf(context, lead).name, name: heading, status, details });
  return ofProject(context, lead, project, line);
}

export async function runQueues(context: Context, actors: string[], clock: boolean): Promise<Done> {
  const downtime = downtimeOf(context) ?? refuse("downtime.noneGranted");
  const drafts: ProjectDraft[] = [];
  for (const lead of actors.filter((uuid) => downtime.actors.includes(uuid) && context.world.actor(uuid))) {
    for (const { id } of queueOf(context, lead)) {
      const draft = await runProject(context, lead, id);
      drafts.push(draft);
      // Later projects would take the hours that this one has first call on.
      if (awaitsDecision(draft)) break;
    }
  }
  if (!drafts.length) refuse("downtime.nothingQueued");

  const lines = drafts.map(lineFor);
  if (clock && !downtime.clocked) {
    context.world.advanceClock(Math.round(downtime.days * SECONDS_PER_DAY));
    context.world.setEntry("grants", "downtime", { ...downtime, clocked: true });
    lines.push(text("downtime.clocked", { count: downtime.days }));
  }
  const title = text("downtime.title", { count: downtime.days });
  const paused = drafts.filter(awaitsDecision);
  const changed = context.world.changes().flatMap((change) => ("actor" in change && change.actor) || []);
  const isKnown = (actor: string): boolean => context.world.users().every((user) => knowsWorkOf(context, user, actor));
  post(
    context,
    {
      actor: changed.find(isKnown) ?? null,
      title,
      lines,
      projects: paused.map(({ lead, project }) => ({ actor: lead, id: project.id, turn: project.turn })),
    },
    { records: drafts.flatMap(({ report }) => report.records).slice(-10), also: paused.length ? gmsOf(context) : [] },
  );
  for (const { lead, project, report } of drafts) tellGM(context, lead, project, report);
  return { summary: title };
}
