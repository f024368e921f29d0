import fc from "fast-check";
import {
  quote,
  type Ask,
  type Input,
  type Job,
  type Json,
  type Rolled,
  type Ruleset,
  type Values,
} from "../../src/rules";
import { MEMBER } from "../../src/rules/pathfinder-2e/facts";

/** Mulberry32: numbers in [0, 1) that follow from the seed. */
export function seeded(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export interface Luck {
  pick<T>(list: T[]): T;
  chance(share: number): boolean;
}

export function luckOf(random: () => number): Luck {
  return {
    pick: (list) => list[Math.floor(random() * list.length)]!,
    chance: (share) => random() < share,
  };
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** Throws real dice, sharing no code with the odds that it is compared against. */
export function roll(formula: string, random: () => number): Rolled {
  const dice: Rolled["dice"] = [];
  const totalOf = (term: string): number => {
    if (term.startsWith("{")) return Math.max(...term.slice(1, -3).split(",").map(totalOf));
    const [count = 0, faces] = term.replace("kh", "").split("d").map(Number);
    if (!faces) return count;
    const thrown = Array.from({ length: count }, () => 1 + Math.floor(random() * faces));
    const results = term.endsWith("kh") ? [Math.max(...thrown)] : thrown;
    dice.push({ faces, results });
    return sum(results);
  };
  const terms = formula.replaceAll(" - ", " + -").split(" + ");
  return { total: sum(terms.map((term) => (term.startsWith("-") ? -totalOf(term.slice(1)) : totalOf(term)))), dice };
}

export function usualAnswer(
  ruleset: Ruleset,
  state: Json,
  ask: Ask,
  job: Job,
  settings: Values,
  random: () => number,
): Input {
  if (ask.kind === "choice") return { kind: "choice", ask, value: ask.usual };
  if (ask.kind !== "roll") return { kind: ask.kind, ask, minutes: ask.minutes };
  return { kind: "roll", ask, outcome: ruleset.judge(state, ask, roll(ask.formula, random), job, settings) };
}

const of = fc.constantFrom;
const between = (min: number, max: number) => fc.integer({ min, max });
const price = between(1, 90_000).map((cents) => cents / 100);
const named = { name: of("Smith", "Chemist") };

const ashenAge = fc.record({
  ruleset: of("ashen-age"),
  task: of("craft", "craft", "repair"),
  price,
  quality: of("improvised", "poor", "normal", "fine", "excellent"),
  rarity: of("common", "uncommon", "rare"),
  techmantic: fc.boolean(),
  pace: of("normal", "fast", "slow"),
  workshop: fc.boolean(),
  consumable: of(true),
  dangerous: fc.boolean(),
  quantity: of(1, 1, 7, 50),
  buyParts: fc.boolean(),
  helpers: between(0, 4),
  skills: fc.array(fc.record({ ...named, target: between(9, 22) }), { minLength: 1, maxLength: 3 }),
});

const futurePath = fc.record({
  ruleset: of("futurepath"),
  task: of("craft", "craft", "repair", "improve"),
  price: price.map((amount) => amount + 1),
  category: of("gear", "weapon", "armor", "hull"),
  size: of("fine", "small", "medium", "large", "huge"),
  holdsPerson: of(false, false, true),
  days: of(null, null, 1, 9, 30),
  masterwork: of(0, 0, 1),
  upTech: of(0, 0, 1),
  advanced: fc.boolean(),
  kit: of("normal", "none", "advanced", "substitute"),
  workshop: of(true, true, false),
  halfDays: fc.boolean(),
  help: of("none", "aid", "share", "shifts", "divide"),
  crew: between(1, 4),
  hirelings: of(0, 0, 1),
  rank: between(2, 9),
  branch: of(1),
  modifier: between(0, 6),
  advantageLevel: of(1, 2, 4, 19),
  scars: between(1, 4),
  jerryRig: fc.boolean(),
});

const assembly = fc.record({
  ruleset: of("assembly"),
  term: of("short", "mid", "long"),
  dr: between(6, 11),
  mr: between(1, 3),
  wr: between(1, 12),
  crew: between(1, 9),
  tools: of("adequate", "poor", "good"),
  invested: between(0, 3),
  modifier: between(1, 4),
  cost: fc.option(price),
  bonuses: fc.array(fc.record({ ...named, value: between(0, 2), expert: fc.boolean() }), { maxLength: 2 }),
});

const dnd2024 = fc.record({
  ruleset: of("dnd-2024"),
  kind: of("mundane", "healing", "scroll", "magic", "magic"),
  price,
  rarity: of("common", "uncommon", "legendary"),
  consumable: fc.boolean(),
  per: of(1, 10),
  spellLevel: between(0, 9),
  base: fc.option(price),
  quantity: of(1, 1, 12),
  crew: of(1, 2, 7),
  sourceOfMaterials: of("gm", "city", "settlement", "always"),
});

const crafter = between(-2, 20).map((modifier) => ({ ...MEMBER, lines: [], bonuses: [], hasToolkit: true, modifier }));

const pathfinder2e = fc.record({
  ruleset: of("pathfinder-2e"),
  task: of("craft", "craft", "repair"),
  price,
  level: between(0, 12),
  rarity: of("common", "uncommon", "rare"),
  consumable: fc.boolean(),
  quantity: of(1, 1, 4),
  formula: fc.boolean(),
  moving: of(false, false, true),
  withoutLevel: fc.boolean(),
  crafterLevel: between(6, 20),
  rank: between(0, 4),
  modifier: between(0, 25),
  finish: of("decide", "pay", "work"),
  team: fc.array(crafter, { maxLength: 3 }),
});

const ARBITRARY_JOBS = {
  "ashen-age": ashenAge,
  futurepath: futurePath,
  assembly,
  "dnd-2024": dnd2024,
  "pathfinder-2e": pathfinder2e,
};

/** Jobs that the rules accept, for each ruleset. */
export const JOBS = Object.entries(ARBITRARY_JOBS).map(([id, jobs]) => ({
  id,
  jobs: (jobs as fc.Arbitrary<Job>).filter((job) => quote(job).ok),
}));
