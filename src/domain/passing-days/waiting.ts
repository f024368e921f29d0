import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { allProjects } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import type { StartedDraft } from "../../model/work/project-draft";
import type { Input } from "../../rules/contract/ruleset";
import { conclude, draftOf, isStartedDraft, openAsks, save } from "../projects/draft";
import { step } from "../projects/step";

/** Days in which nobody of the party works. */
function waiting(minutes: number): Input {
  return {
    kind: "labour",
    ask: { id: "wait", kind: "labour", who: 0, label: text("commission.name"), minutes, workers: [] },
    minutes,
  };
}

/** One that is due and cannot be is left for its customer to collect or cancel. */
function waitOut(draft: StartedDraft, days: number): void {
  const { context, lead, project, ruleset, report } = draft;
  const wasDue = openAsks(draft).length > 0;
  if (!wasDue) step(draft, waiting(Math.round(days * ruleset.dayMinutes(project.job, project.settings))));
  const [ask] = openAsks(draft);
  const problems = ask ? kindOfWork(project).obstacles(context, lead, project) : [];
  if (!ask || (problems.length && wasDue)) return save(draft);
  if (problems.length) report.lines.push(...problems);
  else step(draft, { kind: "choice", ask, value: ask.id });
  conclude(draft, "amended");
}

/** Counts the days for all the work in the world that uses no crew, and says whether there was any. */
export function advanceWaitingWork(context: Context, days: number): boolean {
  const running = allProjects(context).filter(
    ({ project }) => !kindOfWork(project).usesCrew && project.phase === "active",
  );
  for (const { lead, project } of running) {
    const draft = draftOf(context, lead, project.id);
    if (isStartedDraft(draft)) waitOut(draft, days);
  }
  return running.length > 0;
}
