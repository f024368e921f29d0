import { range, roundDown, roundUp } from "../../core/numbers";
import { isLike } from "../contract/values";
import type { Calculation } from "./calculation";
import { savingsOf } from "./check";
import { HELP, type Help } from "./tables";
import { crewTime, reworkOf, spareDays } from "./time";

const PHASES = ["roll", "choice", "labour", "supply", "over"] as const;
/** Best first. While a team or a reroll is awaited, it is what the rolls so far would come to. */
export const VERDICTS = ["success", "failure", "fumble"] as const;

export type State = {
  phase: (typeof PHASES)[number];
  /** Settled by the first roll: a later change of crew does not change the way of working. */
  help: Help;
  /** Coins of materials: as billed at the start, held now, and lost by failed shares but not yet replaced. */
  bill: number;
  held: number;
  owed: number;
  /** For a repair: the scars that the bill paid for. The item may gain more meanwhile. */
  scars: number;
  begun: boolean;
  /** How many roll in this round, and who has yet to. */
  size: number;
  pending: number[];
  /** The best margins of those who passed, best first: no more than must pass. */
  margins: number[];
  verdict: (typeof VERDICTS)[number];
  rerolls: number;
  daysSaved: number;
  /** Minutes worked in this round. A change of crew scales it, so it may be fractional. */
  worked: number;
  /** For divided work: the failed shares of this round, and the part of the whole that the round covers. */
  failed: number;
  part: number;
  rework: boolean;
};

const FRESH: State = {
  phase: "roll",
  help: "none",
  bill: 0,
  held: 0,
  owed: 0,
  scars: 0,
  begun: false,
  size: 1,
  pending: [0],
  margins: [],
  verdict: "success",
  rerolls: 0,
  daysSaved: 0,
  worked: 0,
  failed: 0,
  part: 1,
  rework: false,
};

export function start({ help, bill, rollers, job }: Calculation): State {
  return { ...FRESH, help, bill, held: bill, scars: job.scars, size: rollers, pending: range(rollers) };
}

export function readState(stored: unknown): State | undefined {
  if (!isLike(stored, { ...FRESH, margins: [0] })) return undefined;
  const known = PHASES.includes(stored.phase) && HELP.includes(stored.help) && VERDICTS.includes(stored.verdict);
  return known && stored.size >= 1 && stored.held >= 0 ? stored : undefined;
}

/** The minutes that this round takes in all. */
export function dueOf({ help, part, rework, verdict, daysSaved }: State, { schedule, size }: Calculation): number {
  if (rework) return reworkOf(schedule, part, size).minutes;
  const minutes = crewTime(schedule, help, size);
  // Rule 11: a plain failure shows itself half-way.
  if (verdict === "failure") return roundUp(minutes / 2);
  return minutes - Math.min(daysSaved, spareDays(schedule, minutes)) * schedule.day;
}

export function minutesLeft(state: State, calculation: Calculation): number {
  return Math.max(1, roundUp(dueOf(state, calculation) - state.worked));
}

export function workersOf({ rework, size }: State, calculation: Calculation): number[] {
  return range(rework && size === 1 ? 1 : calculation.size);
}

/** Rule 12: the coins that a margin saves of `bill`. */
export function coinsSaved(margin: number, bill: number): number {
  return Math.min(roundUp((bill * savingsOf(margin, 0).tenths) / 10), roundDown(bill / 2));
}

/** What a success may choose between. Rule 19: it follows the lowest of the passing rolls needed. */
export function offerOf(
  { margins, bill, help }: State,
  { schedule, size }: Calculation,
): { coins: number; days: number } {
  const margin = margins.at(-1) ?? 0;
  const { days } = savingsOf(margin, spareDays(schedule, crewTime(schedule, help, size)));
  return { coins: coinsSaved(margin, bill), days };
}

/** Rules 11 and 20: the coins of `bill` that a verdict loses. */
export function coinsLost(verdict: string, bill: number): number {
  return verdict === "success" ? 0 : roundUp(verdict === "fumble" ? bill : bill / 2);
}
