import { flagPath } from "../../core/flags";
import type { Values } from "../../core/json";
import { clamp } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { emit } from "../cards/post";
import { faceOf, markToChange, storedMark } from "../items/marks";
import { makerOf, type StartedDraft } from "./draft";
import { targetItem } from "./target";

/** Changes the game system's own Hit Points, from what they are now: the item may have been hit since the start. */
export function mend(draft: StartedDraft, { hitPointChange }: Values): void {
  const { context, lead, project, report } = draft;
  const hitPoints = context.system.products?.hitPoints;
  const item = targetItem(draft);
  const now = item && hitPoints?.of(item);
  if (!item || !hitPoints || !now) refuse("project.targetGone", { name: project.name });
  const { name } = faceOf(context, item);
  if (!now.value) refuse("product.destroyed", { name });
  const left = { value: clamp(now.value + Number(hitPointChange ?? 0), 0, now.max), max: now.max };
  const state = text("product.hitPointsNow", { name, ...left });
  const event = text("story.repaired", { by: makerOf(draft), now: state });
  context.world.set(item, {
    [hitPoints.path]: left.value,
    [flagPath("mark")]: storedMark(markToChange(item, name), event),
  });
  report.lines.push(state);
  if (left.value > now.value) emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
}
