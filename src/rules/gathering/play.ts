import { text } from "../../core/text";
import { drawAsk } from "../contract/draw";
import type { Ask, Ending, Input, Outcome, RollAsk, Stepped } from "../contract/ruleset";
import { countAsk, countOf, delivery, isFixedCount, judgeCount } from "../kit/count";
import { checkAsk, judgeCheck } from "../kit/skill-check";
import type { Calculation } from "./job";

export type State = {
  /** Attempts that have not been begun. */
  left: number;
  /** The draws that the present attempt has yet to make. */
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
  const { job, finds, check, workers } = calculation;
  if (state.over) return [];
  const drawn = finds[state.row];
  if (drawn) return [countAsk(drawn)];
  if (state.draws) return [{ ...draw(calculation, 0, []), follows: true }];
  return [check ? checkAsk(check, job.minutes, workers) : draw(calculation, job.minutes, workers)];
}

export function judge(ask: RollAsk, total: number, { settings }: Calculation): Outcome {
  return ask.id === "count" ? judgeCount(total) : judgeCheck(ask, total, settings);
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
  const result = rolled(begun, ask, outcome, calculation);
  if (ask.minutes) result.effects.unshift({ kind: "time", minutes: ask.minutes, workers: ask.workers });
  const { left, draws, row } = result.state;
  return left || draws || row >= 0 ? result : ended(result, calculation);
}
