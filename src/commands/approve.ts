import * as v from "valibot";
import { same, type Values } from "../core/json";
import { refuse, refuseAs } from "../core/refusal";
import { AnyValues, Flag, Id, listOf, Short } from "../core/schemas";
import { text } from "../core/text";
import { confirmNumbers } from "../domain/crafters/confirmation";
import { confirmItems } from "../domain/items/confirm";
import { renewAllowance } from "../domain/jobs/allowance";
import { startPrice } from "../domain/jobs/needs";
import { giveDays } from "../domain/passing-days/give-days";
import { continueQueuedWork } from "../domain/passing-days/resume";
import { MOST_CHECKS } from "../domain/projects/advance";
import { beginIfAgreed, startNeedsOf } from "../domain/projects/begin";
import { conclude, draftOf, isProposedDraft, isStartedDraft } from "../domain/projects/draft";
import { ofProject } from "../domain/projects/known-projects";
import { applyChecks, askerOf, dropWaiting, mayWithdraw } from "../domain/projects/pending";
import { daysAskedBy, quoteOf, storedProject, waitingChecks, waitsForGM } from "../domain/projects/read";
import { addRuling } from "../domain/projects/report";
import { mustRevise } from "../domain/projects/revise";
import { grantsOf, setGrant } from "../domain/settings/grants";
import { changedFigures } from "../domain/settings/job-fields";
import { redact } from "../domain/users/redaction";
import { secret } from "../domain/users/secret";
import type { Context } from "../model/ports/context";
import { actorOf } from "../model/ports/env";
import { crafterRecord } from "../model/records/crafter";
import { isOpen, isStarted } from "../model/records/project";
import { projectsOf } from "../model/records/project-list";
import type { ProjectDraft, ProposedDraft } from "../model/work/project-draft";
import { command } from "./command";

const Decision = { project: Id, seen: v.string(), reason: v.optional(v.pipe(Short, v.trim()), "") };

/** The project, if it still waits and is exactly what the GM saw. */
function waiting(
  context: Context,
  lead: string,
  { project: id, seen }: { project: string; seen: string },
): ProjectDraft {
  const draft = draftOf(context, lead, id);
  if (!waitsForGM(draft.project) || storedProject(actorOf(context, lead), id) !== seen) refuseAs("stale");
  return draft;
}

/** The reason may tell how a private roll went, so it is kept for those who saw that. */
function explain({ report }: ProjectDraft, reason: string, viewers?: string[] | null): void {
  if (!reason) return;
  const line = text("approval.reason", { reason });
  addRuling(report, viewers ? secret(line, viewers) : line);
}

/** Changes job fields as the GM says. */
function correct(draft: ProjectDraft, given: Values): void {
  const { context, lead, project, ruleset, report } = draft;
  const before = project.job;
  if (project.phase === "proposed" && same(project.agreed, {})) {
    // A start that version 1 stored has no shown price of its own.
    project.agreed = startPrice(context, lead, startNeedsOf(context, lead, project));
  }
  mustRevise(draft, { given });
  const fields = ruleset.fields().filter(({ name, secret }) => name in given && !secret);
  const choices = fields.filter(({ from }) => from === "choice");
  if (project.phase === "proposed" && changedFigures(choices, project.job, before).length) project.agreed = null;
  report.lines.push(...changedFigures(fields, project.job, before).map((what) => text("approval.set", { what })));
}

const Approval = v.object({
  ...Decision,
  /** For checks: the outcome of each, where the GM picks another. */
  outcomes: v.optional(listOf(Short, MOST_CHECKS), []),
  /** For a start: job fields that the GM corrects. */
  given: v.optional(AnyValues, {}),
  always: Flag,
  overrule: Flag,
});

/** Agreeing to a start also confirms what the request named. */
function confirmRequest({ context, lead, project, ruleset }: ProposedDraft): void {
  renewAllowance(context, lead, ruleset.id, quoteOf(project));
  // Only numbers that are still those in the request are confirmed.
  for (const [uuid, numbers] of Object.entries(project.numbers)) {
    const actor = context.world.actor(uuid);
    if (actor && same(crafterRecord.read(actor), numbers)) confirmNumbers(context, uuid);
  }
  confirmItems(context, project.doubted);
  project.doubted = [];
}

export const approve = command("gm", Approval, async (context, lead, input) => {
  const draft = waiting(context, lead, input);
  const { project, report } = draft;
  if (isStartedDraft(draft) && project.phase === "awaiting-approval") {
    applyChecks(draft, project, input.outcomes);
    explain(draft, input.reason);
    return continueQueuedWork(draft, conclude(draft, "approved"));
  }
  const days = daysAskedBy(project);
  if (days && !project.requests.length) return giveDays(context, lead, project, days);
  report.lines.push(text("approval.agreed"));
  const given = { ...(isStarted(project) && project.asked), ...input.given };
  if (Object.keys(given).length) correct(draft, given);
  if (input.always && project.source) setGrant(context, true, "allowed", project.source);
  project.requests = [];
  if (isStarted(project)) project.asked = {};
  explain(draft, input.reason);
  if (!isProposedDraft(draft)) return conclude(draft, "amended");
  confirmRequest(draft);
  return continueQueuedWork(draft, await beginIfAgreed(draft, input.overrule));
});

export const reject = command("gm", v.object(Decision), (context, lead, input) => {
  const draft = waiting(context, lead, input);
  const checks = waitingChecks(draft.project);
  draft.report.lines.push(text(checks ? "approval.voided" : "approval.refused"));
  explain(draft, input.reason, checks?.viewers);
  if (isProposedDraft(draft)) draft.rejection = input.reason;
  dropWaiting(draft);
  return conclude(draft, "rejected");
});

export const withdraw = command("crew", v.object({ project: Id, seen: v.string() }), (context, lead, input) => {
  const draft = waiting(context, lead, input);
  const { project, report } = draft;

  if (!context.world.owns(context.sender.id, askerOf(lead, project))) refuse("project.notYourTurn");
  if (!mayWithdraw(project)) refuse("project.pending", { name: project.name });
  context.permitted.add(lead);
  report.lines.push(text("approval.withdrawn"));
  dropWaiting(draft);
  return conclude(draft, "amended");
});

/** Lets a project's checks run without approval, or asks for it again. */
export const trust = command("gm", v.object({ project: Id, trusted: v.boolean() }), (context, lead, input) => {
  const { project } = draftOf(context, lead, input.project);
  for (const [actor = "", id = ""] of grantsOf(context, "trusted")) {
    const found = context.world.actor(actor);
    if (!found || !projectsOf(found).some((other) => other.id === id && isOpen(other)))
      setGrant(context, false, "trusted", actor, id);
  }
  setGrant(context, input.trusted, "trusted", lead, project.id);
  const summary = text(input.trusted ? "approval.trusted" : "approval.untrusted", { name: project.name });
  return { summary: ofProject(context, lead, project, redact(summary, context.redaction), text("secret.step")) };
});
