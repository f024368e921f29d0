import { roundDown } from "../../core/numbers";
import { text } from "../../core/text";
import { drawAsk } from "../contract/draw";
import type { Ask, Effect, Input, Outcome, Stepped } from "../contract/ruleset";
import { settle } from "../kit/common";
import { delivery } from "../kit/count";
import { checkAsk } from "../kit/skill-check";
import { COMES_BACK, type Calculation } from "./job";

/** `held` is in coins, and `left` in minutes. `draws` are owed once the work has succeeded. */
export type State = { held: number; left: number; over: boolean; draws?: number };

export const OVER: State = { held: 0, left: 0, over: true };

const LEAD = [0];

export function asks({ left, over, draws }: State, { check, rows }: Calculation): Ask[] {
  if (over) return [];
  if (draws) {
    const label = text("gathering.draw");
    const choices = rows.map(({ weight }, row) => ({ id: String(row), label, weight }));
    return [
      { ...drawAsk({ id: "draw", who: 0, label, minutes: 0, workers: [] }, choices), follows: true, minor: true },
    ];
  }
  if (check) return [checkAsk(check, left, LEAD)];
  return [{ id: "work", kind: "labour", who: 0, label: text("recipe.work"), minutes: left, workers: LEAD }];
}

function timeSpent(minutes: number): Effect[] {
  return minutes ? [{ kind: "time", minutes, workers: LEAD }] : [];
}

function drawn(state: State, { id }: Outcome, { rows }: Calculation): Stepped<State> {
  const { output = 0, count = 0 } = rows[Number(id)] ?? {};
  const draws = (state.draws ?? 1) - 1;
  const effects = [delivery(output, count), ...(draws ? [] : settle("finished", 0, 0))];
  return { state: draws ? { ...state, draws } : OVER, effects };
}

function finished({ held, left }: State, { draws }: Calculation): Stepped<State> {
  if (draws) return { state: { held, left: 0, over: false, draws }, effects: timeSpent(left) };
  return {
    state: OVER,
    effects: [...timeSpent(left), { kind: "deliver", condition: {} }, ...settle("finished", 0, 0)],
  };
}

/** Rule 5. */
function failed({ held, left }: State, { job }: Calculation): Stepped<State> {
  const share = COMES_BACK[job.comesBack];
  return { state: OVER, effects: [...timeSpent(left), ...settle("ruined", held, roundDown(held * share), share)] };
}

function cancelled({ held, left }: State, { minutes, settings }: Calculation, begun = false): Stepped<State> {
  const share = begun || left < minutes ? settings.cancelShare / 100 : 1;
  return { state: OVER, effects: settle("cancelled", held, roundDown(held * share), share) };
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  switch (input.kind) {
    case "roll":
      if (state.draws) return drawn(state, input.outcome, calculation);
      return input.outcome.id === "failure" ? failed(state, calculation) : finished(state, calculation);
    case "labour":
      if (input.minutes >= state.left) return finished(state, calculation);
      return { state: { ...state, left: state.left - input.minutes }, effects: timeSpent(input.minutes) };
    case "cancel":
      return cancelled(state, calculation, input.begun);
    default:
      return { state, effects: [] };
  }
}
