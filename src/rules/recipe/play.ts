import { roundDown } from "../../core/numbers";
import { text } from "../../core/text";
import type { Ask, Effect, Input, Stepped } from "../contract/ruleset";
import { settle } from "../kit/common";
import { checkAsk } from "../kit/skill-check";
import { COMES_BACK, type Calculation } from "./job";

/** `held` is in coins, and `left` in minutes. */
export type State = { held: number; left: number; over: boolean };

export const OVER: State = { held: 0, left: 0, over: true };

const LEAD = [0];

export function asks({ left, over }: State, { check }: Calculation): Ask[] {
  if (over) return [];
  if (check) return [checkAsk(check, left, LEAD)];
  return [{ id: "work", kind: "labour", who: 0, label: text("recipe.work"), minutes: left, workers: LEAD }];
}

function timeSpent(minutes: number): Effect[] {
  return minutes ? [{ kind: "time", minutes, workers: LEAD }] : [];
}

function finished({ left }: State): Stepped<State> {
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
      return input.outcome.id === "failure" ? failed(state, calculation) : finished(state);
    case "labour":
      if (input.minutes >= state.left) return finished(state);
      return { state: { ...state, left: state.left - input.minutes }, effects: timeSpent(input.minutes) };
    case "cancel":
      return cancelled(state, calculation, input.begun);
    default:
      return { state, effects: [] };
  }
}
