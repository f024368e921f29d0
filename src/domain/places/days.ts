import type { Change } from "../../ledger/transaction";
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

/** Where the clock is followed, these days do not count again when it catches up with them. */
export function countDays(context: Context, days: number): void {
  context.world.setEntry("grants", "today", Number((today(context) + days).toFixed(6)));
  if (optionsOf(context).followClock) setClockMark(context, clockMark(context) + secondsIn(context, days));
}

export function secondsIn({ world }: Env, days: number): number {
  return Math.round(days * world.clock().day);
}

/** The world time up to which days have been counted. */
export function clockMark(env: Env): number {
  return numberGranted(env, "clockMark") ?? env.world.clock().now;
}

export function setClockMark({ world }: Context, seconds: number): void {
  world.setEntry("grants", "clockMark", seconds);
}

/** The whole days that the clock is ahead of the mark, or behind it. 0 unless the GM has it followed. */
export function daysOnClock(env: Env): number {
  if (!optionsOf(env).followClock) return 0;
  const { now, day } = env.world.clock();
  return Math.trunc((now - clockMark(env)) / day) + 0;
}

/** Fits the undoing of a step to the clock: days that it still shows stay counted, or they would be passed again. */
export function keepingClockMark(env: Env, changes: Change[]): Change[] {
  const { now, day } = env.world.clock();
  const clock = changes.reduce((time, change) => time + (change.kind === "clock" ? change.seconds : 0), now);
  const mark = clockMark(env);
  const kept = (rewound: number): number =>
    rewound + day * Math.floor(Math.max(0, Math.min(clock, mark) - rewound) / day);
  return changes.map((change) => {
    if (change.kind !== "setting") return change;
    const entries = change.entries.map(({ key, from, to }) =>
      key === "clockMark" && typeof from === "number" && typeof to === "number"
        ? { key, from: mark, to: kept(mark - from + to) }
        : { key, from, to },
    );
    return { ...change, entries };
  });
}
