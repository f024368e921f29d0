import { text } from "../../core/text";
import type { ResultDraw, ResultList } from "../contract/activity";
import { drawAsk } from "../contract/draw";
import type { Ask, Effect, Input, Outcome, RollAsk, Stepped } from "../contract/ruleset";
import { settle } from "../kit/common";
import { countAsk, countOf, delivery, isFixedCount } from "../kit/count";
import { daysAsk, daysBegun, daysDone } from "../kit/days";
import { checkAsk } from "../kit/skill-check";
import type { Calculation } from "./job";

/** A result that is owed `times` more. `row` is the one that was drawn and has yet to be counted, or -1. */
type Owed = { list: string; result: number; times: number; row: number };

export type State = {
  /** In minutes. */
  worked: number;
  /** The list of results that the end has come to; blank until then. */
  outcome: string;
  owed: Owed[];
  over: boolean;
};

export const FRESH: State = { worked: 0, outcome: "", owed: [], over: false };
export const STATE_SHAPE: State = { ...FRESH, owed: [{ list: "", result: 0, times: 0, row: 0 }] };

function rowsOf({ list, result }: Owed, { plan }: Calculation): ResultDraw["rows"] {
  return plan[list as ResultList][result]?.rows ?? [];
}

export function asks({ worked, owed: [owed], over }: State, calculation: Calculation): Ask[] {
  const { days, check } = calculation;
  if (over) return [];
  if (!owed) return [check && daysDone(worked) >= days ? checkAsk(check, 0, []) : daysAsk(worked, days)];
  const rows = rowsOf(owed, calculation);
  const drawn = rows[owed.row];
  if (drawn) return [countAsk(drawn)];
  const ask = { id: "draw", who: 0, label: text("gathering.draw"), minutes: 0, workers: [] };
  const choices = rows.map(({ label, weight }, row) => ({ id: String(row), label, weight }));
  return [{ ...drawAsk(ask, choices), follows: true, minor: true }];
}

/** The results of a list, with how often each is owed: `daily` times if it is for each day, and otherwise `once`. */
function owedOf(list: ResultList, daily: number, once: number, { plan }: Calculation): Owed[] {
  return plan[list].map(({ perDay }, result) => ({ list, result, times: perDay ? daily : once, row: -1 }));
}

/** Gives whatever needs no roll, and ends the activity once nothing is owed. */
function settled(state: State, effects: Effect[], calculation: Calculation): Stepped<State> {
  const [first, ...rest] = state.owed;
  if (!first) {
    if (!state.outcome) return { state, effects };
    const succeeded = state.outcome !== "failure";
    const ending: Effect[] = [
      { kind: "deliver", condition: { succeeded } },
      { kind: "end", status: succeeded ? "finished" : "ruined" },
    ];
    return { state: { ...state, over: true }, effects: [...effects, ...ending] };
  }
  const rows = rowsOf(first, calculation);
  if (!first.times || !rows.length) return settled({ ...state, owed: rest }, effects, calculation);
  const row = rows.length === 1 ? 0 : first.row;
  const drawn = rows[row];
  if (!drawn || !isFixedCount(drawn.count)) return { state: { ...state, owed: [{ ...first, row }, ...rest] }, effects };
  const given = delivery(drawn.output, Number(drawn.count) * first.times);
  return settled({ ...state, owed: rest }, [...effects, given], calculation);
}

/** Without a check, the days pay as they are worked, and the last one succeeds. */
function laboured(before: State, minutes: number, calculation: Calculation): Stepped<State> {
  const { days, check, costOf } = calculation;
  const worked = before.worked + minutes;
  const coins = costOf(daysBegun(worked)) - costOf(daysBegun(before.worked));
  const effects: Effect[] = [{ kind: "time", minutes, workers: [0] }];
  if (coins) effects.push({ kind: "pay", coins, reason: text("activity.expenses") });
  if (check) return { state: { ...before, worked }, effects };
  const isDone = daysDone(worked) >= days;
  const owed = owedOf("success", daysDone(worked) - daysDone(before.worked), Number(isDone), calculation);
  return settled({ ...before, worked, owed, outcome: isDone ? "success" : "" }, effects, calculation);
}

function listFor({ id }: Outcome, { plan }: Calculation): ResultList {
  if (id === "failure") return "failure";
  return id === "critical-success" && plan.critical.length ? "critical" : "success";
}

function rolled(state: State, ask: RollAsk, outcome: Outcome, calculation: Calculation): Stepped<State> {
  const [first, ...rest] = state.owed;
  if (!first) {
    const list = listFor(outcome, calculation);
    return settled({ ...state, outcome: list, owed: owedOf(list, calculation.days, 1, calculation) }, [], calculation);
  }
  const drawn = rowsOf(first, calculation)[first.row];
  const next = drawn ? { ...first, times: first.times - 1, row: -1 } : { ...first, row: Number(outcome.id) };
  const effects = drawn ? [delivery(drawn.output, countOf(ask, outcome))] : [];
  return settled({ ...state, owed: [next, ...rest] }, effects, calculation);
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  if (state.over) return { state, effects: [] };
  if (input.kind === "cancel") return { state: { ...state, over: true }, effects: settle("cancelled", 0, 0) };
  if (input.kind === "labour") return laboured(state, input.minutes, calculation);
  return input.kind === "roll" ? rolled(state, input.ask, input.outcome, calculation) : { state, effects: [] };
}
