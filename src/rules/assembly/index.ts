import { clamp } from "../../core/numbers";
import { text } from "../../core/text";
import type { Ruleset } from "../contract/ruleset";
import { calculate, outcomeOf, quote, spanOf } from "./calculation";
import { fields, jobFor, SETTINGS, type Settings } from "./job";
import { asks, readState, start, step, type State } from "./play";

export const assembly: Ruleset<State> = {
  id: "assembly",
  name: text("assembly.name"),
  summary: text("assembly.summary"),
  tasks: ["craft"],
  needsItem: false,
  approval: "every",
  settings: SETTINGS,
  profile: [],
  starters: [
    { name: text("assembly.starter"), price: 5000, category: "gear", fields: { term: "long", dr: 11, mr: 1, wr: 10 } },
  ],
  fields,
  roles: () => [{ id: "crew", label: text("assembly.role") }],
  jobFor,
  quote,
  dayMinutes: (_job, settings) => (settings as Settings).dayHours * 60,
  start: (job, settings) => start(calculate(job, settings)),
  readState,
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, rolled) => outcomeOf(rolled.total - ask.against),
  odds: (_state, _ask, job, settings) => calculate(job, settings).odds,
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),

  progress({ left, schedule, planned }, source, settings) {
    const { job, paused, minutes } = calculate(source, settings);
    const values = { left: spanOf(job.term, left), schedule };
    return {
      done: clamp(1 - left / schedule, 0, 1),
      label: text(paused ? "assembly.paused" : "assembly.progress", values),
      units: { left, planned, minutesEach: minutes },
    };
  },

  outlook({ left }, job, settings) {
    const { drift, stalls } = calculate(job, settings);
    return { checks: drift ? left / drift : 0, stalls };
  },

  mergeKey: ({ left, begun }) => (begun ? left : -left),
};
