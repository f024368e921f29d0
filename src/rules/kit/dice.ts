import type { Rolled } from "../contract/rolled";
import type { Outcome } from "../contract/ruleset";

/** Each possible total, with its chance. */
export type Spread = Map<number, number>;

/** Past this many faces in all, working out a formula would hold up the dialog. */
const MAX_FACES = 600;

const SIGNED_TERM = /([+-]+)([^+-]+)/g;
/** Dice may reroll one face once, count low faces as a minimum, and keep their one highest or lowest: "2d20r1min10kh". */
const DICE = /^(?<count>\d*)d(?<faces>\d+)(?:r=?(?<reroll>\d+))?(?:min(?<least>\d+))?(?:(?<keep>k[hl])1?)?$/;
/** The best or worst of several like throws: "{2d6,2d6}kh". */
const POOL = /^\{(?<first>(?<count>\d+)d(?<faces>\d+))(?<others>(?:,\k<first>)*)\}(?<keep>k[hl])1?$/;
/** A label in a formula: "1d4[Guidance]". */
const FLAVOUR = /\[[^[\]]*\]/g;

/** `tries` throws of `count` dice each, of which one throw is kept. */
interface DiceTerm {
  count: number;
  faces: number;
  tries: number;
  keepsLowest: boolean;
  reroll: number;
  least: number;
}

function add(left: Spread, right: Spread, sign = 1): Spread {
  const sum: Spread = new Map();
  for (const [a, p] of left) {
    for (const [b, q] of right) {
      const total = a + sign * b;
      sum.set(total, (sum.get(total) ?? 0) + p * q);
    }
  }
  return sum;
}

function certain(total: number): Spread {
  return new Map([[total, 1]]);
}

function oneDie({ faces, reroll, least }: DiceTerm): Spread {
  const rerolled = reroll >= 1 && reroll <= faces ? 1 / faces : 0;
  const die: Spread = new Map();
  for (let face = 1; face <= faces; face++) {
    const atFirst = face === reroll ? 0 : 1 / faces;
    const counted = Math.max(face, least);
    die.set(counted, (die.get(counted) ?? 0) + atFirst + rerolled / faces);
  }
  return die;
}

function keepOne(spread: Spread, { tries, keepsLowest }: DiceTerm): Spread {
  const worstFirst = [...spread].sort(([a], [b]) => (keepsLowest ? b - a : a - b));
  const kept: Spread = new Map();
  let worse = 0;
  for (const [total, chance] of worstFirst) {
    kept.set(total, (worse + chance) ** tries - worse ** tries);
    worse += chance;
  }
  return kept;
}

function diceSpread(term: DiceTerm): Spread {
  const die = oneDie(term);
  let sum = certain(0);
  for (let thrown = 0; thrown < term.count; thrown++) sum = add(sum, die);
  return term.tries > 1 ? keepOne(sum, term) : sum;
}

function readDice(source: string): DiceTerm | undefined {
  const parts = (DICE.exec(source) ?? POOL.exec(source))?.groups;
  if (!parts) return undefined;
  const { keep, others, reroll = 0, least = 0 } = parts;
  const count = Number(parts.count || 1);
  const faces = Number(parts.faces);
  if (!count || !faces) return undefined;
  const term = { count, faces, tries: 1, keepsLowest: keep === "kl", reroll: Number(reroll), least: Number(least) };
  if (others !== undefined) return { ...term, tries: others.split(",").length };
  return keep ? { ...term, count: 1, tries: count } : term;
}

/** What each term adds to the total. Undefined for a formula that is more than a sum of numbers and dice. */
function termsOf(formula: string): Spread[] | undefined {
  const source = "+" + formula.toLowerCase().replace(FLAVOUR, "").replace(/\s/g, "");
  if (/[+-]$/.test(source)) return undefined;
  const terms: Spread[] = [];
  let facesLeft = MAX_FACES;
  for (const [, signs = "", body = ""] of source.matchAll(SIGNED_TERM)) {
    const sign = signs.split("-").length % 2 ? 1 : -1;
    if (/^\d+$/.test(body)) {
      terms.push(certain(sign * Number(body)));
      continue;
    }
    const dice = readDice(body);
    if (!dice) return undefined;
    facesLeft -= dice.count * dice.faces;
    if (facesLeft < 0) return undefined;
    terms.push(add(certain(0), diceSpread(dice), sign));
  }
  return terms;
}

function sumOf(terms: Spread[]): Spread {
  return terms.reduce((sum, term) => add(sum, term), certain(0));
}

/** Undefined for a formula that cannot be worked out. */
export function spreadOf(formula: string): Spread | undefined {
  const terms = termsOf(formula);
  return terms && sumOf(terms);
}

function addChance(odds: [Outcome, number][], outcome: Outcome, chance: number): void {
  const same = odds.find(([other]) => other.id === outcome.id && other.value === outcome.value);
  if (same) same[1] += chance;
  else odds.push([outcome, chance]);
}

/** Adds up the chances of totals that are judged alike. */
function oddsOf(spread: Iterable<[number, number]>, judge: (total: number) => Outcome): [Outcome, number][] {
  const odds: [Outcome, number][] = [];
  for (const [total, chance] of spread) addChance(odds, judge(total), chance);
  return odds;
}

/** Undefined for a formula that cannot be worked out. */
export function formulaOdds(formula: string, judge: (total: number) => Outcome): [Outcome, number][] | undefined {
  const spread = spreadOf(formula);
  return spread && oddsOf(spread, judge);
}

/** Every total that a formula can give; none, if it cannot be worked out. */
export function totalsIn(formula: string): number[] {
  return [...(spreadOf(formula)?.keys() ?? [])];
}

/** The odds of a check whose first term is its die, where the natural roll matters too. */
export function checkOdds(
  formula: string,
  judge: (total: number, natural: number) => Outcome,
): [Outcome, number][] | undefined {
  const [die, ...bonuses] = termsOf(formula) ?? [];
  if (!die) return undefined;
  const added = sumOf(bonuses);
  const odds: [Outcome, number][] = [];
  for (const [natural, p] of die) {
    for (const [bonus, q] of added) addChance(odds, judge(natural + bonus, natural), p * q);
  }
  return odds;
}

/** What the first term's dice showed. Undefined for a total that was typed in. */
export function naturalOf({ dice }: Rolled): number | undefined {
  return dice[0]?.results.reduce((sum, face) => sum + face, 0);
}

/** A flat number as the tail of a formula: " + 2", " - 1", or nothing. */
export function plus(value: number): string {
  if (!value) return "";
  return value < 0 ? ` - ${-value}` : ` + ${value}`;
}
