import { range, roundDown, roundUp } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Effect, Input, Outcome, Stepped } from "../contract/ruleset";
import { note, refund, settle } from "../kit/common";
import { calculate, passesNeeded, type Calculation } from "./calculation";
import { coinsLost, coinsSaved, dueOf, minutesLeft, offerOf, start, VERDICTS, workersOf, type State } from "./state";
import { reworkOf } from "./time";
import type { Condition } from "./wear";

const OVER = { phase: "over", held: 0 } as const;

/** Rule 20: each share stands or falls by itself. */
function rollShare(state: State, { id, value = 0 }: Outcome): Stepped<State> {
  const share = (state.bill * state.part) / state.size;
  const passed = id === "success";
  const coins = Math.min(state.held, passed ? coinsSaved(value, share) : coinsLost(id, share));
  state.held -= coins;
  if (!passed) {
    state.failed++;
    state.owed += coins;
  }
  if (!state.pending.length) state.phase = "labour";
  return { state, effects: coins ? [{ kind: passed ? "return" : "lose", coins }] : [] };
}

/** Rules 11, 18 and 19. One who works alone is a team of one. */
function rollWhole(state: State, { id, value = 0 }: Outcome, calculation: Calculation): Stepped<State> {
  const needed = passesNeeded(state.size, calculation.settings);
  // A reroll replaces the roll before it; in a team, a natural 1 is remembered.
  if (state.size === 1 || state.verdict === "success" || id === "fumble") {
    state.verdict = VERDICTS.find((verdict) => verdict === id) ?? "failure";
  }
  if (id === "success") state.margins = [...state.margins, value].sort((a, b) => b - a).slice(0, needed);
  if (state.pending.length) return { state, effects: [] };

  if (state.margins.length === needed) {
    state.verdict = "success";
    state.margins = state.margins.slice(-1);
    const { coins, days } = offerOf(state, calculation);
    state.phase = coins || days ? "choice" : "labour";
    return { state, effects: [note("futurepath.note.success", undefined, "rerolls")] };
  }
  if (state.help === "aid" && state.rerolls < calculation.aids) {
    const effects = [note("futurepath.note.reroll", { count: calculation.aids - state.rerolls }, "rerolls")];
    return { state: { ...state, pending: [0], rerolls: state.rerolls + 1 }, effects };
  }
  return { state: { ...state, phase: "labour", margins: [] }, effects: [note(`futurepath.note.${state.verdict}`)] };
}

/** Rule 12. */
function choose(before: State, saving: string, calculation: Calculation): Stepped<State> {
  const { coins, days } = offerOf(before, calculation);
  const state: State = { ...before, phase: "labour", margins: [] };
  if (saving === "days") return { state: { ...state, daysSaved: days }, effects: [] };
  return { state: { ...state, held: state.held - coins }, effects: coins ? [{ kind: "return", coins }] : [] };
}

/** Rules 13, 15 and 19: what `minutes` more of work cost. A day is paid for when begun, and tires when done. */
function toil(state: State, minutes: number, calculation: Calculation): Effect[] {
  const workers = workersOf(state, calculation);
  const from = state.worked / calculation.dayMinutes;
  const to = from + minutes / calculation.dayMinutes;
  const days = roundUp(to) - roundUp(from);
  const effects: Effect[] = [{ kind: "time", minutes, workers }];
  const pay = (daily: number, key: string) => {
    if (daily * days) effects.push({ kind: "pay", coins: daily * days, reason: text(key, { count: days }) });
  };
  pay(calculation.fee, "futurepath.pay.fee");
  if (workers.length > 1) pay(calculation.wages, "futurepath.pay.wages");
  const rested = calculation.halfDays || (state.help === "share" && workers.length > 1);
  if (!rested && roundDown(to) > roundDown(from)) effects.push({ kind: "tire", workers });
  return effects;
}

/** Rule 20: the failed shares are divided again. */
function nextRound(state: State, calculation: Calculation): State {
  const part = (state.part * state.failed) / state.size;
  const { size } = reworkOf(calculation.schedule, part, calculation.size);
  const phase = state.owed ? "supply" : "roll";
  return { ...state, phase, part, rework: true, size, pending: range(size), failed: 0, worked: 0 };
}

function productOf({ scars }: State, { job, product }: Calculation): Condition {
  return job.task === "repair" ? { ...product, scars: product.scars + Math.max(0, job.scars - scars) } : product;
}

function labour(state: State, offered: number, calculation: Calculation): Stepped<State> {
  const left = minutesLeft(state, calculation);
  const minutes = Math.min(left, roundDown(offered));
  if (!(minutes > 0)) return { state, effects: [] };
  const effects = toil(state, minutes, calculation);
  if (minutes < left) return { state: { ...state, worked: state.worked + minutes }, effects };
  if (state.failed) {
    effects.push(note("futurepath.note.rework", { count: state.failed }, "rework"));
    return { state: nextRound(state, calculation), effects };
  }
  const { verdict, held } = state;
  if (verdict === "success")
    effects.push({ kind: "deliver", condition: productOf(state, calculation) }, ...settle("finished", 0, 0));
  else effects.push(...settle("ruined", held, held - coinsLost(verdict, held), verdict === "fumble" ? 0 : 0.5));
  return { state: { ...state, ...OVER }, effects };
}

/** A failed roll stands, with its cost in time and materials, even while a reroll or the rest of a team is awaited. */
function cancel(state: State, calculation: Calculation): Stepped<State> {
  const { verdict, held } = state;
  const carried = state.margins.length >= passesNeeded(state.size, calculation.settings);
  const failing = state.failed > 0 || (verdict !== "success" && !carried);
  const back = refund(state, calculation.job.task === "repair", calculation.settings);
  const effects = failing
    ? [note("futurepath.note.stands"), ...toil(state, minutesLeft(state, calculation), calculation)]
    : [];
  const left = failing ? Math.min(back, held - coinsLost(verdict, held)) : back;
  effects.push(...settle("cancelled", held, left, failing && verdict === "fumble" ? 0 : undefined));
  return { state: { ...state, ...OVER }, effects };
}

/** Past any crew: the place of a share whose worker has left, which the lead rolls for. */
const VACATED = 1000;

/** Each roll that is owed stays with its person. The unnamed follow the named, so they shift as a block. */
function reseated(pending: number[], moved: (number | null)[], to: Calculation): number[] {
  const vacated = Math.max(VACATED, ...pending) + 1;
  return pending.map((place, index) => {
    if (place >= VACATED) return place;
    const next = place < moved.length ? (moved[place] ?? null) : place - moved.length + to.named;
    return next === null || next >= to.size ? vacated + index : next;
  });
}

/** The same part of the round stays done, so changing back and forth gains nothing. */
function amend(state: State, from: Calculation, to: Calculation, moved?: (number | null)[]): State {
  if (!state.begun) return { ...start(to), bill: state.bill, held: state.held, scars: state.scars };
  if (to.wages < from.wages && state.help === "aid") refuse("futurepath.aidStays");
  if (to.wages < from.wages && !state.worked && !state.rework) refuse("futurepath.hirelingsStay");
  const pending = moved ? reseated(state.pending, moved, to) : state.pending;
  return { ...state, pending, worked: (state.worked * dueOf(state, to)) / dueOf(state, from) };
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  const unchanged = { state, effects: [] };
  if (state.phase === "over") return unchanged;
  if (input.kind === "cancel") return cancel(state, calculation);
  if (input.kind === "amend")
    return { state: amend(state, calculation, calculate(input.job, calculation.settings), input.moved), effects: [] };
  if (input.kind !== state.phase) return unchanged;

  switch (input.kind) {
    case "roll": {
      const pending = state.pending.filter((place) => `check-${place}` !== input.ask.id);
      if (pending.length === state.pending.length) return unchanged;
      // The two ways of rolling fill in this copy.
      const next = { ...state, pending, begun: true };
      return state.help === "divide" ? rollShare(next, input.outcome) : rollWhole(next, input.outcome, calculation);
    }
    case "choice":
      return choose(state, input.value, calculation);
    case "labour":
      return labour(state, input.minutes, calculation);
    case "supply":
      return { state: { ...state, phase: "roll", held: state.held + state.owed, owed: 0 }, effects: [] };
  }
}
