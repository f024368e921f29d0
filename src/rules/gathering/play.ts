import { text } from "../../core/text";
import { drawAsk } from "../contract/draw";
import type { Ask, Ending, Input, Outcome, RollAsk, Stepped } from "../contract/ruleset";
import { countAsk, countOf, delivery, isFixedCount, judgeCount } from "../kit/count";
import { checkAsk, judgeCheck } from "../kit/skill-check";
import type { Calculation } from "./job";

export type State = {
  /** Attempts that have not been begun. */
  left: number;
  /** The draws that the present attempt has yet to make, or the rungs of the ladder that it has yet to collect. */
  draws: number;
  /** The row that was drawn and has yet to be counted, or -1. */
  row: number;
  /** Some attempt has succeeded. */
  found: boolean;
  over: boolean;
};

export const FRESH: State = { left: 0, draws: 0, row: -1, found: false, over: false };
const DRAWS_FOR: Record<string, number> = { "critical-success": 2, success: 1 };

function draw({ finds }: Calculation, minutes: number, workers: number[]): RollAsk {
  const rows = finds.map(({ label, weight }, row) => ({ id: String(row), label, weight }));
  return { ...drawAsk({ id: "draw", who: 0, label: text("gathering.draw"), minutes, workers }, rows), minor: true };
}

export function asks(state: State, calculation: Calculation): Ask[] {
  const { job, finds, check, ladder, workers } = calculation;
  if (state.over) return [];
  const drawn = finds[state.row];
  if (drawn) return [countAsk(drawn)];
  if (state.draws) return [{ ...draw(calculation, 0, []), follows: true }];
  if (check) return [checkAsk(check, job.minutes, workers)];
  // With no check, all of a ladder is one thing to draw.
  const all = [{ label: text("gathering.everything"), weight: 1, count: "" }];
  return [draw(ladder ? { ...calculation, finds: all } : calculation, job.minutes, workers)];
}

/** On a ladder, the outcome's value is how many rungs the roll meets. */
export function judge(ask: RollAsk, total: number, { settings, ladder }: Calculation): Outcome {
  if (ask.id === "count") return judgeCount(total);
  if (!ladder) return judgeCheck(ask, total, settings);
  const met = ladder.filter(({ check }) => !check || (check.under ? total <= check.against : total >= check.against));
  return { id: judgeCheck(ask, total, settings).id === "failure" ? "failure" : "success", value: met.length };
}

/** For an outcome that was entered without a total: a success meets the easiest DC, and a critical success all. */
function rungsMet({ id, value }: Outcome, { ladder = [], check: easiest }: Calculation): number {
  if (value !== undefined) return value;
  const isMet = ({ check }: (typeof ladder)[number]): boolean =>
    !check || id === "critical-success" || (id === "success" && check.against === easiest?.against);
  return ladder.filter(isMet).length;
}

/** Gives the rungs that are left, up to one whose count must be rolled. */
function collected({ state, effects }: Stepped<State>, { ladder, finds }: Calculation): Stepped<State> {
  if (!ladder) return { state, effects };
  const [next, given] = [{ ...state, found: state.found || state.draws > 0 }, [...effects]];
  while (next.draws && next.row < 0) {
    next.draws -= 1;
    const row = ladder[next.draws]?.row ?? 0;
    const count = finds[row]?.count ?? "0";
    if (isFixedCount(count)) given.push(delivery(row, Number(count)));
    else next.row = row;
  }
  return { state: next, effects: given };
}

function drawn(before: State, { id }: Outcome, { finds }: Calculation): Stepped<State> {
  const row = Number(id);
  const count = finds[row]?.count ?? "0";
  const state = { ...before, draws: Math.max(0, before.draws - 1), found: true };
  return isFixedCount(count)
    ? { state, effects: [delivery(row, Number(count))] }
    : { state: { ...state, row }, effects: [] };
}

function rolled(state: State, ask: RollAsk, outcome: Outcome, calculation: Calculation): Stepped<State> {
  if (ask.id === "count")
    return { state: { ...state, row: -1 }, effects: [delivery(state.row, countOf(ask, outcome))] };
  if (calculation.ladder) return { state: { ...state, draws: rungsMet(outcome, calculation) }, effects: [] };
  if (ask.id === "draw") return drawn(state, outcome, calculation);
  return { state: { ...state, draws: DRAWS_FOR[outcome.id] ?? 0 }, effects: [] };
}

function ending({ left, found }: State, attempts: number): Ending {
  if (found) return "finished";
  return left < attempts ? "ruined" : "cancelled";
}

function ended({ state, effects }: Stepped<State>, { job }: Calculation): Stepped<State> {
  return {
    state: { ...state, over: true },
    effects: [...effects, { kind: "end", status: ending(state, job.attempts) }],
  };
}

export function step(before: State, input: Input, calculation: Calculation): Stepped<State> {
  if (input.kind === "cancel" && !before.over) return ended({ state: before, effects: [] }, calculation);
  if (input.kind !== "roll" || before.over) return { state: before, effects: [] };

  const { ask, outcome } = input;
  const begun = ask.follows ? before : { ...before, left: before.left - 1 };
  const result = collected(rolled(begun, ask, outcome, calculation), calculation);
  if (ask.minutes) result.effects.unshift({ kind: "time", minutes: ask.minutes, workers: ask.workers });
  const { left, draws, row } = result.state;
  return left || draws || row >= 0 ? result : ended(result, calculation);
}
