import { roundDown, roundUp } from "../../rules/numbers";
import type { Ask } from "../../rules/ruleset";
import { text } from "../../rules/text";
import type { Booking, Span } from "../downtime/booking";
import { book, downtimeOf, freeTime, lengthOf, TICKS_PER_DAY, unbook } from "../downtime/calendar";
import { permit } from "./consent";
import type { Project } from "./project";
import type { Sitting } from "./sitting";
import { actorsAt } from "./step";

function opening(
  sitting: Sitting,
  workers: number[],
): { grant: string; actors: string[]; free: Span[]; perMinute: number } | undefined {
  const { context, lead, project, ruleset } = sitting;
  const downtime = downtimeOf(context);
  if (!downtime?.actors.includes(lead)) return undefined;
  const actors = actorsAt(sitting, workers).filter((uuid) => downtime.actors.includes(uuid));
  // One part of a project follows another, even when different people do them.
  const free = freeTime(context, downtime, actors, project.reached?.grant === downtime.id ? project.reached.tick : 0);
  return {
    grant: downtime.id,
    actors,
    free,
    perMinute: TICKS_PER_DAY / ruleset.dayMinutes(project.job, project.settings),
  };
}

/** How many minutes of granted time all these workers still have together. */
export function minutesFree(sitting: Sitting, workers: number[]): number {
  const open = opening(sitting, workers);
  return open ? roundDown(lengthOf(open.free) / open.perMinute) : 0;
}

/** Counts work against the granted time, as far as there is any. */
export function spendTime(sitting: Sitting, workers: number[], wanted: number): Booking[] {
  const minutes = Math.max(0, wanted - sitting.project.banked);
  sitting.project.banked -= wanted - minutes;
  const open = minutes ? opening(sitting, workers) : undefined;
  if (!open) return [];
  const booking = book(sitting.context, open.grant, open.actors, open.free, roundUp(minutes * open.perMinute));
  const tick = booking.spans.at(-1)?.[1];
  if (tick === undefined) return [];
  sitting.project.reached = { grant: open.grant, tick };
  return [booking];
}

/** Gives back the time that was set aside for checks which wait. False when it was of a grant that has since ended. */
export function freeBookedTime(sitting: Sitting, { bookings, banked }: NonNullable<Project["pending"]>): boolean {
  const { context, lead, project } = sitting;
  project.banked = banked;
  for (const booking of bookings.toReversed()) {
    unbook(context, { ...booking, actors: booking.actors.filter((uuid) => permit(context, lead, project, uuid)) });
    project.reached = { grant: booking.grant, tick: booking.spans[0]?.[0] ?? 0 };
  }
  return bookings.some(({ grant }) => grant === downtimeOf(context)?.id);
}

/** Counts the checks that were made, in place of the time that was set aside while they waited. */
export function rebook(sitting: Sitting, pending: NonNullable<Project["pending"]>, made: Ask[]): void {
  const isOfThisGrant = freeBookedTime(sitting, pending);
  for (const { workers, minutes } of made) {
    if (isOfThisGrant) spendTime(sitting, workers, minutes);
    else sitting.project.banked = Math.max(0, sitting.project.banked - minutes);
  }
}

/** Puts what time there is towards a check that takes longer, which a later grant can then complete. */
export function bankTime(sitting: Sitting, ask: Ask): void {
  const { project, report } = sitting;
  const banked = project.banked + minutesFree(sitting, ask.workers);
  spendTime(sitting, ask.workers, banked);
  project.banked = banked;
  project.turn++;
  report.lines.push(
    text("downtime.banked", {
      done: { minutes: banked, day: report.day },
      need: { minutes: ask.minutes, day: report.day },
    }),
  );
}
