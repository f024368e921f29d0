import { toCoins } from "../../core/numbers";
import { isLike } from "../contract/values";
import type { Calculation } from "./calculation";
import { incomeAt } from "./tables";

/** After a successful Craft come `decide`, `pay` and `work`. After a botched Repair comes `damage`. */
const PHASES = ["check", "decide", "pay", "work", "damage", "over"] as const;

export type State = {
  phase: (typeof PHASES)[number];
  /** Coins of materials that are held, and that are still owed. */
  held: number;
  owed: number;
  /** A helper has rolled to Aid, and for what bonus. */
  aided: boolean;
  aid: number;
  critical: boolean;
  /** Minutes towards the next whole day of working on. */
  worked: number;
};

export const FRESH: State = { phase: "check", held: 0, owed: 0, aided: false, aid: 0, critical: false, worked: 0 };

export function readState(stored: unknown): State | undefined {
  return isLike(stored, FRESH) && PHASES.includes(stored.phase) ? stored : undefined;
}

/** Rule 8: the coins that a day takes off what is owed. */
export function dailyCoins({ critical }: State, { job, gold }: Calculation): number {
  return Math.max(1, toCoins(gold * incomeAt(job.crafterLevel + Number(critical), job.rank), job.coin));
}

export function minutesToWorkOff(state: State, calculation: Calculation): number {
  return Math.ceil(state.owed / dailyCoins(state, calculation)) * calculation.day - state.worked;
}
