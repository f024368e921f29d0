import { text, type Text } from "../../core/text";
import { unitMinutes } from "../../domain/jobs/figures";
import { forecastOf, plannedJobOf } from "../../domain/projects/days-needed";
import { asksOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { isStarted, type OpenProject, type StartedProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import { scaled, type Chart } from "../kit/widgets";
import type { ViewedProject } from "./actions";
import { shortTime } from "./odds";

/** From this chance of finishing up, a time is given without its chance. */
const ALL_BUT_CERTAIN = 0.995;

/** Beyond this, a part of a day is false precision. */
const ROUNDED_FROM_DAYS = 2;

export function timeLeftOf(project: OpenProject): Text | undefined {
  const forecast = forecastOf(project);
  if (!forecast.ok || !forecast.finish) return undefined;
  const minutes = Math.max(0, forecast.expectedMinutes - (isStarted(project) ? project.banked : 0));
  if (!minutes) return undefined;
  const day = forecast.dayMinutes;
  const planned = plannedJobOf(project);
  const rounded = minutes > ROUNDED_FROM_DAYS * day ? day * Math.round(minutes / day) : minutes;
  const time = shortTime(planned, rounded / (unitMinutes(planned) ?? day));
  if (forecast.finish >= ALL_BUT_CERTAIN) return text("project.timeLeft", { time });
  return text("project.timeAndChance", {
    time,
    chance: { percent: Math.round(100 * forecast.finish) || 100 * forecast.finish },
  });
}

/** The granted time that has gone towards a check which needs more. */
export function bankedOf(project: OpenProject): Text | undefined {
  if (project.phase !== "active" || !project.banked) return undefined;
  const day = rulesetOf(project.job.ruleset).dayMinutes(project.job, project.settings);
  const need = Math.max(project.banked, asksOf(project)[0]?.minutes ?? 0);
  return text("downtime.banked", { done: { minutes: project.banked, day }, need: { minutes: need, day } });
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

/** It goes on for as long as it takes, and not until some set work is done. */
export function isOpenEnded(viewed: ViewedProject): boolean {
  return goalOf(viewed) !== undefined;
}

export function hasForecast(viewed: ViewedProject): boolean {
  return kindOfWork(viewed.project).usesCrew && !isOpenEnded(viewed);
}

export function goalOf({ env, lead, project }: ViewedProject): Text | undefined {
  return kindOfWork(project).goal(env, lead, project);
}
