import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Ask, Effect, Input, Stepped } from "../contract/ruleset";
import { isLike } from "../contract/values";
import { note, refund, settle } from "../kit/common";
import { BANDS, calculate, gainOf, spanOf, type Calculation } from "./calculation";
import { MAX_UNITS } from "./job";

export type State = {
  /** Units left, rounded up. */
  left: number;
  /** What rounding up added, as an exact fraction below 1. It is text, as its terms can outgrow a number. */
  slack: string;
  /** The schedule in force, and the first one. */
  schedule: number;
  planned: number;
  /** Coins of the cost. */
  held: number;
  begun: boolean;
  over: boolean;
};

const FRESH: State = { left: 0, slack: "0/1", schedule: 0, planned: 0, held: 0, begun: false, over: false };

const OUTCOMES = BANDS.map(({ id, tone }) => ({ id, tone, label: text(`assembly.outcome.${id}`) }));
const FIRST_OUTCOMES = OUTCOMES.map((outcome) =>
  outcome.id === "severe" ? { ...outcome, label: text("assembly.outcome.firstSevere") } : outcome,
);

export function start({ units, bill }: Calculation): State {
  return { ...FRESH, left: units, schedule: units, planned: units, held: bill };
}

export function readState(stored: unknown): State | undefined {
  if (!isLike(stored, FRESH) || !/^\d+\/[1-9]\d*$/.test(stored.slack)) return undefined;
  const { left, schedule, planned } = stored;
  return [left, schedule - 1, planned - 1].every((count) => Number.isInteger(count) && count >= 0) ? stored : undefined;
}

export function asks(state: State, { paused, job, minutes, workers, formula, dr, notes }: Calculation): Ask[] {
  if (state.over || paused) return [];
  return [
    {
      id: "check",
      kind: "roll",
      who: 0,
      label: text("assembly.check", { left: spanOf(job.term, state.left) }),
      minutes,
      workers,
      formula,
      against: dr,
      under: false,
      outcomes: state.begun ? OUTCOMES : FIRST_OUTCOMES,
      notes,
    },
  ];
}

function gcd(a: bigint, b: bigint): bigint {
  while (b) [a, b] = [b, a % b];
  return a;
}

/** Rule 4. */
function rescaled(state: State, schedule: number): State {
  const [over = 0n, under = 1n] = state.slack.split("/").map(BigInt);
  const top = (BigInt(state.left) * under - over) * BigInt(schedule);
  const bottom = under * BigInt(state.schedule);
  const left = (top + bottom - 1n) / bottom;
  const slack = left * bottom - top;
  const common = gcd(slack, bottom);
  return { ...state, left: Number(left), slack: `${slack / common}/${bottom / common}`, schedule };
}

function amend(state: State, { units, job, paused }: Calculation): Stepped<State> {
  // Rule 2: with nobody, the project keeps its last schedule.
  if (paused) return { state, effects: [note("assembly.note.paused")] };
  if (units > MAX_UNITS) refuse("assembly.tooLong", { limit: spanOf(job.term, MAX_UNITS) });
  if (units === state.schedule) return { state, effects: [] };
  const next = rescaled(state, units);
  const values = { schedule: spanOf(job.term, units), left: spanOf(job.term, next.left) };
  return { state: next, effects: [note("assembly.note.rescheduled", values, "schedule")] };
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  if (state.over) return { state, effects: [] };
  if (input.kind === "amend") return amend(state, calculate(input.job, calculation.settings));
  if (input.kind === "cancel") {
    const back = refund({ held: state.held, begun: input.begun || state.begun }, false, calculation.settings);
    const effects = settle("cancelled", state.held, back);
    return { state: { ...state, held: 0, over: true }, effects };
  }
  if (input.kind !== "roll") return { state, effects: [] };

  const effects: Effect[] = [{ kind: "time", minutes: input.ask.minutes, workers: input.ask.workers }];
  // Rule 6: no ground is lost in the first unit.
  const gain = Math.max(gainOf(input.outcome), state.begun ? -1 : 0);
  const left = Math.max(0, state.left - gain);
  if (left) return { state: { ...state, left, begun: true }, effects };
  effects.push({ kind: "deliver", condition: {} }, ...settle("finished", 0, 0));
  return { state: { ...state, left, held: 0, begun: true, over: true }, effects };
}
