import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { Outcome, RollAsk, Ruleset } from "../contract/ruleset";
import { like } from "../kit/common";
import { judgeCount } from "../kit/count";
import { DAY_MINUTES, daysProgress } from "../kit/days";
import { formulaOdds } from "../kit/dice";
import { CHECK_SETTINGS, judgeCheck, type CheckSettings } from "../kit/skill-check";
import { calculate, FIELDS, jobFor, quote } from "./job";
import { asks, FRESH, STATE_SHAPE, step, type State } from "./play";

function judge(ask: RollAsk, total: number, settings: Values): Outcome {
  return ask.id === "count" ? judgeCount(total) : judgeCheck(ask, total, settings as CheckSettings);
}

/** A downtime activity: some days, perhaps a check, and the results that come of it. */
export const activity: Ruleset<State> = {
  id: "activity",
  name: text("activity.rules"),
  ofPlace: "activity",
  tasks: ["activity"],
  needsItem: false,
  approval: "never",
  settings: CHECK_SETTINGS,
  profile: [],
  starters: [],
  fields: () => FIELDS,
  roles: () => [],
  jobFor,
  quote,
  dayMinutes: () => DAY_MINUTES,
  start: () => FRESH,
  readState: like(STATE_SHAPE),
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, { total }, _job, settings) => judge(ask, total, settings),
  odds: (_state, ask, _job, settings) => formulaOdds(ask.formula, (total) => judge(ask, total, settings)),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),
  progress: ({ worked }, job, settings) => daysProgress(worked, calculate(job, settings).days),
};
