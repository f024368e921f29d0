import { roundDown } from "../../core/numbers";
import type { Effect, Input, Outcome, RollAsk, Stepped } from "../contract/ruleset";
import { note, refund, settle } from "../kit/common";
import type { Calculation } from "./calculation";
import { bonusOfAid } from "./check";
import { dailyCoins, minutesToWorkOff, type State } from "./state";
import { REPAIR_DAMAGE } from "./tables";

function ended(state: State, ...effects: Effect[]): Stepped<State> {
  return { state: { ...state, phase: "over", held: 0, owed: 0 }, effects };
}

function finished(state: State, ...effects: Effect[]): Stepped<State> {
  return ended(state, ...effects, { kind: "deliver", condition: {} }, ...settle("finished", 0, 0));
}

/** Rules 8 and 9. */
function craft(state: State, outcome: string, { job, spoils }: Calculation): Stepped<State> {
  const { held, owed } = state;
  if (outcome === "failure") return ended(state, ...settle("ruined", held, held, spoils ? 0 : 1));
  if (outcome === "critical-failure")
    return ended(state, ...settle("ruined", held, held - roundDown(held / 10), spoils ? 0 : 0.9));
  if (!owed) return finished(state);
  return { state: { ...state, phase: job.finish, critical: outcome === "critical-success" }, effects: [] };
}

/** Rule 12. */
function repair(state: State, outcome: string, { restores }: Calculation): Stepped<State> {
  if (outcome === "critical-failure") return { state: { ...state, phase: "damage" }, effects: [] };
  if (outcome === "failure") return ended(state, ...settle("ruined", state.held, state.held));
  const count = outcome === "critical-success" ? 2 * restores : restores;
  const restored: Effect = { kind: "deliver", condition: { hitPointChange: count } };
  return ended(state, note("pathfinder-2e.note.restored", { count }), restored, ...settle("finished", 0, 0));
}

function damage(state: State, count: number): Stepped<State> {
  const end = settle("ruined", state.held, state.held);
  if (count <= 0) return ended(state, ...end);
  const harmed: Effect = { kind: "deliver", condition: { hitPointChange: -count } };
  return ended(state, note("pathfinder-2e.note.damaged", { count }), harmed, ...end);
}

function roll(
  state: State,
  { id, minutes, workers }: RollAsk,
  outcome: Outcome,
  calculation: Calculation,
): Stepped<State> {
  const { job, aider, hardness } = calculation;
  if (id === "aid") {
    const aid = bonusOfAid(outcome.id, aider?.rank ?? 0);
    const effects = aid ? [note("pathfinder-2e.note.aid", { bonus: { signed: aid } })] : [];
    return { state: { ...state, aided: true, aid }, effects };
  }
  if (id === "damage") {
    // A GM who names the outcome rolls no dice.
    const dealt = outcome.value ?? Math.max(1, REPAIR_DAMAGE.mean - hardness);
    return damage(state, outcome.id === "damaged" ? dealt : 0);
  }
  const resolve = job.task === "repair" ? repair : craft;
  const result = resolve(state, outcome.id, calculation);
  return { ...result, effects: [{ kind: "time", minutes, workers }, ...result.effects] };
}

/** Rule 8. Only whole days count, and a part of one is kept towards the next. */
function workOn(state: State, offered: number, calculation: Calculation): Stepped<State> {
  const { day } = calculation;
  const minutes = Math.min(offered, minutesToWorkOff(state, calculation));
  const time: Effect = { kind: "time", minutes, workers: [0] };
  const worked = state.worked + minutes;
  const owed = state.owed - Math.floor(worked / day) * dailyCoins(state, calculation);
  return owed > 0 ? { state: { ...state, owed, worked: worked % day }, effects: [time] } : finished(state, time);
}

function cancel(state: State, { job, settings, hardness }: Calculation, isSettingUp = false): Stepped<State> {
  // Walking away from the damage roll must not beat making it.
  if (state.phase === "damage") return damage(state, REPAIR_DAMAGE.most - hardness);
  const begun = isSettingUp || state.phase !== "check" || state.aided;
  const back = refund({ held: state.held, begun }, job.task === "repair", settings);
  return ended(state, ...settle("cancelled", state.held, back));
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  if (state.phase === "over") return { state, effects: [] };
  switch (input.kind) {
    case "roll":
      return roll(state, input.ask, input.outcome, calculation);
    case "choice":
      return { state: { ...state, phase: input.value === "work" ? "work" : "pay" }, effects: [] };
    case "supply":
      return finished(state);
    case "labour":
      return workOn(state, input.minutes, calculation);
    case "cancel":
      return cancel(state, calculation, input.begun);
    case "amend":
      return { state, effects: [] };
  }
}
