import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { calendarRecord, type Downtime } from "../../model/records/calendar";
import { setDowntime } from "../crafters/calendar";
import { advanceClock, countDays, today } from "../places/days";
import { forgetRenewed } from "../places/uses";
import { advanceCommissions } from "./commissions";
import { runQueues, type Run } from "./queue";

/** The days count as passed from now on, and a new grant takes the place of the last. */
export function grantDays(context: Context, days: number, actors: string[]): Downtime {
  const from = today(context);
  const downtime = { id: context.dice.newId(), days, from, actors: [...new Set(actors)], clocked: false };
  setDowntime(context, downtime);
  forgetRenewed(context, from);
  countDays(context, days);
  return downtime;
}

/** The clock moves once for each grant. */
export function moveClock(context: Context, downtime: Downtime): Text[] {
  if (downtime.clocked) return [];
  advanceClock(context, downtime.days);
  setDowntime(context, { ...downtime, clocked: true });
  return [text("downtime.clocked", { count: downtime.days })];
}

/** Grants the time, works everyone's queue and delivers what falls due. */
export async function letDaysPass(
  context: Context,
  days: number,
  actors: string[],
): Promise<{ downtime: Downtime; runs: Run[] }> {
  const downtime = grantDays(context, days, actors);
  // This puts the step in each one's history, so it can be undone even when nobody had work.
  for (const actor of downtime.actors) calendarRecord.write(context, actor, { grant: downtime.id, busy: [] });
  const runs = await runQueues(context, downtime.actors);
  advanceCommissions(context, days);
  return { downtime, runs };
}
