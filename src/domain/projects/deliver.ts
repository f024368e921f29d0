import { flagPath } from "../../core/flags";
import type { Values } from "../../core/json";
import { fromCoins } from "../../core/numbers";
import { withValues } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { actorOf, ownedItem } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { emit } from "../cards/post";
import { holderFor } from "../inventory/stash";
import { totalOf } from "../inventory/supply";
import { believedField } from "../items/belief";
import { conditionFrom } from "../items/condition";
import { faceOf, markOf, markToChange, storedMark } from "../items/marks";
import { pricedToShow } from "../items/plain";
import { recondition, setCondition } from "../items/recondition";
import { rejoin } from "../items/stacking";
import { workOn } from "../items/work-on";
import { veiled } from "../users/veil";
import { permit } from "./consent";
import type { ProjectDraft, StartedDraft } from "./draft";
import { goodsOf, renumbered } from "./goods";
import { ofProject, projectVeil } from "./known-projects";
import { quoteOf } from "./read";

/** The item being repaired or improved, while it is still there and still lent. */
export function targetItem({ context, lead, project }: ProjectDraft): ItemData | undefined {
  const { actor, item } = project.target ?? {};
  return item && permit(context, lead, project, actor ?? lead) ? ownedItem(context, actor ?? lead, item) : undefined;
}

function make(draft: StartedDraft, values: Values): void {
  const { context, lead, project, ruleset, report } = draft;
  const { world, system } = context;
  const { product, recipe } = goodsOf(actorOf(context, lead), project.id);
  const [first] = product;
  if (!first) return;
  const holder = holderFor(context, lead, project.toStash);
  const maker = actorOf(context, lead).name;
  const count = quoteOf(draft.project).quantity * recipe.yield;
  const materials = project.held.filter(({ material }) => material);
  const spent = fromCoins(totalOf(materials), Number(project.job.coin)) / count;
  const condition = conditionFrom(context, ruleset, values);
  const stacks = system.stacks(first);
  const price = project.given.price ? Number((Number(project.job.price) / recipe.yield).toFixed(8)) : 0;
  const priced = price ? pricedToShow(context, first, price) : {};
  for (let copy = 0; copy < (stacks ? 1 : count); copy++) {
    for (const [index, source] of renumbered(context, product).entries()) {
      // The contents share the pack's quality and price, but the materials that went in are counted on the pack alone.
      const mark = { ...markOf({ source }), maker, spent: index ? 0 : spent };
      const quantity = stacks && !index ? { [system.quantityPath()]: count } : {};
      const flags = { [flagPath("mark")]: storedMark(mark, text("story.made", { maker })) };
      const item = world.create(holder, withValues(source, { ...(!index && priced), ...quantity, ...flags }));
      world.set(item, believedField(context, item));
      const made = condition ? setCondition(context, item, condition) : item;
      if (index) continue;
      emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
      const { name } = faceOf(context, made);
      if (!copy) report.lines.push(text("project.delivered", { count, name, holder: actorOf(context, holder).name }));
    }
  }
}

function rework(draft: StartedDraft, values: Values): void {
  const { context, lead, project, ruleset, report } = draft;
  const item = targetItem(draft) ?? refuse("project.targetGone", { name: project.name });
  const condition = conditionFrom(context, ruleset, values) ?? refuse("stored.damaged", { what: project.name });
  const { suffix, lines } = condition.summary;
  const now =
    (project.job.task === "improve" && suffix ? text("story.now", { suffix }) : lines[0]) ?? text("workshop.blank");
  const event = text(project.job.task === "repair" ? "story.repaired" : "story.improved", {
    by: actorOf(context, lead).name,
    now,
  });
  const reworked = recondition(context, item, condition, event, { count: quoteOf(draft.project).quantity });
  // Another project on these units would lose its target.
  const isAwaited = workOn(context, reworked).some(({ id }) => id !== project.id);
  const { uuid } = isAwaited ? reworked : rejoin(context, reworked);
  report.lines.push(now);
  emit(context, "itemFinished", { actor: lead, project: project.id, item: uuid });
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
  draft.report.lines.push(text("project.recorded", { name: project.target.name }));
}

export function deliver(draft: StartedDraft, condition: Values): void {
  if (draft.project.job.task !== "craft") return rework(draft, condition);
  make(draft, condition);
  recordOnTarget(draft);
}
