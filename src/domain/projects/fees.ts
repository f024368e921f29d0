import { largestBelow, toCoins } from "../../core/numbers";
import type { StartedProject } from "../../model/records/project";
import type { Ask } from "../../rules/contract/ruleset";
import { quoteOf } from "./read";
import { rulesetOf } from "../settings/options";

// Work that goes on by itself pays only the wages and fees that its project showed. All sums are in the job's coins.

export function feesOfLabour({ job, settings, state }: StartedProject, ask: Ask, minutes: number): number {
  const { effects } = rulesetOf(job.ruleset).step(state, { kind: "labour", ask, minutes }, job, settings);
  return effects.reduce((total, effect) => total + (effect.kind === "pay" ? effect.coins : 0), 0);
}

/** What the queue may still pay. */
export function feesLeft(project: StartedProject): number {
  const quoted = toCoins(quoteOf(project).fees, Number(project.job.coin));
  return Math.max(0, Math.max(quoted, project.feesAgreed ?? 0) - project.tally.paid);
}

/** How much of the labour the agreed fees cover. */
export function minutesCovered(project: StartedProject, ask: Ask): number {
  const left = feesLeft(project);
  if (feesOfLabour(project, ask, ask.minutes) <= left) return ask.minutes;
  return largestBelow(ask.minutes, (minutes) => feesOfLabour(project, ask, minutes) <= left);
}
