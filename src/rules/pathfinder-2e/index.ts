import { text } from "../../core/text";
import type { Ruleset } from "../contract/ruleset";
import { formulaOdds } from "../kit/dice";
import { rawMaterials } from "../kit/raw-materials";
import { activities } from "./activities";
import { asks, progress } from "./asks";
import { calculate, quote, TASKS } from "./calculation";
import { judgeCheck, judgeDamage, oddsOfCheck } from "./check";
import { NEEDS_FACTS } from "./facts";
import { fields, jobFor, SETTINGS, type Settings } from "./job";
import { step } from "./play";
import { FRESH, readState, type State } from "./state";
import { incomeAt, RANKS } from "./tables";

export const pathfinder2e: Ruleset<State> = {
  id: "pathfinder-2e",
  name: text("pathfinder-2e.name"),
  summary: text("pathfinder-2e.summary"),
  system: "pf2e",
  tasks: TASKS,
  needsItem: true,
  needsFacts: NEEDS_FACTS,
  approval: "never",
  settings: SETTINGS,
  profile: [],
  materials: rawMaterials,
  activities,
  // Three days of Earn Income at the best rank.
  harvestWorth: (level) => 3 * incomeAt(level, RANKS.length - 1),
  starters: [],
  fields,
  roles: () => [{ id: "aid", label: text("pathfinder-2e.aid") }],
  jobFor,
  quote,
  dayMinutes: (_job, settings) => (settings as Settings).dayHours * 60,
  readState,
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),
  progress: (state, job, settings) => progress(state, calculate(job, settings)),

  start(job, settings) {
    const { bill, owed } = calculate(job, settings);
    return { ...FRESH, held: bill, owed };
  },

  judge({ phase }, ask, rolled) {
    return phase === "damage" ? judgeDamage(rolled.total, ask.against) : judgeCheck(ask, rolled);
  },

  odds({ phase }, ask) {
    if (phase !== "damage") return oddsOfCheck(ask);
    return formulaOdds(ask.formula, (total) => judgeDamage(total, ask.against));
  },
};

export { earnIncome } from "./earn-income";
