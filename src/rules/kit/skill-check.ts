import { text, type Text } from "../../core/text";
import type { JobField } from "../contract/field";
import type { Line, Outcome, Quote, RollAsk, Talent } from "../contract/ruleset";
import { plus } from "./dice";
import { fieldsOf, flag, HINT, integer, row, type ValuesOf } from "./table";

// One roll of a named skill against a number, for the rules that are the module's own.

const keyOf = (name: string): string => `rules.check.${name}`;

const SETTINGS = {
  checkFormula: row<string>("formula", "1d20 + @modifier", HINT),
  checkUnder: flag(false, HINT),
  criticalMargin: integer(10, 1, 100, { house: true, hint: true }),
  usualNumber: integer(10, 1, 1000, { house: true, hint: true }),
};
const FIELDS = {
  skill: row<string | null>("text", null, { max: 100, namesSkill: true, hint: true }),
  dc: integer(null, 1, 1000, HINT),
};

export const CHECK_SETTINGS = fieldsOf(SETTINGS, keyOf);
export const CHECK_FIELDS: JobField[] = fieldsOf(FIELDS, keyOf, { from: "item" });
export type CheckSettings = ValuesOf<typeof SETTINGS>;
export type CheckFields = ValuesOf<typeof FIELDS>;

/** A talent as a job keeps it. `formula` is blank where the game system has no roll of its own. */
export type Roller = { name: string; modifier: number; target: number; formula: string; lines: Text[] };
export const ROLLER: Roller = { name: "", modifier: 0, target: 10, formula: "", lines: [{ key: "" }] };
export const UNSKILLED: Roller = { ...ROLLER, lines: [] };

export function rollerOf({ name, modifier, target = modifier + 10, ownTarget, formula = "", lines }: Talent): Roller {
  return { name, modifier, target: ownTarget ?? target, formula, lines };
}

export interface SkillCheck {
  formula: string;
  against: number;
  under: boolean;
  margin: number;
  label: Text;
  lines: Line[];
}

const OUTCOMES: RollAsk["outcomes"] = [
  { id: "critical-success", label: text("rules.check.outcome.critical"), tone: "great" },
  { id: "success", label: text("rules.check.outcome.success"), tone: "good" },
  { id: "failure", label: text("rules.check.outcome.failure"), tone: "bad" },
];

function ownFormula({ checkFormula }: CheckSettings, { modifier }: Roller): string {
  return checkFormula.replace(/\s*\+\s*@modifier\b/g, plus(modifier)).replaceAll("@modifier", String(modifier));
}

/** Undefined when neither a skill nor a number is named. `bonus` makes it easier, whichever way the roll goes. */
export function skillCheck(
  { skill, dc }: CheckFields,
  roller: Roller,
  settings: CheckSettings,
  bonus = 0,
): SkillCheck | undefined {
  if (!skill && dc === null) return undefined;
  const under = !roller.formula && settings.checkUnder;
  const dice = roller.formula || ownFormula(settings, roller);
  const number = dc ?? (under ? roller.target : settings.usualNumber);
  const formula = under ? dice : dice + plus(bonus);
  const against = under ? number + bonus : number;
  const margin = settings.criticalMargin;
  const lines: Line[] = [
    { figure: "difficulty", text: text(under ? "rules.check.under" : "rules.check.over", { formula, against }) },
    { figure: "difficulty", text: text("rules.check.margin", { margin }) },
    ...roller.lines.map((words): Line => ({ figure: "skill", text: words })),
  ];
  const label = roller.name ? text("rules.check.of", { name: roller.name }) : text("rules.check.plain");
  return { formula, against, under, margin, label, lines };
}

export function difficultyOf(check: SkillCheck | undefined): Pick<Quote, "difficulty" | "difficultyLabel"> {
  if (!check) return { difficulty: 0, difficultyLabel: text("rules.check.none") };
  const { against, under } = check;
  return {
    difficulty: against,
    difficultyLabel: text(under ? "rules.check.atMost" : "rules.check.atLeast", { against }),
  };
}

export function checkAsk({ formula, against, under, label }: SkillCheck, minutes: number, workers: number[]): RollAsk {
  return {
    id: "check",
    kind: "roll",
    who: 0,
    label,
    minutes,
    workers,
    formula,
    against,
    under,
    outcomes: OUTCOMES,
    notes: [],
  };
}

export function judgeCheck({ against, under }: RollAsk, total: number, { criticalMargin }: CheckSettings): Outcome {
  const beatenBy = under ? against - total : total - against;
  if (beatenBy < 0) return { id: "failure" };
  return { id: beatenBy >= criticalMargin ? "critical-success" : "success" };
}
