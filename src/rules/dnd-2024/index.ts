import { text } from "../../core/text";
import type { Ruleset } from "../contract/ruleset";
import { like } from "../kit/common";
import { formulaOdds } from "../kit/dice";
import { rawMaterials } from "../kit/raw-materials";
import { activities } from "./activities";
import { calculate, quote, TASKS } from "./calculation";
import { NEEDS_FACTS } from "./facts";
import { harvestWorth } from "./harvest";
import { fields, jobFor, SETTINGS } from "./job";
import { asks, FRESH, judge, progress, start, step, type State } from "./play";
import { DAY_MINUTES } from "./tables";

export const dnd2024: Ruleset<State> = {
  id: "dnd-2024",
  name: text("dnd-2024.name"),
  summary: text("dnd-2024.summary"),
  system: "dnd5e",
  tasks: TASKS,
  needsItem: true,
  needsFacts: NEEDS_FACTS,
  rereadsWorkers: true,
  approval: "never",
  settings: SETTINGS,
  profile: [],
  materials: rawMaterials,
  activities,
  harvestWorth,
  starters: [],
  fields,
  roles: () => [{ id: "assist", label: text("dnd-2024.assistant") }],
  jobFor,
  quote,
  missingEquipment: (job, settings) => calculate(job, settings).missing,
  dayMinutes: () => DAY_MINUTES,
  start: (job, settings) => start(calculate(job, settings)),
  readState: like(FRESH),
  asks: (state, job, settings) => asks(state, calculate(job, settings)),
  judge: (_state, ask, rolled) => judge(rolled.total, ask.against),
  odds: (_state, ask) => formulaOdds(ask.formula, (total) => judge(total, ask.against)),
  step: (state, input, job, settings) => step(state, input, calculate(job, settings)),
  progress: (state, job, settings) => progress(state, calculate(job, settings)),
};
