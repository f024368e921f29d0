import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { clamp, roundDown } from "../../rules/numbers";
import { actorOf, type Env } from "../env";
import { totalOf } from "../goods/supply";
import { command } from "../orders/context";
import { Agreed, mustKeepTerms, type Terms } from "../orders/terms";
import { rulesetOf } from "../settings/options";
import { goodsOf } from "./goods";
import { worthOf } from "./lookup";
import type { Project } from "./project";
import { mustBeIdle } from "./revise";
import { conclude, sit, type Sitting } from "./sitting";
import { ingredientShare, step } from "./step";
import { spendTime } from "./time";

/** A failed roll may still cost its time, which counts against what was granted. */
export function abandon(sitting: Sitting): void {
  if (sitting.project.state === null) sitting.project.status = "cancelled";
  else
    for (const effect of step(sitting, { kind: "cancel" }))
      if (effect.kind === "time") spendTime(sitting, effect.workers, effect.minutes);
}

/** What cancelling now would give back and cost. */
export function cancelTerms(
  env: Env,
  lead: string,
  project: Project,
): Required<Pick<Terms, "receives" | "items" | "pays" | "minutes">> {
  const { state, job, settings } = project;
  const effects = state === null ? [] : rulesetOf(job.ruleset).step(state, { kind: "cancel" }, job, settings).effects;
  const total = (kind: "lose" | "return" | "pay"): number =>
    effects.reduce((sum, effect) => sum + (effect.kind === kind ? effect.coins : 0), 0);
  // A start that the GM forced holds less than the rules think, and what is lost goes first.
  const back = clamp(totalOf(project.held) - total("lose"), 0, total("return"));
  const share = ingredientShare(project, back);
  const { taken } = goodsOf(actorOf(env, lead), project.id);
  return {
    receives: worthOf(project, back),
    items: taken.reduce((sum, { count }) => sum + roundDown(count * share), 0),
    pays: worthOf(project, total("pay")),
    minutes: effects.reduce((sum, effect) => sum + (effect.kind === "time" ? effect.minutes : 0), 0),
  };
}

export const cancel = command("owner", v.object({ project: Id, agreed: Agreed }), (context, lead, input) => {
  const sitting = sit(context, lead, input.project);
  mustBeIdle(sitting);
  mustKeepTerms(input.agreed, cancelTerms(context, lead, sitting.project));
  abandon(sitting);
  return conclude(sitting, "project.title.amended");
});
