import { flagPath } from "../../core/flags";
import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { actorOf } from "../../model/ports/env";
import type { Delivery } from "../../rules/contract/recipe";
import type { Ruleset } from "../../rules/contract/ruleset";
import { bookkeeping } from "../cards/bookkeeping";
import { emit } from "../cards/post";
import { conditionFrom } from "../items/condition";
import { putBackOn } from "../items/equipping";
import { repairsHitPoints } from "../items/hit-points";
import { markToChange, storedMark } from "../items/marks";
import { recondition } from "../items/recondition";
import { rejoin } from "../items/rejoin";
import { veiled } from "../users/veil";
import { artisansRepair } from "./commission";
import { permit } from "./consent";
import { makerOf, type StartedDraft } from "./draft";
import { goodsOf } from "./goods";
import { deliverFinds } from "./haul";
import { ofProject, projectVeil } from "./known-projects";
import { make } from "./make";
import { mend } from "./mend";
import { quoteOf } from "./read";
import { noteReward } from "./reward";
import { targetItem } from "./target";

function rework(draft: StartedDraft, ruleset: Ruleset, values: Values): void {
  const { context, lead, project, report } = draft;
  const item = targetItem(draft) ?? refuse("project.targetGone", { name: project.name });
  const condition = conditionFrom(context, ruleset, values) ?? refuse("stored.damaged", { what: project.name });
  const { suffix, lines } = condition.summary;
  const [state = text("workshop.blank")] = lines;
  const now = project.job.task === "improve" && suffix ? text("story.now", { suffix }) : state;
  const event = text(project.job.task === "repair" ? "story.repaired" : "story.improved", {
    by: makerOf(draft),
    now,
  });
  const reworked = recondition(context, item, condition, event, { count: quoteOf(draft.project).quantity });
  report.lines.push(now, ...putBackOn(context, reworked));
  const finished = rejoin(context, reworked, project.id);
  noteReward(draft, finished, quoteOf(project).quantity);
  emit(context, "itemFinished", { actor: lead, project: project.id, item: finished.uuid });
}

/** The ship, or whatever was worked on, remembers it. */
function recordOnTarget(draft: StartedDraft): void {
  const { context, lead, project } = draft;
  if (!project.target) return;
  const holder = project.target.actor ?? lead;
  const whole = permit(context, lead, project, holder) ? context.world.actor(holder) : undefined;
  const target = project.target.item ? targetItem(draft) : whole;
  if (!target) return;
  const worked = text("story.workedOn", { name: project.name, by: actorOf(context, lead).name });
  const told = veiled(worked, projectVeil(context, lead, project));
  const event = ofProject(context, lead, project, told, text("secret.step"));
  context.world.set(target, { [flagPath("mark")]: storedMark(markToChange(target, project.target.name), event) });
  draft.report.lines.push(bookkeeping(text("project.recorded", { name: project.target.name })));
}

export function deliver(draft: StartedDraft, condition: Values, outputs?: Delivery[]): void {
  draft.report.reward = undefined;
  const { context, lead, project } = draft;
  if (project.gathering) return deliverFinds(draft, outputs ?? []);
  if (project.job.task !== "craft") {
    const { ruleset, values } = project.commission
      ? artisansRepair(draft)
      : { ruleset: draft.ruleset, values: condition };
    return project.job.task === "repair" && repairsHitPoints(ruleset)
      ? mend(draft, values)
      : rework(draft, ruleset, values);
  }
  make(draft, condition, outputs);
  // An item that is enchanted has that in its story already.
  if (!goodsOf(actorOf(context, lead), project.id).enchanting?.onto) recordOnTarget(draft);
}
