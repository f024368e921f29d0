import * as v from "valibot";
import { same } from "../../ledger/paths";
import { AnyValues, Id } from "../../ledger/stored";
import type { RollAsk } from "../../rules/ruleset";
import { refuse, text, type Values } from "../../rules/text";
import { crafterRecord } from "../crafter/record";
import { vouchFor } from "../crafter/vouching";
import { actorOf } from "../env";
import { confirmItems } from "../items/confirm";
import { renewAllowance } from "../job/allowance";
import { startTerms } from "../job/needs";
import { changedFigures } from "../job/requests";
import { command, Flag, Short, type Context } from "../orders/context";
import { ofProject } from "../secrecy/projects";
import { veiled } from "../secrecy/veil";
import { grantsOf, setGrant } from "../settings/granting";
import { beginIfAgreed, demandOf } from "./begin";
import { fingerprintOf, memberAt, quoteOf } from "./lookup";
import { askFor, isBlind } from "./pending";
import { isOpen, projectsOf, type Project } from "./project";
import { addRuling, outcomeLabel } from "./report";
import { catchUp, mustRevise } from "./revise";
import { conclude, sit, type Sitting } from "./sitting";
import { reopen, step } from "./step";
import { freeBookedTime, rebook } from "./time";

const Decision = { project: Id, seen: v.string(), reason: v.optional(Short, "") };

/** The project, if it still waits and is exactly what the GM saw. */
function waiting(context: Context, lead: string, { project: id, seen }: { project: string; seen: string }): Sitting {
  const sitting = sit(context, lead, id);
  const { pending, requests } = sitting.project;
  if (!(pending || requests.length) || fingerprintOf(actorOf(context, lead), id) !== seen) refuse("project.stale");
  return sitting;
}

function explain({ report }: Sitting, reason: string): void {
  if (reason.trim()) addRuling(report, text("approval.reason", { reason: reason.trim() }));
}

/** Puts the waiting results through, each with the outcome that the GM chose for it. */
function applyChecks(sitting: Sitting, outcomes: string[]): void {
  const { project, report } = sitting;
  const { pending } = project;
  const results = pending?.results ?? [];
  const made: RollAsk[] = [];
  report.viewers = project.pending?.viewers ?? undefined;
  Object.assign(project, { pending: null, status: "active" });
  if (project.job.task !== "craft") catchUp(sitting);
  for (const [index, result] of results.entries()) {
    const ask = project.status === "active" && askFor(project, result);
    // A changed outcome may have ended the work early.
    if (!ask) break;
    const id = outcomes[index] ?? result.outcome.id;
    if (!ask.outcomes.some((outcome) => outcome.id === id)) refuse("project.noSuchOption", { value: id });
    const [from, to] = [outcomeLabel(ask, result.outcome).label, outcomeLabel(ask, { id }).label];
    const changed = id !== result.outcome.id;
    if (changed) addRuling(report, text("approval.changed", { from, to }));
    else report.lines.push(text("approval.stands", { outcome: to }));
    step(sitting, { kind: "roll", ask, outcome: changed ? { id } : result.outcome });
    made.push(ask);
  }
  if (pending && (isBlind(pending) || made.length < results.length)) rebook(sitting, pending, made);
}

/** Changes job fields as the GM says. */
function correct(sitting: Sitting, given: Values): void {
  const { context, lead, project, ruleset, report } = sitting;
  const before = project.job;
  // A start that format 1 stored has no terms of its own.
  project.agreed &&= { ...startTerms(context, lead, demandOf(context, lead, project)), ...project.agreed };
  mustRevise(sitting, { given });
  const fields = ruleset.fields().filter(({ name }) => name in given);
  const choices = fields.filter(({ from }) => from === "choice");
  if (changedFigures(choices, project.job, before).length) project.agreed = null;
  report.lines.push(...changedFigures(fields, project.job, before).map((what) => text("approval.set", { what })));
}

const Approval = v.object({
  ...Decision,
  /** For checks: the outcome of each, where the GM picks another. */
  outcomes: v.optional(v.array(Short), []),
  /** For a start: job fields that the GM corrects. */
  given: v.optional(AnyValues, {}),
  always: Flag,
  overrule: Flag,
});

export const approve = command("gm", Approval, async (context, lead, input) => {
  const sitting = waiting(context, lead, input);
  const { project, ruleset, report } = sitting;
  if (project.pending) {
    applyChecks(sitting, input.outcomes);
    explain(sitting, input.reason);
    return conclude(sitting, "project.title.approved");
  }
  report.lines.push(text("approval.agreed"));
  const given = { ...project.asked, ...input.given };
  if (Object.keys(given).length) correct(sitting, given);
  if (project.state === null) renewAllowance(context, lead, ruleset.id, quoteOf(project));
  if (input.always && project.source) setGrant(context, true, "allowed", project.source);
  // Only numbers that are still those in the request are confirmed.
  for (const [uuid, numbers] of Object.entries(project.state === null ? project.numbers : {})) {
    const actor = context.world.actor(uuid);
    if (actor && same(crafterRecord.read(actor), numbers)) vouchFor(context, uuid);
  }
  confirmItems(context, project.doubted);
  Object.assign(project, { requests: [], asked: {}, doubted: [] });
  explain(sitting, input.reason);
  return conclude(
    sitting,
    project.state === null ? await beginIfAgreed(sitting, input.overrule) : "project.title.amended",
  );
});

/** Drops what waits for the GM: the checks, or else the request. */
function dropWaiting(sitting: Sitting): void {
  const { project } = sitting;
  const { pending } = project;
  if (pending) freeBookedTime(sitting, pending);
  Object.assign(project, pending ? { pending: null } : { requests: [], asked: {} });
  project.status = project.state === null ? "cancelled" : "active";
  reopen(sitting, () => false);
}

export const reject = command("gm", v.object(Decision), (context, lead, input) => {
  const sitting = waiting(context, lead, input);
  sitting.report.lines.push(text(sitting.project.pending ? "approval.voided" : "approval.refused"));
  explain(sitting, input.reason);
  dropWaiting(sitting);
  return conclude(sitting, "project.title.rejected");
});

/** Dice that were rolled stand. A result that was typed in, or a change that was asked for, can be taken back. */
export function mayWithdraw({ pending, requests, state }: Project): boolean {
  return pending ? pending.results.every(({ entered }) => entered) : state !== null && requests.length > 0;
}

export const withdraw = command("crew", v.object({ project: Id, seen: v.string() }), (context, lead, input) => {
  const sitting = waiting(context, lead, input);
  const { project, report } = sitting;
  const asker = memberAt(lead, project, project.pending?.results[0]?.who ?? 0);
  if (!context.world.owns(context.sender.id, asker)) refuse("project.notYourTurn");
  if (!mayWithdraw(project)) refuse("project.pending", { name: project.name });
  context.permitted.add(lead);
  report.lines.push(text("approval.withdrawn"));
  dropWaiting(sitting);
  return conclude(sitting, "project.title.amended");
});

/** Lets a project's checks run without approval, or asks for it again. */
export const trust = command("gm", v.object({ project: Id, trusted: v.boolean() }), (context, lead, input) => {
  const { project } = sit(context, lead, input.project);
  for (const [actor = "", id = ""] of grantsOf(context, "trusted")) {
    const found = context.world.actor(actor);
    if (!found || !projectsOf(found).some((other) => other.id === id && isOpen(other)))
      setGrant(context, false, "trusted", actor, id);
  }
  setGrant(context, input.trusted, "trusted", lead, project.id);
  const summary = text(input.trusted ? "approval.trusted" : "approval.untrusted", { name: project.name });
  return { summary: ofProject(context, lead, project, veiled(summary, context.veil), text("secret.step")) };
});
