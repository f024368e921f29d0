import { clamp } from "../../core/numbers";
import type { Outcome } from "../contract/ruleset";
import { formulaOdds, plus } from "../kit/dice";
import type { Member } from "./job";
import { ADVANTAGE_DICE, KIT_ADVANTAGE, SKILL_DICE } from "./tables";

const MAX_ADVANTAGE = 3;

/** Rules 4, 5 and 18. */
export function advantagesOf({ kit }: Member, aids: number): number {
  return clamp(KIT_ADVANTAGE[kit] + aids, -MAX_ADVANTAGE, MAX_ADVANTAGE);
}

function bestOf(die: string, times: number): string {
  const isSingle = die.startsWith("d");
  if (times === 1) return isSingle ? `1${die}` : die;
  // The best of several rolls of two dice takes a pool.
  return isSingle ? `${times}${die}kh` : `{${Array(times).fill(die).join()}}kh`;
}

function advantageTerms(level: number, advantages: number): string {
  if (!advantages) return "";
  const [die = "", flat] = ADVANTAGE_DICE[level - 1]?.split("+") ?? [];
  const sign = advantages < 0 ? "-" : "+";
  return ` ${sign} ${bestOf(die, Math.abs(advantages))}${plus(Number(flat) * advantages)}`;
}

/** Rules 3 and 4. The d20 comes first, where `judge` looks for a natural 1. */
export function formulaOf(member: Member, aids: number): string {
  const skill = SKILL_DICE[member.rank - 1];
  const skillTerms = skill ? " + " + skill.replaceAll("+", " + ") : "";
  return `1d20${skillTerms}${plus(member.modifier)}${advantageTerms(member.advantageLevel, advantagesOf(member, aids))}`;
}

/** Rule 12: the tenths of the bill, and the days out of those that can be spared, that a margin earns. */
export function savingsOf(margin: number, spareDays: number): { tenths: number; days: number } {
  return { tenths: Math.min(5, Math.floor(margin / 4)), days: Math.min(spareDays, Math.floor(margin / 5)) };
}

/** A success carries its margin. */
export function outcomeOf(total: number, natural: number | undefined, dc: number): Outcome {
  if (natural === 1) return { id: "fumble" };
  return total < dc ? { id: "failure" } : { id: "success", value: total - dc };
}

/** The least margin that earns as much as this one, so that the forecast has fewer to tell apart. */
function leastMargin(margin: number, spareDays: number): number {
  const { tenths, days } = savingsOf(margin, spareDays);
  return Math.max(4 * tenths, 5 * days);
}

export function outcomeOdds(formula: string, dc: number, spareDays: number): [Outcome, number][] {
  // Faces 2 to 20 of the d20 are a d19 + 1.
  const others = formulaOdds(formula.replace("1d20", "1d19 + 1"), (total) =>
    total < dc ? { id: "failure" } : { id: "success", value: leastMargin(total - dc, spareDays) },
  );
  return [
    [{ id: "fumble" }, 1 / 20],
    ...(others ?? []).map(([outcome, chance]): [Outcome, number] => [outcome, (chance * 19) / 20]),
  ];
}
