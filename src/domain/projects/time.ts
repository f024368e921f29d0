import { roundDown, roundUp } from "../../core/numbers";
import { text } from "../../core/text";
import type { Booking, Span } from "../../model/records/calendar";
import type { WaitingChecks } from "../../model/records/project";
import type { StartedDraft } from "../../model/work/project-draft";
import type { Ask } from "../../rules/contract/ruleset";
import { book, downtimeOf, freeTime, lengthOf, TICKS_PER_DAY, unbook } from "../crafters/calendar";
import { permit } from "./consent";
import { actorsAt } from "./step";

function opening(
  draft: StartedDraft,
  workers: number[],
): { grant: string; actors: string[]; free: Span[]; perMinute: number } | undefined {
  const { context, lead, project, ruleset } = draft;
  const downtime = downtimeOf(context);
  if (!downtime?.actors.includes(lead)) return undefined;
  const actors = actorsAt(draft, workers).filter((uuid) => downtime.actors.includes(uuid));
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
export function minutesFree(draft: StartedDraft, workers: number[]): number {
  const open = opening(draft, workers);
  return open ? roundDown(lengthOf(open.free) / open.perMinute) : 0;
}

/** Counts work against the granted time, as far as there is any. */
export function spendTime(draft: StartedDraft, workers: number[], wanted: number): Booking[] {
  const minutes = Math.max(0, wanted - draft.project.banked);
  draft.project.banked -= wanted - minutes;
  const open = minutes ? opening(draft, workers) : undefined;
  if (!open) return [];
  const booking = book(draft.context, open.grant, open.actors, open.free, roundUp(minutes * open.perMinute));
  const tick = booking.spans.at(-1)?.[1];
  if (tick === undefined) return [];
  draft.project.reached = { grant: open.grant, tick };
  return [booking];
}

/** Gives back the time that was set aside for checks which wait. False when it was of a grant that has since ended. */
export function freeBookedTime(
  draft: Pick<StartedDraft, "context" | "lead" | "project">,
  { bookings, banked }: WaitingChecks,
): boolean {
  const { context, lead, project } = draft;
  project.banked = banked;
  for (const booking of bookings.toReversed()) {
    unbook(context, { ...booking, actors: booking.actors.filter((uuid) => permit(context, lead, project, uuid)) });
    project.reached = { grant: booking.grant, tick: booking.spans[0]?.[0] ?? 0 };
  }
  return bookings.some(({ grant }) => grant === downtimeOf(context)?.id);
}

/** Counts the checks that were made, in place of the time that was set aside while they waited. */
export function rebook(draft: StartedDraft, pending: WaitingChecks, made: Ask[]): void {
  const isOfThisGrant = freeBookedTime(draft, pending);
  for (const { workers, minutes } of made) {
    if (isOfThisGrant) spendTime(draft, workers, minutes);
    else draft.project.banked = Math.max(0, draft.project.banked - minutes);
  }
}

/** Puts what time there is towards a check that takes longer, which a later grant can then complete. */
export function bankTime(draft: StartedDraft, ask: Ask): void {
  const { project, report } = draft;
  const banked = project.banked + minutesFree(draft, ask.workers);
  spendTime(draft, ask.workers, banked);
  project.banked = banked;
  project.turn++;
  report.lines.push(
    text("downtime.banked", {
      done: { minutes: banked, day: report.day },
      need: { minutes: ask.minutes, day: report.day },
    }),
  );
}

/** The day, by the count of those that have passed, on which these workers' free time begins. */
export function firstFreeDay(draft: StartedDraft, workers: number[]): number | undefined {
  const [span] = opening(draft, workers)?.free ?? [];
  const downtime = downtimeOf(draft.context);
  return span && downtime && downtime.from + Math.floor(span[0] / TICKS_PER_DAY);
}

/** Leaves the granted time before a day to other work. */
export function waitUntil({ context, project }: StartedDraft, day: number): void {
  const downtime = downtimeOf(context);
  if (downtime) project.reached = { grant: downtime.id, tick: roundUp(day - downtime.from) * TICKS_PER_DAY };
}

/** How far the queues have come, from 0 to 1, given that they are worked in the order of the grant's actors. */
export function shareOfGrantReached({ context, lead, project: { reached } }: StartedDraft): number {
  const downtime = downtimeOf(context);
  if (!downtime || reached?.grant !== downtime.id) return 0;
  const own = reached.tick / (downtime.days * TICKS_PER_DAY);
  return Math.min(1, (downtime.actors.indexOf(lead) + own) / downtime.actors.length);
}
