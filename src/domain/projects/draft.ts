import { flagPath } from "../../core/flags";
import { text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import { isOpen, isStarted, projectRecord, type OpenProject, type Project } from "../../model/records/project";
import { isCopied, projectsOf } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import type { ProjectDraft, ProposedDraft, StartedDraft } from "../../model/work/project-draft";
import type { Ask } from "../../rules/contract/ruleset";
import { takeReceipt } from "../receipts/receipt";
import { receiptLines } from "../receipts/words";
import { rulesetOf } from "../settings/options";
import { askForDaysIfShort } from "./days-needed";
import { goodsOf, saveGoods } from "./goods";
import { ended } from "./phases";
import { acceptedFrom, asksOf, openProjectOf, quoteOf, waitingChecks } from "./read";
import { newReport, postReport, summaryOf } from "./report";

/** How many ended projects an actor remembers. */
const ENDED_KEPT = 10;

export function isProposedDraft(draft: ProjectDraft): draft is ProposedDraft {
  return draft.project.phase === "proposed";
}

export function isStartedDraft(draft: ProjectDraft): draft is StartedDraft {
  return isStarted(draft.project);
}

export function newDraft<Phase extends OpenProject>(
  context: Context,
  lead: string,
  project: Phase,
): ProjectDraft<Phase> {
  const ruleset = rulesetOf(project.job.ruleset);
  const report = newReport(ruleset.dayMinutes(project.job, project.settings));
  // A project of version 1 keeps its quote from its next step on.
  const quote = project.quote ?? acceptedFrom(quoteOf(project));
  return { context, lead, ruleset, project: structuredClone({ ...project, quote }), report };
}

export function draftOf(context: Context, lead: string, id: string): ProjectDraft {
  return newDraft(context, lead, openProjectOf(actorOf(context, lead), id));
}

/** The project as saving would leave it. */
export function projectNow({ project, ending, rejection }: ProjectDraft): Project {
  return ending ? ended(project, ending, rejection) : project;
}

export function workerName({ context, lead, project }: ProjectDraft): string {
  return kindOfWork(project).workerName(context, lead, project);
}

export function openAsks({ project, ending }: ProjectDraft): Ask[] {
  return ending ? [] : asksOf(project);
}

export function nextNumber(context: Context, lead: string): number {
  return (projectsOf(actorOf(context, lead)).at(-1)?.number ?? 0) + 1;
}

export function forget(context: Context, lead: string, id: string): void {
  context.world.set(actorOf(context, lead), { [flagPath(`projects.${id}`)]: null });
  saveGoods(context, lead, id, null);
}

export function saveProject(context: Context, lead: string, project: Project): void {
  if (!isOpen(project)) {
    const others = projectsOf(actorOf(context, lead)).filter((other) => !isOpen(other) && other.id !== project.id);
    for (const { id } of others.slice(0, 1 - ENDED_KEPT)) forget(context, lead, id);
    saveGoods(context, lead, project.id, null);
  } else if (isCopied(actorOf(context, lead), project.id)) {
    // From now on it is this actor's own, so it is stored without what belongs to the original.
    saveGoods(context, lead, project.id, goodsOf(actorOf(context, lead), project.id));
  }
  const stored = projectRecord.json({ ...project, home: lead });
  context.world.set(actorOf(context, lead), { [flagPath(`projects.${project.id}`)]: stored });
}

export function save(draft: ProjectDraft): void {
  saveProject(draft.context, draft.lead, projectNow(draft));
}

/** Saves the project, and adds to its report all that has been taken and given for it. Only a card of its own shows a reward. */
export function saveWithReceipt(draft: ProjectDraft, hasOwnCard: boolean): void {
  const { context, lead, report, ending } = draft;
  save(draft);
  const [receipt, isFinished] = [takeReceipt(context), ending === "finished"];
  const gains = receipt.holders.flatMap(({ got }) => got);
  report.reward = isFinished && hasOwnCard ? kindOfWork(draft.project).reward(draft, gains) : undefined;
  report.receipt = receiptLines(context, receipt, { actor: lead, isFinished, isGainShown: Boolean(report.reward) });
}

/** What a step did, for the title of its card. */
export type Happening =
  "proposed" | "started" | "worked" | "rolled" | "askedForDays" | "approved" | "rejected" | "amended";

/** Saves the project and posts its card. An ending takes the place of what happened. */
export function conclude(draft: ProjectDraft, happened: Happening): Done {
  const { context, lead, report } = draft;
  draft.project.turn += 1;
  const project = projectNow(draft);
  const names = { name: project.name, lead: actorOf(context, lead).name };
  const ending = draft.rejection === undefined ? draft.ending : "turnedDown";
  const title = text(`project.title.${ending ?? happened}`, names);
  saveWithReceipt(draft, true);
  postReport(context, lead, project, title, report);
  return { summary: summaryOf(context, lead, project, title, report), result: project.id };
}

export function concludeOpening(draft: ProjectDraft): Done {
  return conclude(draft, isProposedDraft(draft) ? "proposed" : "started");
}

/** For work that was done by hand. */
export function concludeWork(draft: StartedDraft): Done {
  if (askForDaysIfShort(draft)) return conclude(draft, "askedForDays");
  return conclude(draft, waitingChecks(draft.project) ? "rolled" : "worked");
}
