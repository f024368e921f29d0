import { clamp } from "../../core/numbers";

/** Rule 6, by level. */
const DCS = [14, 15, 16, 18, 19, 20, 22, 23, 24, 26, 27, 28, 30, 31, 32, 34, 35, 36, 38, 39, 40, 42, 44, 46, 48, 50];

export const RARITY_DC = { common: 0, uncommon: 2, rare: 5, unique: 10 };

export const RANKS = ["untrained", "trained", "expert", "master", "legendary"] as const;

/** Rule 8: gold pieces a day, from trained to legendary. Below its first level, a rank earns as the rank before it. */
const INCOME = [
  { from: 0, gold: [0.05, 0.2, 0.3, 0.5, 0.7, 0.9, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 13, 15, 20, 30, 40, 50] },
  { from: 4, gold: [0.8, 1, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 45, 60, 75, 90] },
  { from: 10, gold: [6, 8, 10, 15, 20, 28, 36, 45, 70, 100, 150, 175] },
  { from: 16, gold: [40, 55, 90, 130, 200, 300] },
];
/** Gold pieces a day for a failed check to Earn Income, by level. */
export const FAILED_INCOME = [
  0.01, 0.02, 0.04, 0.08, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.5, 2, 2.5, 3, 4, 6, 8,
];

const HIGHEST_INCOME_LEVEL = 21;

export const BATCH = 4;
export const REPAIR_MINUTES = 10;
export const REPAIR_DAMAGE = { formula: "2d6", mean: 7, most: 12 };

export function dcAt(level: number): number {
  return DCS[clamp(level, 0, DCS.length - 1)] ?? 0;
}

/** One whom the GM lets craft untrained earns as the trained do. */
export function incomeAt(level: number, rank: number): number {
  const column = clamp(level, 0, HIGHEST_INCOME_LEVEL);
  const row = INCOME.slice(0, Math.max(1, rank)).findLast(({ from }) => from <= column);
  return row?.gold[column - row.from] ?? 0;
}

/** Rule 1. */
export function rankNeeded(level: number): number {
  if (level >= 17) return 4;
  return level >= 9 ? 3 : 1;
}
