import { flagPath } from "../../core/flags";
import { roundUp } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { Downtime } from "../../model/records/calendar";
import { fatigueOf } from "../../model/records/crafter";
import { book, downtimeOf, freeTime, lengthOf, noteDays, setDowntime, TICKS_PER_DAY } from "../crafters/calendar";
import { countDays, secondsIn, setClockMark, today } from "../places/days";
import { forgetRenewed } from "../places/uses";
import { actorNamed } from "../users/known-actors";
import { runQueues, type Run } from "./queue";
import { advanceWaitingWork } from "./waiting";

/** The days count as passed from now on, and a new grant takes the place of the last. */
export function grantDays(context: Context, days: number, actors: string[]): Downtime {
  const from = today(context);
  const downtime = { id: context.dice.newId(), days, from, actors: [...new Set(actors)], clocked: false };
  setDowntime(context, downtime);
  forgetRenewed(context, from);
  countDays(context, days);
  return downtime;
}

/** The days are added to the last grant, so that none of its free days lapse. Each actor has only their own part. */
export function extendGrant(context: Context, days: number, actors: string[]): Downtime {
  const last = downtimeOf(context);
  if (!last) return grantDays(context, days, actors);
  const downtime = { ...last, days: last.days + days, actors: [...new Set([...last.actors, ...actors])] };
  const [joint, end] = [roundUp(last.days * TICKS_PER_DAY), roundUp(downtime.days * TICKS_PER_DAY)];
  for (const actor of downtime.actors.filter((uuid) => context.world.actor(uuid))) {
    if (!last.actors.includes(actor)) book(context, last.id, [actor], [[0, joint]], Infinity);
    if (!actors.includes(actor)) book(context, last.id, [actor], [[joint, end]], Infinity);
  }
  setDowntime(context, downtime);
  countDays(context, days);
  return downtime;
}

/** The clock moves once for each grant. */
export function moveClock(context: Context, downtime: Downtime): Text[] {
  if (downtime.clocked) return [];
  context.world.advanceClock(secondsIn(context, downtime.days));
  setDowntime(context, { ...downtime, clocked: true });
  return [text("downtime.clocked", { count: downtime.days })];
}

/** Follows the clock from this time on. It is no longer moved for days that were granted before. */
export function followClockFrom(context: Context, seconds: number): void {
  const downtime = downtimeOf(context);
  if (downtime) setDowntime(context, { ...downtime, clocked: true });
  setClockMark(context, seconds);
}

/** Gives those who were tired. */
function rest(context: Context, actors: string[]): string[] {
  const tired = actors.flatMap((uuid) => context.world.actor(uuid) ?? []).filter(fatigueOf);
  for (const actor of tired) context.world.set(actor, { [flagPath("fatigue")]: null });
  return tired.map(({ uuid }) => uuid);
}

function hasLastDayFree(context: Context, downtime: Downtime, actor: string): boolean {
  const lastDay = Math.max(0, roundUp((downtime.days - 1) * TICKS_PER_DAY));
  return lengthOf(freeTime(context, downtime, [actor], lastDay)) >= TICKS_PER_DAY;
}

/** Works everyone's queue through the days that were just granted, and delivers what falls due. */
export async function letDaysPass(
  context: Context,
  downtime: Downtime,
  days: number,
): Promise<{ runs: Run[]; lines: Text[] }> {
  const actors = downtime.actors.filter((uuid) => context.world.actor(uuid));
  // This puts the step in each one's history, so it can be undone even when nobody had work.
  for (const actor of actors) noteDays(context, downtime, actor);
  const slept = days >= 1 ? rest(context, actors) : [];
  const runs = await runQueues(context, actors);
  const idle = actors.filter((actor) => hasLastDayFree(context, downtime, actor));
  const rested = [...new Set([...slept, ...rest(context, idle)])].map((uuid) => actorOf(context, uuid));
  advanceWaitingWork(context, days);
  const lines = rested.flatMap((actor) =>
    fatigueOf(actor) ? [] : text("fatigue.became.rested", { name: actorNamed(context, actor) }),
  );
  return { runs, lines };
}
