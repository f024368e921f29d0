import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { Project } from "../../model/records/project";
import { allProjects } from "../../model/records/project-list";
import type { Ask } from "../../rules/contract/ruleset";
import { today } from "../places/days";
import { hasSecrets, heldOf } from "../places/finds";
import { locate, sourceObstacles, type Located } from "../places/sources";
import { nextUse, returnUses, spendUse, usesLeft } from "../places/uses";
import { isFollowUp, type WorkOptions } from "./asks";
import { conclude, isStartedDraft, newDraft, openAsks, type ProjectDraft, type StartedDraft } from "./draft";
import { goodsOf } from "./goods";
import { step } from "./step";
import { firstFreeDay, minutesFree, waitUntil } from "./time";

// What ties a gathering project to its source: where the party is, the uses that are left, and when to stop.

function locatedOf(env: Env, { gathering }: Project): Located | undefined {
  return gathering && locate(env, gathering.source);
}

/** Goods from time alone must be limited by something: the source's uses, the GM's leave, or else granted time. */
export function needsGrantedTime(env: Env, project: Project): boolean {
  const { gathering } = project;
  if (!gathering) return false;
  return gathering.until.kind === "time" || (!gathering.leave && locatedOf(env, project)?.source.uses === null);
}

/** Whether an attempt may write what only a GM can: a use spent, or a find that has become known. */
export function gathersFromWorld(env: Env, project: Project): boolean {
  const located = locatedOf(env, project);
  return located !== undefined && (located.source.uses !== null || hasSecrets(env, located));
}

/** Why no attempt can be made on this day. Nothing, for a project that does not gather. */
export function gatheringObstacles(env: Env, project: Project, day?: number): Text[] {
  if (!project.gathering) return [];
  const located = locatedOf(env, project);
  return located ? sourceObstacles(env, located, day) : [text("gather.sourceGone", { name: project.name })];
}

/** A queue works through the days that have just passed. Anyone else works today. */
export function attemptDay(draft: StartedDraft, { workers }: Ask, { queued }: WorkOptions): number {
  return (queued ? firstFreeDay(draft, workers) : undefined) ?? today(draft.context);
}

/** Ends the harvest of a creature that is gone, or has been harvested. Says whether it did. */
export function endIfImpossible(draft: StartedDraft): boolean {
  const { context, project, report } = draft;
  if (!project.gathering?.source.includes("Actor.") || !isBetweenAttempts(draft)) return false;
  const located = locatedOf(context, project);
  if (located && usesLeft(context, located.source)) return false;
  report.lines.push(text("gather.impossible"));
  step(draft, { kind: "cancel" });
  return true;
}

function endRivalHarvests({ context, lead, project }: StartedDraft): void {
  for (const other of allProjects(context)) {
    if (other.lead === lead || other.project.gathering?.source !== project.gathering?.source) continue;
    const rival = newDraft(context, other.lead, other.project);
    context.permitted.add(other.lead);
    if (isStartedDraft(rival) && endIfImpossible(rival)) conclude(rival, "amended");
  }
}

/** An attempt spends its use as it is rolled, even when the result then waits for the GM. */
export function useSource(draft: StartedDraft, ask: Ask, options: WorkOptions): void {
  const { context, project } = draft;
  const located = isFollowUp(ask) ? undefined : locatedOf(context, project);
  if (!located || located.source.uses === null) return;
  spendUse(context, located.source.id, project.id, attemptDay(draft, ask, options));
  if (located.creature) endRivalHarvests(draft);
}

/** For rolls that the GM has voided. */
export function returnUsesOf({ context, project }: ProjectDraft, count: number): void {
  if (project.gathering) returnUses(context, project.gathering.source, project.id, count);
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
  else if (project.gathering?.until.kind === "time" && project.tally.checks) step(draft, { kind: "cancel" });
}

function isBetweenAttempts(draft: StartedDraft): boolean {
  const [ask] = openAsks(draft);
  return ask !== undefined && !isFollowUp(ask);
}

export function endIfEnough(draft: StartedDraft): void {
  const { context, lead, project } = draft;
  const until = project.gathering?.until;
  if (until?.kind !== "enough" || !isBetweenAttempts(draft)) return;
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
  if (project.gathering?.until.kind !== "time" || !ask || !project.tally.checks || !isBetweenAttempts(draft)) return;
  if (project.banked + minutesFree(draft, ask.workers) < Math.max(1, ask.minutes)) step(draft, { kind: "cancel" });
}

export function endGatheringIfDone(draft: StartedDraft): void {
  endIfImpossible(draft);
  endIfEnough(draft);
  endIfOutOfTime(draft);
}
