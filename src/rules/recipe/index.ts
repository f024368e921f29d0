import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { Job, Outcome, RollAsk, Ruleset } from "../contract/ruleset";
import { like } from "../kit/common";
import { DAY_MINUTES } from "../kit/days";
import { formulaOdds } from "../kit/dice";
import { judgeCheck } from "../kit/skill-check";
import { calculate, FIELDS, jobFor, quote, SETTINGS } from "./job";
import { asks, OVER, step, type State } from "./play";

function judge(ask: RollAsk, total: number, job: Job, settings: Values): Outcome {
  return judgeCheck(ask, total, calculate(job, settings).settings);
}

/** These things go in, and that comes out. The module itself takes the ingredients and gives the outputs. */
export const recipe: Ruleset<State> = {
  id: "recipe",
  name: text("recipe.name"),
  summary: text("recipe.summary"),
  tasks: ["craft"],
  needsItem: true,
  needsBlueprint: true,
  approval: "never",
  settings: SETTINGS,
  profile: [],
  starters: [],
  fields: () => FIELDS,
  roles: () => [],
  jobFor,
  quote,
  dayMinutes: () => DAY_MINUTES,
  readState: like(OVER),
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, { total }, job, settings) => judge(ask, total, job, settings),
  odds: (_state, ask, job, settings) => formulaOdds(ask.formula, (total) => judge(ask, total, job, settings)),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),

  start(job, settings) {
    const { bill, minutes } = calculate(job, settings);
    return { held: bill, left: minutes, over: false };
  },

  progress({ left }, job, settings) {
    const { minutes, check } = calculate(job, settings);
    const time = { minutes: left, day: DAY_MINUTES };
    const label = check ? text("recipe.progress.check") : text("recipe.progress.left", { time });
    return { done: minutes ? 1 - left / minutes : 0, label };
  },
};
