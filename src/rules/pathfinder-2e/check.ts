import { clamp } from "../../core/numbers";
import { text } from "../../core/text";
import type { Rolled } from "../contract/rolled";
import type { Outcome, RollAsk } from "../contract/ruleset";
import { checkOdds, naturalOf, totalsIn } from "../kit/dice";

/** Worst first. */
const DEGREES = [
  { id: "critical-failure", tone: "awful" },
  { id: "failure", tone: "bad" },
  { id: "success", tone: "good" },
  { id: "critical-success", tone: "great" },
] as const;

const STEP_FOR_NATURAL: Record<number, number> = { 1: -1, 20: 1 };

export const OUTCOMES: RollAsk["outcomes"] = DEGREES.toReversed().map(({ id, tone }) => ({
  id,
  tone,
  label: text(`pathfinder-2e.outcome.${id}`),
}));

/** Rule 7. */
function degreeOf(total: number, natural: number, dc: number): Outcome {
  const byTotal = [dc - 9, dc, dc + 10].filter((least) => total >= least).length;
  const degree = clamp(byTotal + (STEP_FOR_NATURAL[natural] ?? 0), 0, DEGREES.length - 1);
  return { id: DEGREES[degree]?.id ?? "failure" };
}

const hasDie = (formula: string): boolean => formula.includes("d");

/** A total that was typed in tells the die's face too, as all else in the formula is a flat number. */
export function judgeCheck({ formula, against }: RollAsk, rolled: Rolled): Outcome {
  if (!hasDie(formula)) return degreeOf(rolled.total, 0, against);
  const lowest = Math.min(...totalsIn(formula));
  return degreeOf(rolled.total, naturalOf(rolled) ?? rolled.total - lowest + 1, against);
}

export function oddsOfCheck({ formula, against }: RollAsk): [Outcome, number][] | undefined {
  return checkOdds(formula, (total, natural) => degreeOf(total, hasDie(formula) ? natural : 0, against));
}

/** Rule 12. */
export function judgeDamage(total: number, hardness: number): Outcome {
  return total > hardness ? { id: "damaged", value: total - hardness } : { id: "unharmed" };
}

/** The circumstance bonus that Aid gives. */
export function bonusOfAid(outcome: string, rank: number): number {
  const bonuses: Record<string, number> = { "critical-success": Math.max(2, rank), success: 1, "critical-failure": -1 };
  return bonuses[outcome] ?? 0;
}
