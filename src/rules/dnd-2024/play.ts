import { clamp, range } from "../../core/numbers";
import { text } from "../../core/text";
import type { Ask, Effect, Input, Outcome, Progress, Stepped } from "../contract/ruleset";
import { note, refund, settle } from "../kit/common";
import type { Calculation } from "./calculation";
import { CREW_WITHOUT_LEAVE, DAY_MINUTES, DAYS_BETWEEN_SEARCHES } from "./tables";

export type State = {
  /** Coins of materials. */
  held: number;
  /** Minutes of one worker. */
  done: number;
  /** How many may work at once: those who began, since the GM agreed to them. */
  crewAllowed: number;
  /** Rule 14: the materials have been found, or a search for them has failed. */
  found: boolean;
  waits: boolean;
  over: boolean;
};

export const FRESH: State = { held: 0, done: 0, crewAllowed: 0, found: false, waits: false, over: false };

export function start({ bill, atWork, chance }: Calculation): State {
  return { ...FRESH, held: bill, crewAllowed: Math.max(atWork, CREW_WITHOUT_LEAVE), found: chance === null };
}

function atWorkNow(state: State, { job }: Calculation): number {
  return Math.min(job.crew, job.crewAllowed ?? state.crewAllowed);
}

/** A time that the GM has set is that of the whole job, however many work. */
function speedOf(state: State, calculation: Calculation): number {
  return calculation.job.fixedTime === null ? atWorkNow(state, calculation) : 1;
}

function minutesLeft(state: State, calculation: Calculation): number {
  return Math.max(1, Math.ceil((calculation.labour - state.done) / speedOf(state, calculation)));
}

function searchAsk({ waits }: State, chance: number): Ask {
  return {
    id: "search",
    kind: "roll",
    who: 0,
    label: text("dnd-2024.search"),
    // The wait is nobody's working time.
    minutes: waits ? DAYS_BETWEEN_SEARCHES * DAY_MINUTES : 0,
    workers: [],
    formula: "1d100",
    against: chance,
    under: true,
    outcomes: [
      { id: "success", label: text("dnd-2024.outcome.found"), tone: "good" },
      { id: "failure", label: text("dnd-2024.outcome.missing"), tone: "bad" },
    ],
    notes: [],
  };
}

export function judge(total: number, chance: number): Outcome {
  return { id: total <= chance ? "success" : "failure" };
}

export function asks(state: State, calculation: Calculation): Ask[] {
  if (state.over) return [];
  if (!state.found) return [searchAsk(state, calculation.chance ?? 100)];
  const workers = range(atWorkNow(state, calculation));
  const minutes = minutesLeft(state, calculation);
  return [{ id: "work", kind: "labour", who: 0, label: text("dnd-2024.work"), minutes, workers }];
}

function search(state: State, { minutes, workers }: Ask, { id }: Outcome): Stepped<State> {
  const effects: Effect[] = minutes ? [{ kind: "time", minutes, workers }] : [];
  if (id === "success") return { state: { ...state, found: true, waits: false }, effects };
  effects.push(note("dnd-2024.note.missing", { days: DAYS_BETWEEN_SEARCHES }, "search"));
  return { state: { ...state, waits: true }, effects };
}

function labour(before: State, { workers }: Ask, offered: number, calculation: Calculation): Stepped<State> {
  const minutes = Math.min(offered, minutesLeft(before, calculation));
  const state = { ...before, done: before.done + minutes * speedOf(before, calculation) };
  const effects: Effect[] = [{ kind: "time", minutes, workers }];
  if (state.done < calculation.labour) return { state, effects };
  const { components } = calculation;
  if (components) effects.push({ kind: "pay", coins: components, reason: text("dnd-2024.components") });
  effects.push({ kind: "deliver", condition: {} }, ...settle("finished", 0, 0));
  return { state: { ...state, held: 0, over: true }, effects };
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  if (state.over) return { state, effects: [] };
  switch (input.kind) {
    case "roll":
      return search(state, input.ask, input.outcome);
    case "labour":
      return labour(state, input.ask, input.minutes, calculation);
    case "cancel": {
      const back = refund({ held: state.held, begun: state.done > 0 }, false, calculation.settings);
      return { state: { ...state, held: 0, over: true }, effects: settle("cancelled", state.held, back) };
    }
    case "amend": {
      const { crew, crewAllowed = null } = input.job;
      const needsLeave = crewAllowed === null && Number(crew) > state.crewAllowed;
      return { state, effects: needsLeave ? [note("dnd-2024.note.crew", { count: state.crewAllowed }, "crew")] : [] };
    }
    default:
      return { state, effects: [] };
  }
}

export function progress(state: State, calculation: Calculation): Progress {
  const done = clamp(state.done / calculation.labour, 0, 1);
  if (!state.found) return { done, label: text("dnd-2024.progress.searching") };
  const time = { minutes: done < 1 ? minutesLeft(state, calculation) : 0, day: DAY_MINUTES };
  return { done, label: text("dnd-2024.progress.left", { time }) };
}
