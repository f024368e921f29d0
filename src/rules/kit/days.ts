// Work that is counted in whole days.

import { text } from "../../core/text";
import type { Ask, Progress } from "../contract/ruleset";
import { integer, jobFieldsOf } from "./table";

export const DAY_MINUTES = 480;
export const MOST_DAYS = 3650;

export const DAYS_FIELDS = jobFieldsOf(
  { item: { days: integer(1, 1, MOST_DAYS) } },
  (name) => `activity.field.${name}`,
);

export const daysBegun = (minutes: number): number => Math.ceil(minutes / DAY_MINUTES);
export const daysDone = (minutes: number): number => Math.floor(minutes / DAY_MINUTES);

/** The lead's own labour, up to the end of a day. */
export function daysAsk(worked: number, lastDay: number): Ask {
  const minutes = lastDay * DAY_MINUTES - worked;
  const label = text("activity.daysToGo", { count: daysBegun(minutes) });
  return { id: "days", kind: "labour", who: 0, label, minutes, workers: [0] };
}

export function daysProgress(worked: number, days: number): Progress {
  const label = text("activity.progress", { done: daysDone(worked), count: days });
  return { done: worked / (days * DAY_MINUTES), label };
}
