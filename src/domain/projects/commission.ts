import { reasonsAgainst, refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { ownedItem, type Env } from "../../model/ports/env";
import type { OpenProject } from "../../model/records/project";
import { takeOff } from "../items/equipping";
import { needsRepair } from "../items/hit-points";
import { faceOf } from "../items/marks";
import { mustOweNothing } from "../items/owed";
import { repairedBy } from "../jobs/commission";
import { makerOf, type ProjectDraft, type StartedDraft } from "./draft";
import { quoteOf } from "./read";
import { targetItem } from "./target";

export function leaveWithArtisan(draft: StartedDraft): void {
  const { context, project, report, ruleset } = draft;
  const item = targetItem(draft);
  const artisan = makerOf(draft);
  const due = ruleset.progress(project.state, project.job, project.settings).label;
  report.lines.push(text("commission.accepted", { artisan, due }));
  if (!item || quoteOf(project).quantity < (context.system.facts(item)?.quantity ?? 1)) return;
  takeOff(context, item);
  report.lines.push(text("commission.withArtisan", { artisan, name: faceOf(context, item).name }));
}

function repairOf(env: Env, lead: string, { target, commission, name }: OpenProject): ReturnType<typeof repairedBy> {
  const item = ownedItem(env, lead, target?.item ?? "") ?? refuse("project.targetGone", { name: target?.name ?? name });
  mustOweNothing(env, item);
  if (!needsRepair(env, item)) refuse("commission.nothingToRepair", { name: faceOf(env, item).name });
  return repairedBy(env, lead, item, commission?.ruleset ?? "");
}

/** It is worked out from the item as it is now, which may have changed since it was left. */
export function artisansRepair({ context, lead, project }: ProjectDraft): ReturnType<typeof repairedBy> {
  return repairOf(context, lead, project);
}

export function mustBeCollectable(env: Env, lead: string, project: OpenProject): void {
  if (project.job.task === "repair") repairOf(env, lead, project);
}

export function collectionProblem(env: Env, lead: string, project: OpenProject): Text | undefined {
  const sentences = reasonsAgainst(() => mustBeCollectable(env, lead, project));
  return sentences.length ? text("plain", { text: { sentences } }) : undefined;
}
