import * as v from "valibot";
import { roundUp } from "../../core/numbers";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { calendarRecord, Downtime, type Booking, type Span } from "../../model/records/calendar";
import { entryAt } from "../settings/entries";

/** Rulesets differ in the hours of a working day, so granted time is counted in parts of one. 8, 9 and 10 divide it. */
export const TICKS_PER_DAY = 21_600;

export function downtimeOf({ world }: Env): Downtime | undefined {
  const stored = v.safeParse(Downtime, entryAt(world, "grants", "downtime"));
  return stored.success ? stored.output : undefined;
}

export function setDowntime({ world }: Context, downtime: Downtime | null): void {
  world.setEntry("grants", "downtime", downtime);
}

export function lengthOf(spans: Span[]): number {
  return spans.reduce((total, [from, to]) => total + to - from, 0);
}

/** What is left of `spans` once `cuts` are taken out. */
function without(spans: Span[], cuts: Span[]): Span[] {
  const cut = (kept: Span[], [start, end]: Span): Span[] =>
    kept
      .flatMap(([from, to]): Span[] => [
        [from, Math.min(to, start)],
        [Math.max(from, end), to],
      ])
      .filter(([from, to]) => from < to);
  return cuts.reduce(
    cut,
    spans.filter(([from, to]) => from < to),
  );
}

function merged(spans: Span[]): Span[] {
  const all: Span[] = [[0, Number.MAX_SAFE_INTEGER]];
  return without(all, without(all, spans));
}

function busy(env: Env, grant: string, actor: string): Span[] {
  const calendar = calendarRecord.read(actorOf(env, actor));
  return calendar.grant === grant ? calendar.busy : [];
}

function setBusy(context: Context, grant: string, actor: string, spans: Span[]): void {
  calendarRecord.write(context, actor, { ...calendarRecord.read(actorOf(context, actor)), grant, busy: spans });
}

/** Notes on the actor how many days of the grant have passed. */
export function noteDays(context: Context, { id, days }: Downtime, actor: string): void {
  calendarRecord.write(context, actor, { grant: id, days, busy: busy(context, id, actor) });
}

/** The time, from a tick on, at which all of these people are free. */
export function freeTime(env: Env, downtime: Downtime, actors: string[], from = 0): Span[] {
  const taken = actors.flatMap((actor) => busy(env, downtime.id, actor));
  return without([[from, roundUp(downtime.days * TICKS_PER_DAY)]], taken);
}

/** Sets aside the first `ticks` of some free time, or all of it if there is less. */
export function book(context: Context, grant: string, actors: string[], free: Span[], ticks: number): Booking {
  const spans: Span[] = [];
  for (const [from, to] of free) {
    const length = Math.min(to - from, ticks - lengthOf(spans));
    if (length > 0) spans.push([from, from + length]);
  }
  for (const actor of spans.length ? actors : []) {
    setBusy(context, grant, actor, merged([...busy(context, grant, actor), ...spans]));
  }
  return { grant, actors, spans };
}

export function unbook(context: Context, { grant, actors, spans }: Booking): void {
  if (downtimeOf(context)?.id !== grant) return;
  for (const actor of actors) setBusy(context, grant, actor, without(busy(context, grant, actor), spans));
}

export function daysLeft(env: Env, downtime: Downtime, actor: string): number {
  return lengthOf(freeTime(env, downtime, [actor])) / TICKS_PER_DAY;
}

/** The days of downtime that the actor has not used. */
export function freeDaysOf(env: Env, actor: string): number {
  const downtime = downtimeOf(env);
  return downtime?.actors.includes(actor) ? daysLeft(env, downtime, actor) : 0;
}

export function hasFreeTime(env: Env, actor: string): boolean {
  return freeDaysOf(env, actor) > 0;
}
