import { text } from "../../core/text";
import type { Progress, Ruleset } from "../contract/ruleset";
import { asks } from "./asks";
import { calculate, quote, TASKS, type Calculation } from "./calculation";
import { outcomeOf } from "./check";
import { fields, jobFor, PROFILE } from "./job";
import { materials, STARTERS } from "./materials";
import { mergeKey, outlook } from "./outlook";
import { step } from "./play";
import { SETTINGS } from "./settings";
import { dueOf, minutesLeft, readState, start, type State } from "./state";
import { span } from "./time";

function progress(state: State, calculation: Calculation): Progress {
  const { phase, part, failed, size, worked } = state;
  const label = text(`futurepath.progress.${phase}`, {
    time: span(minutesLeft(state, calculation), calculation.dayMinutes),
  });
  // Failed shares are worked on too, but bring the end no nearer.
  const gained = part * (1 - failed / size) * (worked / dueOf(state, calculation));
  return { done: phase === "over" ? 1 : 1 - part + gained, label };
}

export const futurePath: Ruleset<State> = {
  id: "futurepath",
  name: text("futurepath.name"),
  summary: text("futurepath.summary"),
  tasks: TASKS,
  needsItem: true,
  approval: "never",
  settings: SETTINGS,
  profile: PROFILE,
  materials,
  starters: STARTERS,
  fields,
  roles: () => [{ id: "help", label: text("futurepath.role") }],
  jobFor,
  quote,
  dayMinutes: (job, settings) => calculate(job, settings).dayMinutes,
  start: (job, settings) => start(calculate(job, settings)),
  readState,
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, { total, dice }) =>
    outcomeOf(total, dice.find(({ faces }) => faces === 20)?.results[0], ask.against),
  odds: (_state, ask, job, settings) => calculate(job, settings).odds(ask.formula),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),
  progress: (state, job, settings) => progress(state, calculate(job, settings)),
  outlook: (state, job, settings) => outlook(state, calculate(job, settings)),
  mergeKey,
};
