import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { allProjects } from "../../model/records/project-list";
import type { Input } from "../../rules/contract/ruleset";
import { collectionProblem } from "../projects/commission";
import { conclude, draftOf, isStartedDraft, openAsks, save, type StartedDraft } from "../projects/draft";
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
function advanceCommission(draft: StartedDraft, days: number): void {
  const { context, lead, project, ruleset, report } = draft;
  const wasDue = openAsks(draft).length > 0;
  if (!wasDue) step(draft, waiting(Math.round(days * ruleset.dayMinutes(project.job, project.settings))));
  const [ask] = openAsks(draft);
  const problem = ask && collectionProblem(context, lead, project);
  if (!ask || (problem && wasDue)) return save(draft);
  if (problem) report.lines.push(problem);
  else step(draft, { kind: "choice", ask, value: ask.id });
  conclude(draft, "amended");
}

/** Counts the days for every commission in the world, and says whether there was any. */
export function advanceCommissions(context: Context, days: number): boolean {
  const running = allProjects(context).filter(({ project }) => project.commission && project.phase === "active");
  for (const { lead, project } of running) {
    const draft = draftOf(context, lead, project.id);
    if (isStartedDraft(draft)) advanceCommission(draft, days);
  }
  return running.length > 0;
}
