import { clamp } from "../../core/numbers";
import { actorOf, type Env } from "../../model/ports/env";
import { isStarted, type Project } from "../../model/records/project";
import type { ShownPrice } from "../../model/records/shown-price";
import type { ProjectDraft } from "../../model/work/project-draft";
import { shareOf } from "../blueprints/ingredients";
import { totalOf } from "../inventory/supply";
import { isStartedDraft } from "./draft";
import { goodsOf } from "./goods";
import { worthOf } from "./read";
import { ingredientShare, step, stepped } from "./step";
import { spendTime } from "./time";

/** A failed roll may still cost its time, which counts against what was granted. */
export function abandon(draft: ProjectDraft): void {
  if (!isStartedDraft(draft)) {
    draft.ending = "cancelled";
    return;
  }
  for (const effect of step(draft, { kind: "cancel" })) {
    if (effect.kind === "time") spendTime(draft, effect.workers, effect.minutes);
  }
}

/** What cancelling now would give back and cost. */
export function cancelPrice(
  env: Env,
  lead: string,
  project: Project,
): Required<Pick<ShownPrice, "receives" | "items" | "pays" | "minutes">> {
  if (!isStarted(project)) return { receives: 0, items: 0, pays: 0, minutes: 0 };
  const { effects } = stepped(project, { kind: "cancel" });
  const total = (kind: "lose" | "return" | "pay"): number =>
    effects.reduce((sum, effect) => sum + (effect.kind === kind ? effect.coins : 0), 0);
  // A start that the GM forced holds less than the rules think, and what is lost goes first.
  const back = clamp(totalOf(project.held) - total("lose"), 0, total("return"));
  const share = ingredientShare(project, back);
  const { taken } = goodsOf(actorOf(env, lead), project.id);
  return {
    receives: worthOf(project, back),
    items: shareOf(taken, share).reduce((sum, { count }) => sum + count, 0),
    pays: worthOf(project, total("pay")),
    minutes: effects.reduce((sum, effect) => sum + (effect.kind === "time" ? effect.minutes : 0), 0),
  };
}
