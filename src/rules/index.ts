import type { Values } from "../core/json";
import type { Job, Quote, Refusal } from "./contract/ruleset";
import { forecastFrom, type Forecast } from "./forecast";
import { rulesFor } from "./registry";

export type * from "./contract/activity";
export type * from "./contract/field";
export type * from "./contract/recipe";
export type * from "./contract/ruleset";
export type * from "./contract/wear";
export type { Json, Values } from "../core/json";
export type { Text, Value } from "../core/text";
export type { Rolled } from "./contract/rolled";
export { drawAsk } from "./contract/draw";
export { checkOdds, naturalOf } from "./kit/dice";
export { forecastFrom, type Forecast };

/** The cost, time and difficulty of a job, or all that stands in its way. `settings` overrides the defaults. */
export function quote(job: Job, settings?: Values): Quote | Refusal {
  const rules = rulesFor(job, settings);
  return rules.ok ? rules.ruleset.quote(job, rules.settings) : rules;
}

/** How a job is likely to go, from its start. */
export function forecast(job: Job, settings?: Values): Forecast | Refusal {
  const rules = rulesFor(job, settings);
  if (!rules.ok) return rules;
  const quoted = rules.ruleset.quote(job, rules.settings);
  if (!quoted.ok) return quoted;
  return forecastFrom(rules.ruleset, rules.ruleset.start(job, rules.settings), job, rules.settings);
}
