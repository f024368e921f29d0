// How much downtime work takes.

import { clamp, roundUp } from "../../core/numbers";
import type { Reason } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import { isStarted, type OpenProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { StartedDraft } from "../../model/work/project-draft";
import type { Refusal } from "../../rules/contract/ruleset";
import { forecastFrom, type Forecast } from "../../rules/forecast";
import { MOST_DAYS } from "../../rules/kit/days";
import { plannedMinutes, type PlannedJob } from "../jobs/figures";
import { optionsOf, rulesetOf } from "../settings/options";
import type { Viewer } from "../users/secret";
import { asksOf, quoteOf } from "./read";

/** Whether the world's settings keep the user from doing so much work outside downtime. */
export function isTooLongForNow(env: Env, { isGM }: Viewer, minutes: number): boolean {
  const { timeOnly, freeMinutes } = optionsOf(env);
  return timeOnly && !isGM && (minutes > freeMinutes || !freeMinutes);
}

export function plannedJobOf(project: OpenProject): PlannedJob {
  const { job, settings } = project;
  return { ruleset: rulesetOf(job.ruleset), job, jobContext: { settings }, quote: quoteOf(project) };
}

export function plannedMinutesOf(project: OpenProject): number {
  return plannedMinutes(plannedJobOf(project));
}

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

/** The days of work that are likely to be left. Where the forecast would give away a secret, it goes by the plan. */
export function daysToGo(project: OpenProject): number {
  const { job, settings, tally } = project;
  const ruleset = rulesetOf(job.ruleset);
  const started = isStarted(project) ? project : undefined;
  const isSecret = started?.rolledBlind || kindOfWork(project).hidesOdds(project);
  const forecast = isSecret ? undefined : forecastOf(project);
  const left = forecast?.ok && forecast.finish ? forecast.expectedMinutes : plannedMinutesOf(project) - tally.minutes;
  const minutes = Math.max(left, asksOf(project)[0]?.minutes ?? 0) - (started?.banked ?? 0);
  return clamp(minutes / ruleset.dayMinutes(job, settings), 0, MOST_DAYS);
}

/** Work with no set end takes a day at a time. */
export function daysToAskFor(env: Env, lead: string, project: OpenProject): number {
  return kindOfWork(project).goal(env, lead, project) ? 1 : Math.max(1, roundUp(daysToGo(project)));
}

export const isLackOfDowntime = ({ code }: Reason): boolean => code === "no-downtime";

/** Where a player's work has stopped for want of downtime, the GM is asked for the rest. Says whether they were. */
export function askForDaysIfShort({ context, lead, project, report, ending }: StartedDraft): boolean {
  const isShort = !ending && project.phase === "active" && !context.sender.isGM && report.lines.some(isLackOfDowntime);
  project.daysAsked = isShort ? daysToAskFor(context, lead, { ...project }) : undefined;
  if (!isShort) return false;
  project.setAside = false;
  report.lines = report.lines.filter((line) => !isLackOfDowntime(line));
  return true;
}
