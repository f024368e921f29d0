import type { Values } from "../../core/json";
import { clamp, fromCoins, toCoins } from "../../core/numbers";
import { numberAt } from "../../core/paths";
import { text } from "../../core/text";
import type {
  Ask,
  Effect,
  Input,
  Job,
  Quote,
  Refusal,
  RollAsk,
  Ruleset,
  Situation,
  Stepped,
} from "../contract/ruleset";
import { jobFrom, like, QuoteBuilder, remembered, settle } from "../kit/common";
import { DAY_MINUTES, DAYS_FIELDS, daysAsk, daysDone, daysProgress } from "../kit/days";
import { plus } from "../kit/dice";
import { partsOf } from "../kit/shape";
import { CHECK_FIELDS } from "../kit/skill-check";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, type ValuesOf } from "../kit/table";
import { judgeCheck, oddsOfCheck, OUTCOMES } from "./check";
import { dcAt, FAILED_INCOME, incomeAt } from "./tables";

const HIGHEST_LEVEL = 20;
const keyOf = (name: string): string => `pathfinder-2e.income.field.${name}`;

const choice = { level: integer(0, 0, HIGHEST_LEVEL), assurance: flag() };
const FIELDS = [
  ...DAYS_FIELDS,
  ...CHECK_FIELDS.filter(({ namesSkill }) => namesSkill),
  ...jobFieldsOf({ choice }, keyOf),
];

export const SETTLEMENT_SETTINGS = fieldsOf({ settlementLevel: integer(null, 0, HIGHEST_LEVEL, HINT) }, keyOf, {
  place: true,
});

/** `assured` is 0 without Assurance. `goldPiece` is in the main currency. */
const EARNER = { name: "", modifier: 0, rank: 0, assured: 0, highestLevel: 0, goldPiece: 1, withoutLevel: false };

/** `wage` is what a day pays, in coins, or -1 until the check is rolled. */
type State = { worked: number; wage: number; over: boolean };
const FRESH: State = { worked: 0, wage: -1, over: false };

function jobFor(situation: Situation, { settlementLevel }: Values): Job {
  const [{ talents = [], facts = {} } = {}] = situation.crew;
  const [{ name = "", modifier = 0, rank = 0, assured = 0 } = {}] = talents;
  const { characterLevel, goldPiece, withoutLevel } = partsOf(facts, { characterLevel: 0, ...EARNER });
  const highestLevel = clamp(characterLevel ?? 1, 0, Number(settlementLevel ?? HIGHEST_LEVEL));
  return {
    ...jobFrom(earnIncome.id, FIELDS, situation, { level: highestLevel }),
    earner: { name, modifier, rank, assured, highestLevel, goldPiece: goldPiece ?? 1, withoutLevel: !!withoutLevel },
  };
}

function work(source: Job) {
  const draft = new QuoteBuilder<ValuesOf<typeof choice> & { days: number }>(source, FIELDS);
  const { level, assurance, days, coin } = draft.job;
  const earner = draft.extra("earner", like(EARNER)) ?? EARNER;
  const { name, rank, highestLevel } = earner;
  const gold: Record<string, number> = {
    "critical-success": incomeAt(level + 1, rank),
    success: incomeAt(level, rank),
    failure: FAILED_INCOME[level] ?? 0,
  };
  const wageFor = (outcome: string): number => toCoins((gold[outcome] ?? 0) * earner.goldPiece, coin);
  const dc = dcAt(level) - (earner.withoutLevel ? level : 0);

  if (!rank) draft.refuse("pathfinder-2e.income.untrained", { name });
  if (assurance && !earner.assured) draft.refuse("pathfinder-2e.income.noAssurance", { name });
  if (level > highestLevel) draft.requests.push(text("pathfinder-2e.income.tooHigh", { level, highestLevel }));
  const wages = Object.fromEntries(
    Object.keys(gold).map((outcome) => [outcome.replace("-success", ""), { money: fromCoins(wageFor(outcome), coin) }]),
  );
  draft.say("other", undefined, "pathfinder-2e.income.wages", wages);

  const check: RollAsk = {
    id: "check",
    kind: "roll",
    who: 0,
    label: text("rules.check.of", { name }),
    minutes: 0,
    workers: [],
    formula: assurance ? String(earner.assured) : `1d20${plus(earner.modifier)}`,
    against: dc,
    under: false,
    outcomes: OUTCOMES,
    notes: [],
  };
  return { draft, days, check, wageFor };
}

const calculate = remembered(work);

function quote(source: Job): Quote | Refusal {
  const { draft, days, check } = work(source);
  return draft.quote({
    materials: 0,
    needs: "coins",
    fees: 0,
    duration: { value: days, unit: "days" },
    checks: 1,
    difficulty: check.against,
    difficultyLabel: text("rules.check.atLeast", { against: check.against }),
    quantity: 1,
  });
}

/** The check comes after the first day. */
function asks({ worked, wage, over }: State, job: Job, settings: Values): Ask[] {
  const { days, check } = calculate(job, settings);
  if (over) return [];
  if (wage >= 0) return [daysAsk(worked, days)];
  return [daysDone(worked) ? check : daysAsk(worked, 1)];
}

function step(before: State, input: Input, job: Job, settings: Values): Stepped<State> {
  const { days, wageFor } = calculate(job, settings);
  const isRuined = input.kind === "roll" && input.outcome.id === "critical-failure";
  if (input.kind === "cancel" || isRuined)
    return { state: { ...before, over: true }, effects: settle(isRuined ? "ruined" : "cancelled", 0, 0) };

  const minutes = input.kind === "labour" ? input.minutes : 0;
  const state = {
    ...before,
    worked: before.worked + minutes,
    wage: input.kind === "roll" ? wageFor(input.outcome.id) : before.wage,
  };
  const earnedAt = ({ worked, wage }: State): number => Math.max(0, wage) * daysDone(worked);
  const coins = earnedAt(state) - earnedAt(before);
  const over = state.wage >= 0 && daysDone(state.worked) >= days;
  const effects: Effect[] = [
    ...(minutes ? [{ kind: "time" as const, minutes, workers: [0] }] : []),
    ...(coins ? [{ kind: "earn" as const, coins }] : []),
    ...(over ? settle("finished", 0, 0) : []),
  ];
  return { state: { ...state, over }, effects };
}

/** The downtime activity Earn Income. */
export const earnIncome: Ruleset<State> = {
  id: "earn-income",
  name: text("pathfinder-2e.name"),
  ofPlace: "activity",
  tasks: ["activity"],
  needsItem: false,
  needsFacts: { worker: ["characterLevel", "goldPiece", "withoutLevel"] },
  approval: "never",
  settings: SETTLEMENT_SETTINGS,
  profile: [],
  starters: [],
  fields: (job) => FIELDS.filter(({ name }) => name !== "assurance" || !job || numberAt(job, "earner.assured")),
  roles: () => [],
  jobFor,
  quote,
  dayMinutes: () => DAY_MINUTES,
  start: () => FRESH,
  readState: like(FRESH),
  asks,
  judge: (_state, ask, rolled) => judgeCheck(ask, rolled),
  odds: (_state, ask) => oddsOfCheck(ask),
  step,
  progress: ({ worked }, job, settings) => daysProgress(worked, calculate(job, settings).days),
};
