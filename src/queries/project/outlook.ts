import { text, type Text, type Value } from "../../core/text";
import { asksOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { isStarted, type OpenProject, type StartedProject } from "../../model/records/project";
import type { Refusal } from "../../rules/contract/ruleset";
import { forecastFrom, type Forecast } from "../../rules/forecast";
import { present } from "../kit/buttons";
import { scaled, type Chart } from "../kit/widgets";

/** From this chance of finishing up, a time is given without its chance. */
const ALL_BUT_CERTAIN = 0.995;

// A project is read once for each version that is stored, and drawn many times.
const forecasts = new WeakMap<OpenProject, Forecast | Refusal>();

export function forecastOf(project: OpenProject): Forecast | Refusal {
  const known = forecasts.get(project);
  if (known) return known;
  const { job, settings } = project;
  const ruleset = rulesetOf(job.ruleset);
  const state = isStarted(project) ? project.state : ruleset.start(job, settings);
  const forecast = forecastFrom(ruleset, state, job, settings);
  forecasts.set(project, forecast);
  return forecast;
}

export function timeLeftOf(project: OpenProject): Text | undefined {
  const forecast = forecastOf(project);
  if (!forecast.ok || !forecast.finish) return undefined;
  const minutes = Math.max(0, forecast.expectedMinutes - (isStarted(project) ? project.banked : 0));
  const time = { minutes, day: forecast.dayMinutes };
  if (forecast.finish >= ALL_BUT_CERTAIN) return text("project.timeLeft", { time });
  return text("project.timeAndChance", { time, chance: { percent: Math.round(100 * forecast.finish) || 0.01 } });
}

/** The granted time that has gone towards a check which needs more. */
export function bankedOf(project: OpenProject): Text | undefined {
  if (project.phase !== "active" || !project.banked) return undefined;
  const day = rulesetOf(project.job.ruleset).dayMinutes(project.job, project.settings);
  const need = Math.max(project.banked, asksOf(project)[0]?.minutes ?? 0);
  return text("downtime.banked", { done: { minutes: project.banked, day }, need: { minutes: need, day } });
}

export interface OddsView {
  headline: Value;
  lines: Value[];
}

export function oddsOf(project: OpenProject): OddsView {
  const forecast = forecastOf(project);
  if (!forecast.ok) return { headline: { sentences: forecast.reasons }, lines: [] };
  const { finish, ruin, unfinished, quality, expectedChecks, expectedLoss, expectedMinutes, dayMinutes } = forecast;
  const options = rulesetOf(project.job.ruleset)
    .fields()
    .flatMap((field) => field.options ?? []);
  const qualities = Object.entries(quality).map(([id, chance]) => {
    const name = options.find(({ value }) => value === id)?.label ?? id;
    return text("odds.quality", { quality: name, chance: { percent: 100 * chance } });
  });
  const loss = { money: Number(expectedLoss.toFixed(2)) };
  const time = { minutes: expectedMinutes, day: dayMinutes };
  const lines = present<Value>(
    ruin > 0 && text("odds.ruin", { chance: { percent: 100 * ruin }, loss }),
    unfinished > 1e-6 && text("odds.unfinished", { chance: { percent: 100 * unfinished } }),
    qualities.length > 0 && { list: qualities },
    text("odds.expected", { count: Number(expectedChecks.toFixed(1)), time }),
  );
  return { headline: text("odds.finish", { chance: { percent: 100 * finish } }), lines };
}

/** The units left after each step, beside the schedule. */
export function burnDownOf({ state, job, settings, trail, tally }: StartedProject): Chart | undefined {
  const ruleset = rulesetOf(job.ruleset);
  const { units } = ruleset.progress(state, job, settings);
  if (!units || !trail.length) return undefined;
  const day = ruleset.dayMinutes(job, settings);
  const schedule = units.planned * units.minutesEach;
  const plan: [number, number][] = [
    [0, units.planned],
    [schedule, 0],
  ];
  return {
    description: text("project.chart", {
      left: Math.ceil(units.left),
      planned: units.planned,
      time: { minutes: tally.minutes, day },
      schedule: { minutes: schedule, day },
    }),
    series: scaled([trail, plan]),
    top: Math.ceil(Math.max(units.planned, ...trail.map(([, left]) => left))),
    end: { minutes: Math.max(schedule, tally.minutes), day },
    legend: text("project.chartLegend"),
  };
}
