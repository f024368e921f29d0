import { same } from "../../../core/json";
import { refuse } from "../../../core/refusal";
import { text, type Text } from "../../../core/text";
import { itemUuid } from "../../../core/uuids";
import type { Env } from "../../../model/ports/env";
import type { OpenProject, Project } from "../../../model/records/project";
import type { WorkKind } from "../../../model/work/kind";
import type { ProjectDraft } from "../../../model/work/project-draft";
import { conditionOf } from "../../items/condition";
import { repairsHitPoints } from "../../items/hit-points";
import { checkFirst, mustOweNothing } from "../../items/owed";
import { storedTarget } from "../../items/work-on";
import { mustRevise } from "../../projects/revise";
import { targetItem } from "../../projects/target";
import { WORK_ON_ITEM } from "../craft/propose";
import { deliverRepair } from "./deliver";

function disguisedName(env: Env, lead: string, project: Project): string | undefined {
  const item = storedTarget(env, lead, project);
  if (!item) return project.unidentified ? project.name : undefined;
  const disguise = env.system.facts(item)?.disguise;
  return disguise && env.world.say(text(`project.named.${project.job.task}`, { name: disguise.name }));
}

function obstacles(env: Env, lead: string, project: OpenProject): Text[] {
  if (!project.target) return [];
  const item = storedTarget(env, lead, project);
  return [(item ? checkFirst(env, item) : text("project.targetGone", { name: project.target.name })) ?? []].flat();
}

/** The item may have been damaged again. */
function followTarget(draft: ProjectDraft): void {
  const { context, project } = draft;
  if (!project.target) return;
  const item = targetItem(draft) ?? refuse("project.targetGone", { name: project.target.name });
  mustOweNothing(context, item);
  if (repairsHitPoints(draft.ruleset)) return;
  const { ruleset, values } = conditionOf(context, item, draft.ruleset);
  if (ruleset !== draft.ruleset) refuse("project.targetGone", { name: project.target.name });
  if (!same(values, project.target.condition)) mustRevise(draft, { condition: values });
}

/** Repairs or improves an item that someone carries. */
export const repairKind: WorkKind = {
  ...WORK_ON_ITEM,
  changesTarget: true,
  itemUuid: (lead, { target }) => (target?.item ? itemUuid(target.actor ?? lead, target.item) : undefined),
  disguisedName,
  obstacles,
  catchUp: followTarget,
  deliver: (draft, condition) => deliverRepair(draft, draft.ruleset, condition),
};
