import { clamp } from "../../core/numbers";

/** Experience points by whole challenge rating, from 0. */
const XP = [
  10, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000, 15_000, 18_000,
  20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
];

/** One twentieth of its experience points. Those of a fractional rating are that fraction of 200. */
export function harvestWorth(challenge: number): number {
  const isFraction = challenge > 0 && challenge < 1;
  return (isFraction ? 200 * challenge : (XP[clamp(Math.floor(challenge), 0, XP.length - 1)] ?? 0)) / 20;
}
