import { text } from "../../../core/text";
import { actorOf, type Env } from "../../../model/ports/env";
import type { Project } from "../../../model/records/project";
import { allProjects } from "../../../model/records/project-list";
import { Work, workOf } from "../../../model/records/work";
import type { StartedDraft } from "../../../model/work/project-draft";
import type { Ask } from "../../../rules/contract/ruleset";
import { today } from "../../places/days";
import { heldOf } from "../../places/finds";
import { locate, type Located } from "../../places/sources";
import { nextUse, spendUse, usesLeft } from "../../places/uses";
import { isFollowUp } from "../../projects/asks";
import { conclude, isStartedDraft, newDraft, openAsks } from "../../projects/draft";
import { goodsOf } from "../../projects/goods";
import { step } from "../../projects/step";
import { firstFreeDay, minutesFree, waitUntil } from "../../projects/time";

// What ties a gathering project to its source: where the party is, the uses that are left, and when to stop.

export function locatedOf(env: Env, project: Project): Located | undefined {
  return locate(env, workOf(project, "gather").source);
}

/** Ends the harvest of a creature that is gone, or has been harvested. Says whether it did. */
function endIfImpossible(draft: StartedDraft): boolean {
  const { context, project, report } = draft;
  if (!workOf(project, "gather").source.includes("Actor.") || !isBetweenAttempts(draft)) return false;
  const located = locatedOf(context, project);
  if (located && usesLeft(context, located.source)) return false;
  report.lines.push(text("gather.impossible"));
  step(draft, { kind: "cancel" });
  return true;
}

function endRivalHarvests({ context, lead, project }: StartedDraft): void {
  const isRival = (work: Work): boolean => work.kind === "gather" && work.source === workOf(project, "gather").source;
  for (const other of allProjects(context)) {
    if (other.lead === lead || !isRival(other.project.work)) continue;
    const rival = newDraft(context, other.lead, other.project);
    context.permitted.add(other.lead);
    if (isStartedDraft(rival) && endIfImpossible(rival)) conclude(rival, "amended");
  }
}

/** An attempt spends its use as it is rolled, even when the result then waits for the GM. */
export function useSource(draft: StartedDraft, ask: Ask, day: number): void {
  const { context, project } = draft;
  const located = isFollowUp(ask) ? undefined : locatedOf(context, project);
  if (!located || located.source.uses === null) return;
  spendUse(context, located.source.id, project.id, day);
  if (located.creature) endRivalHarvests(draft);
}

/** In a queue, skips ahead to the day on which the source has a use again, if the granted time reaches that far. */
export function waitForUse(draft: StartedDraft): void {
  const { context, project } = draft;
  const located = locatedOf(context, project);
  const day = located && firstFreeDay(draft, openAsks(draft)[0]?.workers ?? []);
  if (!located || day === undefined || usesLeft(context, located.source, day)) return;
  const next = nextUse(context, located.source, day);
  const isThisGrant = next !== undefined && next < today(context);
  if (isThisGrant) waitUntil(draft, next);
  // With no use to wait for, the rest of the time is of no use either.
  else if (workOf(project, "gather").until.kind === "time" && project.tally.checks) step(draft, { kind: "cancel" });
}

function isBetweenAttempts(draft: StartedDraft): boolean {
  const [ask] = openAsks(draft);
  return ask !== undefined && !isFollowUp(ask);
}

function endIfEnough(draft: StartedDraft): void {
  const { context, lead, project } = draft;
  const { until } = workOf(project, "gather");
  if (until.kind !== "enough" || !isBetweenAttempts(draft)) return;
  const { finds = [], outputs = [] } = goodsOf(actorOf(context, lead), project.id);
  const row = finds.findIndex(({ id }) => id === until.find);
  const [find, copy] = [finds[row], outputs[row]?.[0]];
  const sought = copy
    ? { entry: context.world.prepare(copy) }
    : { material: find?.kind === "materials" ? find.material : null };
  if (heldOf(context, lead, sought) < until.count) return;
  draft.report.lines.push(text("gather.enough"));
  step(draft, { kind: "cancel" });
}

/** One that has had no time at all goes on waiting for some. */
function endIfOutOfTime(draft: StartedDraft): void {
  const { project } = draft;
  const [ask] = openAsks(draft);
  if (workOf(project, "gather").until.kind !== "time" || !ask || !project.tally.checks || !isBetweenAttempts(draft))
    return;
  if (project.banked + minutesFree(draft, ask.workers) < Math.max(1, ask.minutes)) step(draft, { kind: "cancel" });
}

export function endGatheringIfDone(draft: StartedDraft, isTimeCounted: boolean): void {
  endIfImpossible(draft);
  endIfEnough(draft);
  if (isTimeCounted) endIfOutOfTime(draft);
}
