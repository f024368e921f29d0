import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { AwaitingProject, Project, RolledCheck, StartedProject, WaitingChecks } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { ProjectDraft, StartedDraft } from "../../model/work/project-draft";
import type { Progress, RollAsk } from "../../rules/contract/ruleset";
import { isGranted } from "../settings/grants";
import { approvalOf, rulesetOf } from "../settings/options";
import { isStartedDraft } from "./draft";
import { resumed } from "./phases";
import { memberAt, waitingChecks, waitsForGM } from "./read";
import { addRuling, outcomeLabel } from "./report";
import { catchUp } from "./revise";
import { reopen, step } from "./step";
import { freeBookedTime, rebook } from "./time";

/** Dice that were rolled stand. A result that was typed in, or a change that was asked for, can be taken back. */
export function mayWithdraw(project: Project): boolean {
  if (project.phase === "awaiting-approval") return project.pending.results.every(({ entered }) => entered);
  return project.phase === "active" && waitsForGM(project);
}

function askFor({ job, settings, state }: StartedProject, { ask, who }: RolledCheck): RollAsk | undefined {
  const asks = rulesetOf(job.ruleset).asks(state, job, settings);
  return asks.find((open): open is RollAsk => open.kind === "roll" && open.id === ask && open.who === who);
}

/** No player may know how the waiting checks went. */
export function isBlind({ viewers }: WaitingChecks): boolean {
  return viewers?.length === 0;
}

export interface Proposal {
  checks: { ask: RollAsk; result: RolledCheck }[];
  /** What approving would do, worked out by the ruleset from the outcomes, so that no card can misstate it. */
  effects: Text[];
  after: Progress;
}

export function proposalOf(project: AwaitingProject): Proposal {
  const { job, settings } = project;
  const ruleset = rulesetOf(job.ruleset);
  const checks: Proposal["checks"] = [];
  const effects: Text[] = [];
  let { state } = project;
  for (const result of project.pending.results) {
    const ask = askFor({ ...project, state }, result);
    if (!ask) break;
    checks.push({ ask, result });
    const stepped = ruleset.step(state, { kind: "roll", ask, outcome: result.outcome }, job, settings);
    state = stepped.state;
    for (const effect of stepped.effects) {
      if (effect.kind === "note") effects.push(effect.text);
      if (effect.kind === "end") effects.push(text(`project.status.${effect.status}`));
    }
  }
  return { checks, effects, after: ruleset.progress(state, job, settings) };
}

/** A roll that only follows a check is no check of its own. */
function countChecks(asks: RollAsk[]): number {
  return asks.filter(({ follows }) => !follows).length;
}

function checksWaiting(project: AwaitingProject): number {
  return countChecks(proposalOf(project).checks.map(({ ask }) => ask));
}

export function needsApproval(env: Env, lead: string, { id, job }: Project): boolean {
  return approvalOf(env, rulesetOf(job.ruleset)) === "every" && !isGranted(env, "trusted", lead, id);
}

/** The actor whose player asked for what waits. */
export function askerOf(lead: string, project: Project): string {
  return memberAt(lead, project, waitingChecks(project)?.results[0]?.who ?? 0);
}

/** Puts the waiting results through, each with the outcome that the GM chose for it. */
export function applyChecks(draft: StartedDraft, waiting: AwaitingProject, outcomes: string[]): void {
  const { report } = draft;
  const { pending } = waiting;
  const kind = kindOfWork(waiting);
  const made: RollAsk[] = [];
  report.viewers = pending.viewers ?? undefined;
  draft.project = resumed(waiting);
  if (kind.changesTarget) catchUp(draft);
  for (const [index, result] of pending.results.entries()) {
    const ask = !draft.ending && askFor(draft.project, result);
    // A changed outcome may have ended the work early.
    if (!ask) break;
    const id = outcomes[index] ?? result.outcome.id;
    if (!ask.outcomes.some((outcome) => outcome.id === id)) refuse("project.noSuchOption", { value: id });
    const [from, to] = [outcomeLabel(ask, result.outcome).label, outcomeLabel(ask, { id }).label];
    const changed = id !== result.outcome.id;
    if (changed) addRuling(report, text("approval.changed", { from, to }));
    else if (!ask.minor) report.lines.push(text("approval.stands", { outcome: to }));
    step(draft, { kind: "roll", ask, outcome: changed ? { id } : result.outcome });
    made.push(ask);
    kind.endIfDone(draft, false);
  }
  kind.onChecksVoided(draft, checksWaiting(waiting) - countChecks(made));
  if (isBlind(pending) || made.length < pending.results.length) rebook(draft, pending, made);
  kind.endIfDone(draft, true);
}

const VOID_TURNS_KEPT = 20;

/** Drops what waits for the GM: the checks, or else the request. A start that is refused ends the project. */
export function dropWaiting(draft: ProjectDraft): void {
  if (!isStartedDraft(draft)) {
    draft.ending = "cancelled";
    return;
  }
  const { project } = draft;
  if (project.phase === "awaiting-approval") {
    freeBookedTime(draft, project.pending);
    kindOfWork(project).onChecksVoided(draft, checksWaiting(project));
    draft.project = {
      ...resumed(project),
      voidTurns: [...(project.voidTurns ?? []), project.turn].slice(-VOID_TURNS_KEPT),
    };
  } else {
    project.requests = [];
    project.asked = {};
    project.daysAsked = undefined;
  }
  reopen(draft, () => false);
}
