import { flagPath } from "../../ledger/paths";
import { toStored } from "../../ledger/stored";
import type { Ruleset } from "../../rules/ruleset";
import { refuse, text, type Text } from "../../rules/text";
import { actorOf } from "../env";
import type { Context, Done } from "../orders/context";
import { rulesetOf } from "../settings/options";
import { saveGoods } from "./goods";
import { projectOf } from "./lookup";
import { isOpen, projectsOf, type Project } from "./project";
import { newReport, postReport, summaryOf, type Report } from "./report";

/** How many ended projects an actor remembers. */
const ENDED_KEPT = 10;

/** One project, open for changing within one command. */
export interface Sitting {
  context: Context;
  lead: string;
  ruleset: Ruleset;
  project: Project;
  report: Report;
}

export function sittingFor(context: Context, lead: string, project: Project): Sitting {
  const ruleset = rulesetOf(project.job.ruleset);
  const report = newReport(ruleset.dayMinutes(project.job, project.settings));
  return { context, lead, ruleset, project: structuredClone(project), report };
}

export function sit(context: Context, lead: string, id: string): Sitting {
  const project = projectOf(actorOf(context, lead), id);
  if (!isOpen(project)) refuse("project.ended", { name: project.name });
  return sittingFor(context, lead, project);
}

export function nextNumber(context: Context, lead: string): number {
  return (projectsOf(actorOf(context, lead)).at(-1)?.number ?? 0) + 1;
}

export function forget(context: Context, lead: string, id: string): void {
  context.world.set(actorOf(context, lead), { [flagPath(`projects.${id}`)]: null });
  saveGoods(context, lead, id, null);
}

export function save({ context, lead, project }: Sitting): void {
  if (!isOpen(project)) {
    const ended = projectsOf(actorOf(context, lead)).filter((other) => !isOpen(other) && other.id !== project.id);
    for (const { id } of ended.slice(0, 1 - ENDED_KEPT)) forget(context, lead, id);
    saveGoods(context, lead, project.id, null);
    Object.assign(project, {
      settings: {},
      state: null,
      trail: [],
      opened: {},
      queued: null,
      pending: null,
      requests: [],
    });
  }
  context.world.set(actorOf(context, lead), {
    [flagPath(`projects.${project.id}`)]: toStored({ ...project, home: lead }),
  });
}

export function titleOf({ context, lead, project }: Sitting, key: string): Text {
  const ending = isOpen(project) ? key : `project.title.${project.status}`;
  return text(ending, { name: project.name, lead: actorOf(context, lead).name });
}

/** Saves the project and posts its card. The title is `key`, unless the project has ended. */
export function conclude(sitting: Sitting, key: string): Done {
  const { context, lead, project, report } = sitting;
  const title = titleOf(sitting, key);
  project.turn++;
  save(sitting);
  postReport(context, lead, project, title, report);
  return { summary: summaryOf(context, lead, project, title, report), result: project.id };
}
