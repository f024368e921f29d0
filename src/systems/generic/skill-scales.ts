// How a number on a sheet becomes the modifier and the target number that the rulesets use.

import { clamp } from "../../core/numbers";
import type { Talent } from "../../rules/contract/ruleset";

type Rating = Pick<Talent, "modifier" | "target" | "ownTarget"> & { chance?: number };

/** The chance of rolling at most 3, 4, … 18 on 3d6, in 216ths. */
const UNDER_3D6 = [1, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212, 215, 216];
/** Above this, a number that is rolled under can only be a percentage. */
const HIGHEST_TARGET = 20;

/** The d20 modifier against DC 10, and the 3d6 target number, that succeed as often as the skill does at an ordinary task. */
function byChance(exact: number, ownTarget?: number): Rating {
  const chance = clamp(exact, 0.05, 0.95);
  const misses = UNDER_3D6.map((ways) => Math.abs(ways / 216 - chance));
  return { chance, ownTarget, modifier: Math.round(20 * chance) - 11, target: 3 + misses.indexOf(Math.min(...misses)) };
}

const SCALES = {
  target: (value: number): Rating => ({ modifier: value - 10, target: value }),
  modifier: (value: number): Rating => ({ modifier: value }),
  abilityScore: (value: number): Rating => ({ modifier: Math.floor((value - 10) / 2) }),
  percentile: (value: number): Rating => byChance(value / 100, value),
  d20Under: (value: number): Rating => byChance(value / 20, value),
  // One six is a success.
  d6Pool: (value: number): Rating => byChance(1 - (5 / 6) ** value),
  // A 4 succeeds, on this die or on a d6 beside it.
  dieSize: (value: number): Rating => byChance(1 - Math.min(1, 3 / value) / 2),
  // The die and the skill together must beat 15.
  d10: (value: number): Rating => byChance((value - 5) / 10),
};

export const SKILL_SCALES = Object.keys(SCALES);

export function ratingOf(value: number, scale: string): Rating {
  const known = Object.hasOwn(SCALES, scale) ? SCALES[scale as keyof typeof SCALES] : undefined;
  return (known ?? (value > HIGHEST_TARGET ? SCALES.percentile : SCALES.target))(value);
}
