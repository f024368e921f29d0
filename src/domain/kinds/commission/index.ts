import type { Values } from "../../../core/json";
import { reasonsAgainst, refuse } from "../../../core/refusal";
import { text, type Text } from "../../../core/text";
import type { Env } from "../../../model/ports/env";
import type { OpenProject, Project } from "../../../model/records/project";
import { workOf } from "../../../model/records/work";
import type { WorkKind } from "../../../model/work/kind";
import type { StartedDraft } from "../../../model/work/project-draft";
import { USUAL_WORK } from "../../../model/work/usual";
import type { Delivery } from "../../../rules/contract/recipe";
import { putBackOn, takeOff } from "../../items/equipping";
import { needsRepair } from "../../items/hit-points";
import { faceOf } from "../../items/marks";
import { mustOweNothing } from "../../items/owed";
import { storedTarget } from "../../items/work-on";
import { workerName } from "../../projects/draft";
import { quoteOf } from "../../projects/read";
import { targetItem } from "../../projects/target";
import { placesOf } from "../../settings/places";
import { craftKind } from "../craft";
import { enchantKind } from "../enchant";
import { mustBeEnchantable } from "../enchant/alter";
import { repairKind } from "../repair";
import { deliverRepair } from "../repair/deliver";
import { CommissionInput, proposeCommission } from "./propose";
import { repairedBy } from "./quote";

const isRepair = ({ job }: Project): boolean => job.task === "repair";

/** The kind of work that the artisan does in the customer's place. */
function kindOrdered(project: Project): WorkKind {
  if (isRepair(project)) return repairKind;
  return project.target ? enchantKind : craftKind;
}

function leaveWithArtisan(draft: StartedDraft): void {
  const { context, project, report, ruleset } = draft;
  const item = targetItem(draft);
  const artisan = workerName(draft);
  const due = ruleset.progress(project.state, project.job, project.settings).label;
  report.lines.push(text("commission.accepted", { artisan, due }));
  if (!item || quoteOf(project).quantity < (context.system.facts(item)?.quantity ?? 1)) return;
  takeOff(context, item);
  report.lines.push(text("commission.withArtisan", { artisan, name: faceOf(context, item).name }));
}

/** It is worked out from the item as it is now, which may have changed since it was left. */
function artisansRepair(env: Env, lead: string, project: OpenProject): ReturnType<typeof repairedBy> {
  const item =
    storedTarget(env, lead, project) ?? refuse("project.targetGone", { name: project.target?.name ?? project.name });
  mustOweNothing(env, item);
  if (!needsRepair(env, item)) refuse("commission.nothingToRepair", { name: faceOf(env, item).name });
  return repairedBy(env, lead, item, workOf(project, "commission").ruleset);
}

function mustBeCollectable(env: Env, lead: string, project: OpenProject): void {
  if (isRepair(project)) artisansRepair(env, lead, project);
  else if (project.target) mustBeEnchantable(env, lead, project, storedTarget(env, lead, project));
}

function deliver(draft: StartedDraft, condition: Values, outputs?: Delivery[]): void {
  if (!isRepair(draft.project)) return kindOrdered(draft.project).deliver(draft, condition, outputs);
  const { ruleset, values } = artisansRepair(draft.context, draft.lead, draft.project);
  deliverRepair(draft, ruleset, values);
}

function missingArtisan(env: Env, project: OpenProject): Text[] {
  const { artisan, name } = workOf(project, "commission");
  const isThere = placesOf(env).some(({ artisans }) => artisans.some(({ id }) => id === artisan));
  return isThere ? [] : [text("places.gone.commission", { name: project.name, artisan: name })];
}

/** An artisan makes, enchants or repairs an item, in days that are none of the party's. */
export const commissionKind: WorkKind<typeof CommissionInput.entries> = {
  ...USUAL_WORK,
  input: CommissionInput,
  propose: proposeCommission,
  usesCrew: false,
  changesTarget: true,
  workerName: (_env, _lead, project) => workOf(project, "commission").name,
  itemUuid: (lead, project) => kindOrdered(project).itemUuid(lead, project),
  productCount: (env, lead, project) => kindOrdered(project).productCount(env, lead, project),
  cancelLabel: (project) => text(project.target ? "commission.takeBack" : "project.cancel"),
  isKnownTo: (env, user, project) => kindOrdered(project).isKnownTo(env, user, project),
  disguisedName: (env, lead, project) => kindOrdered(project).disguisedName(env, lead, project),
  obstacles: (env, lead, project) => reasonsAgainst(() => mustBeCollectable(env, lead, project)),
  faults: missingArtisan,
  onStart: leaveWithArtisan,
  catchUp: ({ context, lead, project }) => mustBeCollectable(context, lead, project),
  deliver,
  reward(draft) {
    const { reward } = draft.report;
    return reward && { ...reward, facts: [text("commission.by", { artisan: workerName(draft) }), ...reward.facts] };
  },
  onEnd(context, lead, project) {
    const item = storedTarget(context, lead, project);
    return item ? putBackOn(context, item) : [];
  },
};
