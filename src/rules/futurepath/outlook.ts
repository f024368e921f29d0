import type { Outlook } from "../contract/ruleset";
import { passesNeeded, type Calculation } from "./calculation";
import type { State } from "./state";
import { reworkOf } from "./time";

/** Enough rounds to show that divided work is past forecasting. */
const MAX_ROUNDS = 2000;

/** How many sizes of rework the whole crew could come to share. */
function roundsOf(state: State, { schedule, size }: Calculation): number {
  const parts = new Map([["", state.part]]);
  for (const part of parts.values()) {
    for (let failed = 1; failed < size && parts.size < MAX_ROUNDS; failed++) {
      const next = (part * failed) / size;
      if (reworkOf(schedule, next, size).size > 1) parts.set(next.toPrecision(10), next);
    }
  }
  return parts.size;
}

export function outlook(state: State, calculation: Calculation): Outlook {
  const { size } = state;
  const odds = [...new Set(calculation.formulas)].map((formula) => calculation.odds(formula) ?? []);
  const outcomes = Math.max(...odds.map(({ length }) => length));
  if (state.help === "divide") {
    const stalls = !odds[0]?.some(([{ id }]) => id === "success");
    return {
      checks: size,
      stalls,
      moves: (roundsOf(state, calculation) * outcomes * calculation.size * (calculation.size + 1)) / 2,
    };
  }
  // A team's states are the ways to choose its best margins.
  let states = 1;
  for (let kept = passesNeeded(size, calculation.settings); kept; kept--) states *= (outcomes - 2 + kept) / kept;
  return { checks: size, moves: states * size * outcomes };
}

/** What is held and owed is left out: losses are counted as they happen, and only cancelling looks at it again. */
export function mergeKey({
  phase,
  pending,
  margins,
  verdict,
  rerolls,
  daysSaved,
  worked,
  failed,
  part,
  rework,
  size,
}: State): string {
  return `${phase} ${pending.length}/${size} ${margins.join()} ${verdict} ${rerolls} ${daysSaved} ${worked} ${failed} ${rework && Math.round(part * 1e13)}`;
}
