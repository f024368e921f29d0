import { text } from "../../core/text";
import type { Ruleset } from "../contract/ruleset";
import { like } from "../kit/common";
import { calculate, DAY_MINUTES, outcomeOf, quote, TASKS } from "./calculation";
import { fields, jobFor, PROFILE } from "./job";
import { parts } from "./parts";
import { asks, FRESH, step, type State } from "./play";
import { raised } from "./quality";
import { SETTINGS, type Settings } from "./settings";

export const ashenAge: Ruleset<State> = {
  id: "ashen-age",
  name: text("ashen-age.name"),
  summary: text("ashen-age.summary"),
  tasks: TASKS,
  needsItem: true,
  isFallback: true,
  approval: "never",
  settings: SETTINGS,
  profile: PROFILE,
  materials: parts,
  coin: text("ashen-age.coin"),
  starters: [
    { name: text("ashen-age.starter.pistol"), price: 300, category: "weapon" },
    { name: text("ashen-age.starter.round"), price: 4, category: "gear", consumable: true },
    {
      name: text("ashen-age.starter.bomb"),
      price: 60,
      category: "gear",
      consumable: true,
      fields: { dangerous: true },
    },
  ],
  fields,
  roles: () => ["assist", "share"].map((id) => ({ id, label: text(`ashen-age.role.${id}`) })),
  jobFor,
  quote,
  dayMinutes: () => DAY_MINUTES,
  start: (job, settings) => ({ ...FRESH, held: calculate(job, settings).bill }),
  readState: like(FRESH),
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, rolled, _job, settings) => outcomeOf(rolled.total, ask.against, settings as Settings),
  odds: (_state, ask, job, settings) => calculate(job, settings).odds(ask.against),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),

  progress({ done }, job, settings) {
    const { checks } = calculate(job, settings);
    return { done: Math.min(1, done / checks), label: text("ashen-age.progress", { done, count: checks }) };
  },

  outlook(state, source, settings) {
    const { job, checks, turns, odds } = calculate(source, settings);
    const onlyFails = (target: number) => odds(target)?.every(([{ id }]) => id === "failure");
    return {
      checks: checks - state.done,
      stalls: turns.some(({ rollers }) => rollers.every(({ target }) => onlyFails(target))),
      qualities: job.task === "craft" ? [job.quality, raised(job.quality)] : [],
    };
  },

  mergeKey: ({ done, risen }) => 2 * done + Number(risen),
};
