import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import { entryAt } from "../settings/entries";
import { optionsOf } from "../settings/options";

// The count of days that have passed, by which uses come back, and how far the world clock has been followed.

/** Past this many at once, the clock's days wait for the GM's word. */
export const MOST_DAYS_UNASKED = 30;

function numberGranted({ world }: Env, key: string): number | undefined {
  const stored = entryAt(world, "grants", key);
  return typeof stored === "number" ? stored : undefined;
}

export function today(env: Env): number {
  return numberGranted(env, "today") ?? 0;
}

export function countDays(context: Context, days: number): void {
  context.world.setEntry("grants", "today", Number((today(context) + days).toFixed(6)));
}

/** The world time up to which days have been counted. */
export function clockMark(env: Env): number {
  return numberGranted(env, "clockMark") ?? env.world.clock().now;
}

export function setClockMark({ world }: Context, seconds: number): void {
  world.setEntry("grants", "clockMark", seconds);
}

/** Counts from now on, but never over days that were counted before. */
export function markClock(context: Context): void {
  setClockMark(context, Math.max(clockMark(context), context.world.clock().now));
}

/** The whole days that the clock is ahead of the mark, or behind it. 0 unless the GM has it followed. */
export function daysOnClock(env: Env): number {
  if (!optionsOf(env).followClock) return 0;
  const { now, day } = env.world.clock();
  return Math.trunc((now - clockMark(env)) / day) + 0;
}

/** Moves the clock over days that have been counted already. */
export function advanceClock(context: Context, days: number): void {
  const { now, day } = context.world.clock();
  const seconds = Math.round(days * day);
  const mark = clockMark(context);
  context.world.advanceClock(seconds);
  if (optionsOf(context).followClock) setClockMark(context, Math.max(mark, Math.min(mark, now) + seconds));
}
