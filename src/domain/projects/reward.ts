import { text, type Value } from "../../core/text";
import type { ItemData } from "../../model/ports/world";
import type { Card } from "../../model/records/card";
import { isStarted } from "../../model/records/project";
import type { ProjectDraft, StartedDraft } from "../../model/work/project-draft";
import { counting } from "../cards/post";
import { totalOf } from "../inventory/supply";
import { readCondition, type Condition } from "../items/condition";
import { faceOf, markOf } from "../items/marks";
import { worthOf } from "./read";

/** The whole project's time, cost and rolls, leaving out any that came to nothing. */
export function totalsOf({ project, report }: ProjectDraft): Value[] {
  const { minutes, lost, paid, checks } = project.tally;
  const spent = (isStarted(project) ? totalOf(project.held) : 0) + lost + paid;
  return [
    ...(minutes ? [{ minutes, day: report.day }] : []),
    ...(spent ? [{ money: worthOf(project, spent) }] : []),
    ...(checks ? [text("card.rollCount", { count: checks })] : []),
  ];
}

/** Whether the condition leaves the item worse than a plain one. */
function isFlawed({ rules, summary: { modifiers, badges } }: Condition): boolean {
  const grades = rules.grades?.filter(({ id }) => modifiers.grades?.includes(id)) ?? [];
  const isWeaker = grades.some(({ attack = 0, damage = 0, armour = 0 }) => attack + damage + armour < 0);
  return isWeaker || modifiers.price < 1 || badges.length > 0;
}

function qualityOf({ context }: StartedDraft, item: ItemData): Card["quality"] {
  const condition = readCondition(context, item);
  if (!condition?.summary.suffix) return undefined;
  return { label: condition.summary.suffix, tone: isFlawed(condition) ? "bad" : "great" };
}

/** Notes the first thing that a delivery gives, for the card to show. */
export function noteReward(draft: StartedDraft, item: ItemData, count: number): void {
  const { context, project, report } = draft;
  const { name, img } = faceOf(context, item);
  // The quality has a line of its own.
  const plainName = name.replace(` (${markOf(item).label})`, "");
  report.reward ??= {
    title: text(`card.reward.${project.job.task}`, { name: counting(count, plainName) }),
    img,
    link: item.uuid,
    quality: qualityOf(draft, item),
    facts: totalsOf(draft),
  };
}
