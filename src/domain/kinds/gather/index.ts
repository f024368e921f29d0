import { text, type Text } from "../../../core/text";
import { actorOf, type Env } from "../../../model/ports/env";
import type { OpenProject, Project } from "../../../model/records/project";
import { workOf } from "../../../model/records/work";
import type { WorkKind } from "../../../model/work/kind";
import { USUAL_WORK } from "../../../model/work/usual";
import type { FindRow } from "../../../rules/contract/ruleset";
import { hasSecrets } from "../../places/finds";
import { sourceObstacles } from "../../places/sources";
import { returnUses } from "../../places/uses";
import { goodsOf } from "../../projects/goods";
import { findPlace, knowsPlace } from "../../settings/places";
import type { Viewer } from "../../users/secret";
import { endGatheringIfDone, locatedOf, useSource, waitForUse } from "./attempts";
import { deliverFinds, rewardForHaul } from "./haul";
import { proposeGathering } from "./propose";
import { GatherInput } from "./quote";

function goal(env: Env, lead: string, project: OpenProject): Text | undefined {
  const { until } = workOf(project, "gather");
  if (until.kind !== "enough") return until.kind === "time" ? text("gather.goal.time") : undefined;
  const { finds = [] } = goodsOf(actorOf(env, lead), project.id);
  const row = finds.findIndex(({ id }) => id === until.find);
  const name = (project.job.finds as FindRow[])[row]?.label ?? "";
  return finds[row]?.kind === "item"
    ? text("gather.goal.items", { count: until.count, name })
    : text("gather.goal.worth", { worth: { money: until.count }, name });
}

function isKnownTo(env: Env, user: Viewer, project: Project): boolean {
  const { unknownPlace } = workOf(project, "gather");
  if (!unknownPlace) return true;
  const place = findPlace(env, unknownPlace);
  return place !== undefined && knowsPlace(env, user, place);
}

function obstacles(env: Env, _lead: string, project: OpenProject, day?: number): Text[] {
  const located = locatedOf(env, project);
  return located ? sourceObstacles(env, located, day) : [text("gather.sourceGone", { name: project.name })];
}

/** Gathering costs only time, so something must limit it: the source's uses, the GM's approval, or else downtime. */
function needsDowntime(env: Env, project: Project): boolean {
  const { until, leave } = workOf(project, "gather");
  return until.kind === "time" || (!leave && locatedOf(env, project)?.source.uses === null);
}

/** An attempt may spend a use, or make a find known. */
function changesWorld(env: Env, project: Project): boolean {
  const located = locatedOf(env, project);
  return located !== undefined && (located.source.uses !== null || hasSecrets(env, located));
}

/** Draws finds from a place's source, or from a creature. */
export const gatherKind: WorkKind<typeof GatherInput.entries> = {
  ...USUAL_WORK,
  input: GatherInput,
  propose: proposeGathering,
  hasCost: false,
  goal,
  cancelLabel: () => text("gather.stop"),
  isKnownTo,
  hidesOdds: (project) => workOf(project, "gather").secret,
  obstacles,
  needsDowntime,
  changesWorld,
  waitInQueue: waitForUse,
  beforeAnswer: useSource,
  onChecksVoided: ({ context, project }, count) =>
    returnUses(context, workOf(project, "gather").source, project.id, count),
  endIfDone: endGatheringIfDone,
  deliver: (draft, _condition, outputs = []) => deliverFinds(draft, outputs),
  reward: rewardForHaul,
};
