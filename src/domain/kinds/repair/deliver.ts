import { flagPath } from "../../../core/flags";
import type { Values } from "../../../core/json";
import { clamp } from "../../../core/numbers";
import { refuse } from "../../../core/refusal";
import { text } from "../../../core/text";
import type { StartedDraft } from "../../../model/work/project-draft";
import type { Ruleset } from "../../../rules/contract/ruleset";
import { emit } from "../../cards/post";
import { conditionFrom } from "../../items/condition";
import { putBackOn } from "../../items/equipping";
import { repairsHitPoints } from "../../items/hit-points";
import { faceOf, markToChange, storedMark } from "../../items/marks";
import { recondition } from "../../items/recondition";
import { rejoin } from "../../items/rejoin";
import { workerName } from "../../projects/draft";
import { quoteOf } from "../../projects/read";
import { noteReward } from "../../projects/reward";
import { targetItem } from "../../projects/target";

function rework(draft: StartedDraft, ruleset: Ruleset, values: Values): void {
  const { context, lead, project, report } = draft;
  const item = targetItem(draft) ?? refuse("project.targetGone", { name: project.name });
  const condition = conditionFrom(context, ruleset, values) ?? refuse("stored.damaged", { what: project.name });
  const { suffix, lines } = condition.summary;
  const [state = text("workshop.blank")] = lines;
  const now = project.job.task === "improve" && suffix ? text("story.now", { suffix }) : state;
  const event = text(project.job.task === "repair" ? "story.repaired" : "story.improved", {
    by: workerName(draft),
    now,
  });
  const reworked = recondition(context, item, condition, event, { count: quoteOf(draft.project).quantity });
  report.lines.push(now, ...putBackOn(context, reworked));
  const finished = rejoin(context, reworked, project.id);
  noteReward(draft, finished, quoteOf(project).quantity);
  emit(context, "itemFinished", { actor: lead, project: project.id, item: finished.uuid });
}

/** Changes the game system's own Hit Points, from what they are now: the item may have been hit since the start. */
function restoreHitPoints(draft: StartedDraft, { hitPointChange }: Values): void {
  const { context, lead, project, report } = draft;
  const hitPoints = context.system.products?.hitPoints;
  const item = targetItem(draft);
  const now = item && hitPoints?.of(item);
  if (!item || !hitPoints || !now) refuse("project.targetGone", { name: project.name });
  const { name } = faceOf(context, item);
  if (!now.value) refuse("product.destroyed", { name });
  const left = { value: clamp(now.value + Number(hitPointChange ?? 0), 0, now.max), max: now.max };
  const state = text("product.hitPointsNow", { name, ...left });
  const event = text("story.repaired", { by: workerName(draft), now: state });
  context.world.set(item, {
    [hitPoints.path]: left.value,
    [flagPath("mark")]: storedMark(markToChange(item, name), event),
  });
  report.lines.push(state);
  if (left.value > now.value) emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
}

/** Gives the target the condition, or the Hit Points, that a ruleset's work has come to. */
export function deliverRepair(draft: StartedDraft, ruleset: Ruleset, values: Values): void {
  if (draft.project.job.task === "repair" && repairsHitPoints(ruleset)) restoreHitPoints(draft, values);
  else rework(draft, ruleset, values);
}
