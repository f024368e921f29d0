export interface Die {
  number: number;
  faces: number;
  modifiers: string[];
  results: { result: number; active: boolean }[];
}

type Term = (uniform: () => number) => number;

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

const { abs, ceil, floor, max, min, round } = Math;
const FUNCTIONS = new Map<string, (...values: number[]) => number>(
  Object.entries({ abs, ceil, floor, max, min, round }),
);

const MOST_DICE = 999;

/** Marks what a `kh` or `kl` drops, and adds up the rest. */
function keep(results: Die["results"], modifier: string | undefined): number {
  if (modifier) {
    const sign = modifier.startsWith("kl") ? 1 : -1;
    const ranked = results.toSorted((a, b) => sign * (a.result - b.result));
    for (const dropped of ranked.slice(Number(/\d+/.exec(modifier)?.[0] ?? 1))) dropped.active = false;
  }
  return results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
}

/** Reads arithmetic, functions, `NdF`, `kh`, `kl` and pools. The dice gain their results when `evaluate` runs. */
export function parseFormula(text: string): { formula: string; dice: Die[]; evaluate: Term } {
  const dice: Die[] = [];
  let rest = text.trim();
  let formula = "";

  function take(pattern: RegExp, spaced = false): RegExpExecArray | null {
    const match = pattern.exec(rest);
    if (!match) return null;
    formula += spaced ? ` ${match[0]} ` : match[0];
    rest = rest.slice(match[0].length).trimStart();
    return match;
  }

  function fail(): never {
    throw new Error(`The formula "${text}" cannot be read.`);
  }

  function die([, count, faces, modifier]: RegExpExecArray): Term {
    const term: Die = { number: Number(count || 1), faces: Number(faces), modifiers: [], results: [] };
    if (modifier) term.modifiers.push(modifier);
    dice.push(term);
    return (uniform) => {
      if (term.number > MOST_DICE) throw new Error(`No more than ${MOST_DICE} dice can be rolled at once.`);
      const face = () => Math.ceil((1 - uniform()) * term.faces);
      term.results = Array.from({ length: term.number }, () => ({ result: face(), active: true }));
      return keep(term.results, modifier);
    };
  }

  // A pool drops totals, not dice: every die in it stays active.
  function pool(): Term {
    const members = [sum()];
    while (take(/^,/)) members.push(sum());
    const [, modifier] = take(/^\}(k[hl]?\d*)?/) ?? fail();
    return (uniform) => {
      const totals = members.map((member) => ({ result: member(uniform), active: true }));
      return keep(totals, modifier);
    };
  }

  // Any name is read. It is looked up only when the dice are rolled.
  function call(name: string): Term {
    const members = [sum()];
    while (take(/^,/)) members.push(sum());
    if (!take(/^\)/)) fail();
    return (uniform) => {
      const apply = FUNCTIONS.get(name);
      if (!apply) throw new Error(`The function "${name}" is not known to a roll.`);
      return apply(...members.map((member) => member(uniform)));
    };
  }

  function atom(): Term {
    if (take(/^\+/)) return atom();
    if (take(/^-/)) {
      const negated = atom();
      return (uniform) => -negated(uniform);
    }
    if (take(/^\{/)) return pool();
    if (take(/^\(/)) {
      const inner = sum();
      return take(/^\)/) ? inner : fail();
    }
    const [, name] = take(/^([a-z]{2,})\(/i) ?? [];
    if (name) return call(name);
    const rolled = take(/^(\d*)[dD](\d+)(k[hl]?\d*)?/);
    if (rolled) return die(rolled);
    // A number needs a leading digit. Without one it is read as a word, which has no value.
    if (take(/^\.\d+/)) return fail;
    const [constant] = take(/^\d+(\.\d+)?/) ?? fail();
    return () => Number(constant);
  }

  function chain(operators: RegExp, operand: () => Term): Term {
    let term = operand();
    for (let match = take(operators, true); match; match = take(operators, true)) {
      const [left, right, operate] = [term, operand(), OPERATIONS[match[0]] ?? fail()];
      term = (uniform) => operate(left(uniform), right(uniform));
    }
    return term;
  }

  function sum(): Term {
    return chain(/^[+-]/, () => chain(/^[*/]/, atom));
  }

  const evaluate = sum();
  if (rest) fail();
  return { formula, dice, evaluate };
}
