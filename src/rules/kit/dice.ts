import type { Outcome } from "../contract/ruleset";

/** Each possible total, with its chance. */
export type Spread = Map<number, number>;

/** Past this many faces in all, working out a formula would hold up the dialog. */
const MAX_FACES = 600;

/** A number, dice, or a pool of like dice; dice and pools may keep their one highest or lowest. */
const TERM = /([+-]+)(?:(\d*)d(\d+)|\{((\d+)d(\d+))((?:,\4)*)\}(?=k)|(\d+)(?!k))(?:(k[hl])1?)?(?=[+-]|$)/y;

function add(left: Spread, right: Spread, sign = 1): Spread {
  const sum: Spread = new Map();
  for (const [a, p] of left) for (const [b, q] of right) sum.set(a + sign * b, (sum.get(a + sign * b) ?? 0) + p * q);
  return sum;
}

function dice(count: number, faces: number): Spread {
  const die: Spread = new Map(Array.from({ length: faces }, (_, face) => [face + 1, 1 / faces]));
  let sum: Spread = new Map([[0, 1]]);
  while (count--) sum = add(sum, die);
  return sum;
}

function keepOne(spread: Spread, tries: number, highest: boolean): Spread {
  const worstFirst = [...spread].sort(([a], [b]) => (highest ? a - b : b - a));
  let worse = 0;
  return new Map(worstFirst.map(([total, chance]) => [total, -(worse ** tries) + (worse += chance) ** tries]));
}

/** Undefined for a formula that is more than a sum of such terms. */
export function spreadOf(formula: string): Spread | undefined {
  const source = "+" + formula.toLowerCase().replace(/\s/g, "");
  let sum: Spread = new Map([[0, 1]]);
  let facesLeft = MAX_FACES;
  for (TERM.lastIndex = 0; TERM.lastIndex < source.length;) {
    const match = TERM.exec(source);
    if (!match) return undefined;
    const [, signs = "", times, sides, pool, poolTimes, poolSides, others = "", flat, keep] = match;
    let term: Spread = new Map([[Number(flat), 1]]);
    if (!flat) {
      const count = Number(poolTimes ?? (times || 1));
      const faces = Number(poolSides ?? sides);
      if (!count || !faces || (facesLeft -= count * faces) < 0) return undefined;
      term = dice(keep && !pool ? 1 : count, faces);
      if (keep) term = keepOne(term, pool ? others.split(",").length : count, keep === "kh");
    }
    sum = add(sum, term, signs.split("-").length % 2 ? 1 : -1);
  }
  return sum;
}

/** Adds up the chances of totals that are judged alike. */
export function oddsOf(spread: Iterable<[number, number]>, judge: (total: number) => Outcome): [Outcome, number][] {
  const odds: [Outcome, number][] = [];
  for (const [total, chance] of spread) {
    const outcome = judge(total);
    const same = odds.find(([other]) => other.id === outcome.id && other.value === outcome.value);
    if (same) same[1] += chance;
    else odds.push([outcome, chance]);
  }
  return odds;
}

/** A flat number as the tail of a formula: " + 2", " - 1", or nothing. */
export function plus(value: number): string {
  return value ? ` ${value < 0 ? "-" : "+"} ${Math.abs(value)}` : "";
}
