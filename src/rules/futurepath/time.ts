import { roundUp } from "../../core/numbers";
import { text, type Value } from "../../core/text";
import type { Fields, JobDraft } from "./job";
import type { Settings } from "./settings";
import { sizeName, sizeStep, type Help } from "./tables";

/** Rule 14: general equipment from Fine to Small. */
const SMALL_GEAR_MINUTES = [20, 120, 240, 360];
const MIN_MINUTES = 20;
const VESSEL_DAYS = 15;
const MAX_SHIFTS = 3;

/** All in minutes of work. Half days spread the same minutes over twice the days. */
export interface Schedule {
  day: number;
  /** For one person, after the workshop. */
  base: number;
  /** Rule 16. */
  floor: number;
  /** The GM's own figure, which no crew shortens. */
  fixed: number | null;
}

/** Rule 23. */
function repairTime(draft: JobDraft, day: number, { daysPerScar }: Settings): number {
  const { holdsPerson, scars, size } = draft.job;
  if (holdsPerson) {
    const days = scars * daysPerScar;
    draft.say("duration", 23, "futurepath.line.vesselRepair", { scars, count: days });
    return days * day;
  }
  const minutes = sizeStep(size) > 0 ? 240 : 120;
  draft.say("duration", 23, "futurepath.line.repairTime", { size: sizeName(size), time: { minutes } });
  return minutes;
}

export function span(minutes: number, day: number): Value {
  return minutes % day ? { minutes } : text("futurepath.days", { count: minutes / day });
}

/** Rule 14. */
function baseTime({ days, category, size, heavy }: Fields, day: number): { base: number; cause: string } {
  if (days) return { base: days * day, cause: "own" };
  const step = sizeStep(size);
  if (category === "gear") return { base: SMALL_GEAR_MINUTES[step + 4] ?? (step + 1) * day, cause: "gear" };
  const isBulky = heavy || step > 0;
  return { base: (isBulky ? 5 : 2) * day, cause: "other" };
}

/** Rules 14 to 16. */
function makingTime(draft: JobDraft, day: number, workshop: boolean): number {
  const { size, holdsPerson } = draft.job;
  const { base, cause } = baseTime(draft.job, day);
  draft.say("duration", 14, `futurepath.line.base.${cause}`, { size: sizeName(size), time: span(base, day) });
  if (holdsPerson) draft.say("duration", 16, "futurepath.line.vessel", { days: VESSEL_DAYS });
  if (holdsPerson || !workshop) return base;
  const halved = base > day ? Math.floor(base / day / 2) * day : Math.max(MIN_MINUTES, roundUp(base / 2));
  draft.say("duration", 15, "futurepath.line.workshop", { time: span(halved, day) });
  return halved;
}

export function scheduleOf(draft: JobDraft, workshop: boolean, settings: Settings): Schedule {
  const { task, holdsPerson, fixedTime: fixed } = draft.job;
  const day = settings.dayHours * 60;
  if (task === "repair") return { day, base: repairTime(draft, day, settings), floor: 0, fixed };
  return { day, base: makingTime(draft, day, workshop), floor: holdsPerson && !fixed ? VESSEL_DAYS * day : 0, fixed };
}

function speedOf(help: Help, size: number): number {
  if (help === "divide") return size;
  return help === "shifts" ? Math.min(size, MAX_SHIFTS) : 1;
}

/** Rules 17, 19 and 20: the time for a crew of `size`. */
export function crewTime({ day, base, floor, fixed }: Schedule, help: Help, size: number): number {
  if (fixed !== null) return fixed;
  const shared = base < day ? base : Math.ceil(base / day / speedOf(help, size)) * day;
  return Math.max(floor, shared);
}

/** Rule 12: the days that a good margin can take off. */
export function spareDays({ day, floor }: Schedule, minutes: number): number {
  return Math.max(0, Math.floor((minutes - Math.max(day, floor)) / day));
}

/** Rule 20: the time to redo `part` of the whole, and how many of the crew do it. */
export function reworkOf(
  { day, base, fixed }: Schedule,
  part: number,
  crew: number,
): { size: number; minutes: number } {
  const sharedBy = fixed && fixed >= day ? crew : 1;
  const whole = fixed ? fixed * sharedBy : base;
  const size = roundUp((whole * part) / day) > 1 ? crew : 1;
  const unit = whole < day ? 1 : day;
  return { size, minutes: Math.max(1, roundUp((whole * part) / size / unit)) * unit };
}
