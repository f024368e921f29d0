import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { actorOf, type Env } from "../env";
import { command, Flag, Short, type Context, type Done } from "../orders/context";
import { post } from "../orders/post";
import { advance, MOST_CHECKS } from "../project/advance";
import { isDecision } from "../project/course";
import { asksOf, isOpen, projectsOf, type Project } from "../project/project";
import { digest, tellGM } from "../project/report";
import { catchUp } from "../project/revise";
import { save, sit, type Sitting } from "../project/sitting";
import { needsApproval } from "../project/work";
import { actorNamed, knowsWorkOf } from "../secrecy/actors";
import { ofProject, projectVeil, veiledLines } from "../secrecy/projects";
import { veiled } from "../secrecy/veil";
import { gmsOf } from "../users";
import { downtimeOf } from "./calendar";

export const MOST_DAYS = 3650;
const SECONDS_PER_DAY = 86_400;

export function queueOf(env: Env, actor: string): Project[] {
  return projectsOf(actorOf(env, actor))
    .filter((project) => isOpen(project) && project.queued !== null)
    .sort((a, b) => Number(a.queued) - Number(b.queued));
}

const Grant = v.object({
  days: v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_DAYS)),
  actors: v.pipe(v.array(Short), v.maxLength(100)),
});

/** A new grant takes the place of the last, and 0 days ends it. */
export const grantTime = command("world", Grant, (context, _world, { days, actors }) => {
  const names = actors.map((uuid) => actorNamed(context, actorOf(context, uuid)));
  if (days && !names.length) refuse("downtime.nobody");
  context.world.setEntry(
    "grants",
    "downtime",
    days ? { id: context.dice.newId(), days, actors, clocked: false } : null,
  );
  const title = text(days ? "downtime.granted" : "downtime.ended", { count: days });
  post(context, {
    actor: null,
    title,
    lines: days ? [text("downtime.grantedTo", { names: { list: names } })] : [],
    step: undefined,
  });
  return { summary: title, undoable: false };
});

/** `projects` is the whole queue, in order. */
export const enqueue = command(
  "owner",
  v.object({ projects: v.pipe(v.array(Id), v.maxLength(100)) }),
  (context, lead, input) => {
    for (const { id, queued } of projectsOf(actorOf(context, lead)).filter(isOpen)) {
      const place = input.projects.includes(id) ? input.projects.indexOf(id) : null;
      if (place === queued) continue;
      const sitting = sit(context, lead, id);
      sitting.project.queued = place;
      save(sitting);
    }
    return { summary: text("downtime.queued") };
  },
);

/** Whether someone must decide something before this project can go on. */
function awaitsDecision(project: Project): boolean {
  return project.status === "awaiting-approval" || asksOf(project).some(isDecision);
}

async function runProject(context: Context, lead: string, id: string): Promise<Sitting> {
  const sitting = sit(context, lead, id);
  if (sitting.project.status !== "active") return sitting;
  try {
    catchUp(sitting);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const untouched = sit(context, lead, id);
    untouched.report.lines.push(...error.reasons);
    return untouched;
  }
  const { turn } = sitting.project;
  await advance(sitting, {
    checks: MOST_CHECKS,
    held: needsApproval(context, lead, sitting.project),
    timed: true,
    overrule: false,
    // No project showed what replacing its materials would cost, so the queue stops to ask.
    buyMissing: false,
  });
  if (sitting.project.pending || sitting.project.turn !== turn) sitting.project.turn++;
  save(sitting);
  return sitting;
}

function lineFor({ context, lead, project, report }: Sitting): Text {
  const veil = projectVeil(context, lead, project);
  const status = text(awaitsDecision(project) ? "downtime.paused" : `project.status.${project.status}`);
  const heading = veiled(text("plain", { text: project.name }), veil);
  const details = { sentences: veiledLines(digest(report), veil) };
  const line = text("downtime.line", { lead: actorOf(context, lead).name, name: heading, status, details });
  return ofProject(context, lead, project, line);
}

async function runQueues(context: Context, actors: string[], clock: boolean): Promise<Done> {
  const downtime = downtimeOf(context) ?? refuse("downtime.noneGranted");
  const sittings: Sitting[] = [];
  for (const lead of actors.filter((uuid) => downtime.actors.includes(uuid) && context.world.actor(uuid))) {
    for (const { id } of queueOf(context, lead)) {
      const sitting = await runProject(context, lead, id);
      sittings.push(sitting);
      // Later projects would take the hours that this one has first call on.
      if (awaitsDecision(sitting.project)) break;
    }
  }
  if (!sittings.length) refuse("downtime.nothingQueued");

  const lines = sittings.map(lineFor);
  if (clock && !downtime.clocked) {
    context.world.advanceClock(Math.round(downtime.days * SECONDS_PER_DAY));
    context.world.setEntry("grants", "downtime", { ...downtime, clocked: true });
    lines.push(text("downtime.clocked", { count: downtime.days }));
  }
  const title = text("downtime.title", { count: downtime.days });
  const paused = sittings.filter(({ project }) => awaitsDecision(project));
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
    { records: sittings.flatMap(({ report }) => report.records).slice(-10), also: paused.length ? gmsOf(context) : [] },
  );
  for (const { lead, project, report } of sittings) tellGM(context, lead, project, report);
  return { summary: title };
}

export const runOwn = command("owner", v.object({}), (context, actor) => runQueues(context, [actor], false));

export const runParty = command("world", v.object({ clock: Flag }), (context, _world, { clock }) =>
  runQueues(context, downtimeOf(context)?.actors ?? [], clock),
);
