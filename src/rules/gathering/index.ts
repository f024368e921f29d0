import { text } from "../../core/text";
import type { Ruleset } from "../contract/ruleset";
import { like } from "../kit/common";
import { DAY_MINUTES } from "../kit/days";
import { formulaOdds } from "../kit/dice";
import { calculate, FIELDS, jobFor, quote, SETTINGS } from "./job";
import { asks, FRESH, judge, step, type State } from "./play";

/** The forecast's estimate of its own work counts this many totals for the dice of each row. */
const MOVES_A_ROW = 10;

/** Attempts at a source. It finishes if any of them succeeds. */
export const gathering: Ruleset<State> = {
  id: "gathering",
  name: text("gathering.name"),
  ofPlace: "gathering",
  tasks: ["gather"],
  needsItem: false,
  approval: "never",
  settings: SETTINGS,
  profile: [],
  starters: [],
  fields: () => FIELDS,
  roles: () => [{ id: "help", label: text("gathering.helper") }],
  jobFor,
  quote,
  dayMinutes: () => DAY_MINUTES,
  start: (job, settings) => ({ ...FRESH, left: calculate(job, settings).job.attempts }),
  readState: like(FRESH),
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, { total }, job, settings) => judge(ask, total, calculate(job, settings)),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),

  odds(_state, ask, job, settings) {
    return formulaOdds(ask.formula, (total) => judge(ask, total, calculate(job, settings)));
  },

  progress({ left }, job, settings) {
    const { attempts } = calculate(job, settings).job;
    const made = attempts - left;
    return { done: made / attempts, label: text("gathering.progress", { made, count: attempts }) };
  },

  outlook: ({ left }, job, settings) => ({
    checks: left,
    moves: left * calculate(job, settings).finds.length * MOVES_A_ROW,
  }),
};
