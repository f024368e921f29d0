import type { Values } from "../../core/json";
import { fromCoins, toCoins } from "../../core/numbers";
import type { ActivityPlan, ResultDraw } from "../contract/activity";
import type { Job, Quote, Refusal, Situation } from "../contract/ruleset";
import { jobFrom, like, QuoteBuilder, remembered } from "../kit/common";
import { DAYS_FIELDS } from "../kit/days";
import {
  CHECK_FIELDS,
  difficultyOf,
  ROLLER,
  rollerOf,
  skillCheck,
  UNSKILLED,
  type CheckFields,
  type CheckSettings,
} from "../kit/skill-check";
import { jobFieldsOf, row } from "../kit/table";

const NOTE = { note: row("text", "", { hint: true, secret: true }) };

export const FIELDS = [
  ...DAYS_FIELDS,
  ...CHECK_FIELDS,
  ...jobFieldsOf({ item: NOTE }, (name) => `activity.field.${name}`),
];

const DRAW: ResultDraw = { perDay: false, rows: [{ label: { key: "" }, weight: 1, count: "", output: 0 }] };
const PLAN: ActivityPlan = { cost: 0, costPerDay: 0, success: [DRAW], failure: [DRAW], critical: [DRAW] };
const NO_PLAN: ActivityPlan = { ...PLAN, success: [], failure: [], critical: [] };

export function jobFor(situation: Situation): Job {
  const talent = situation.crew[0]?.talents[0];
  const roller = talent ? rollerOf(talent) : UNSKILLED;
  return { ...jobFrom("activity", FIELDS, situation, {}), roller, plan: situation.activity ?? NO_PLAN };
}

function work(source: Job, given: Values) {
  const settings = given as CheckSettings;
  const draft = new QuoteBuilder<CheckFields & { days: number }>(source, FIELDS);
  const { job } = draft;
  const plan = draft.extra("plan", like(PLAN)) ?? NO_PLAN;
  const roller = (job.skill && draft.extra("roller", like(ROLLER))) || UNSKILLED;
  const check = skillCheck(job, roller, settings);
  /** In coins. A day is paid for as it begins, and the single cost with the first. */
  const costOf = (days: number): number =>
    days && toCoins(plan.cost, job.coin) + days * toCoins(plan.costPerDay, job.coin);

  draft.lines.push(...(check?.lines ?? []));
  if (plan.cost) draft.say("fees", undefined, "activity.costOnce", { cost: draft.cost(plan.cost) });
  if (plan.costPerDay) draft.say("fees", undefined, "activity.costPerDay", { cost: draft.cost(plan.costPerDay) });
  return { draft, days: job.days, settings, plan, check, costOf };
}

export type Calculation = ReturnType<typeof work>;
export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, days, check, costOf } = work(source, settings);
  return draft.quote({
    materials: 0,
    needs: "coins",
    fees: fromCoins(costOf(days), draft.job.coin),
    duration: { value: days, unit: "days" },
    checks: check ? 1 : 0,
    ...difficultyOf(check),
    quantity: 1,
  });
}
