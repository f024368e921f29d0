import { text } from "../../core/text";
import type { Ask, Effect, Input, RollAsk, Stepped } from "../contract/ruleset";
import { note, refund, settle } from "../kit/common";
import type { Calculation } from "./calculation";
import { mended, NEW_CONDITION, worsened } from "./condition";
import { qualityName, raised } from "./quality";

export type State = {
  /** Coins of parts. */
  held: number;
  /** Shares of the work. */
  done: number;
  /** A first critical success has raised the quality. */
  risen: boolean;
  begun: boolean;
  over: boolean;
};

export const FRESH: State = { held: 0, done: 0, risen: false, begun: false, over: false };

const TONES = { "critical-success": "great", success: "good", failure: "bad", "critical-failure": "awful" } as const;

const OUTCOMES: RollAsk["outcomes"] = Object.entries(TONES).map(([id, tone]) => ({
  id,
  tone,
  label: text(`ashen-age.outcome.${id}`),
}));

export function asks({ done, over }: State, { turns, minutes, checks, formula }: Calculation): Ask[] {
  const turn = turns[done % turns.length];
  if (over || !turn) return [];
  return turn.rollers.map(({ who, target, workers }) => ({
    id: "check",
    kind: "roll",
    who,
    label: text("ashen-age.check", { skill: turn.skill, number: done + 1, checks }),
    // The first shares take the odd minutes, so that all of them add up to the time quoted.
    minutes: Math.floor(minutes / checks) + (done < minutes % checks ? 1 : 0),
    workers,
    formula,
    against: target,
    under: true,
    outcomes: OUTCOMES,
    notes: [],
  }));
}

function ended(state: State, ...effects: Effect[]): Stepped<State> {
  return { state: { ...state, held: 0, over: true }, effects };
}

/** Rule 16. */
function make(before: State, outcome: string, { job, checks, scrounged, partsShare }: Calculation): Stepped<State> {
  if (outcome === "critical-failure") {
    const danger: Effect[] = job.dangerous ? [{ kind: "tell-gm", text: text("ashen-age.note.complication") }] : [];
    return ended(before, note("ashen-age.note.ruined"), ...danger, ...settle("ruined", before.held, 0));
  }
  const critical = outcome === "critical-success";
  const atOnce = critical && before.risen;
  const state = { ...before, done: atOnce ? checks : before.done + 1, risen: before.risen || critical };
  const quality = state.risen ? raised(job.quality) : job.quality;
  const effects: Effect[] = [];
  if (atOnce) effects.push(note("ashen-age.note.atOnce"));
  else if (critical) effects.push(note("ashen-age.note.risen", { quality: qualityName(quality) }));
  if (state.done < checks) return { state, effects };
  const condition = { ...NEW_CONDITION, built: quality, current: quality, scrounged, partsShare };
  return ended(state, ...effects, { kind: "deliver", condition, quality }, ...settle("finished", 0, 0));
}

/** Rule 20. */
function repair(before: State, outcome: string, calculation: Calculation): Stepped<State> {
  const { held } = before;
  // A bare job names no item, so take one that is a level below its built quality.
  const item =
    calculation.condition ??
    worsened({ ...NEW_CONDITION, built: calculation.job.quality, current: calculation.job.quality });
  if (outcome === "critical-failure") {
    const worse: Effect = { kind: "deliver", condition: worsened(item) };
    return ended(before, note("ashen-age.note.botched"), worse, ...settle("ruined", held, held));
  }
  const fixed: Effect = { kind: "deliver", condition: mended(item) };
  if (outcome === "critical-success") {
    return ended(
      { ...before, done: calculation.checks },
      note("ashen-age.note.spared"),
      fixed,
      ...settle("finished", held, held),
    );
  }
  const state = { ...before, done: before.done + 1 };
  return state.done < calculation.checks ? { state, effects: [] } : ended(state, fixed, ...settle("finished", 0, 0));
}

export function step(state: State, input: Input, calculation: Calculation): Stepped<State> {
  const repairing = calculation.job.task === "repair";
  if (input.kind === "cancel" && !state.over) {
    const back = refund({ held: state.held, begun: input.begun || state.begun }, repairing, calculation.settings);
    return ended(state, ...settle("cancelled", state.held, back));
  }
  if (input.kind !== "roll" || state.over) return { state, effects: [] };

  const { ask, outcome } = input;
  const begun = { ...state, begun: true };
  const result =
    outcome.id === "failure"
      ? { state: begun, effects: [note("ashen-age.note.timeLost", undefined, "failure")] }
      : (repairing ? repair : make)(begun, outcome.id, calculation);
  result.effects.unshift({ kind: "time", minutes: ask.minutes, workers: ask.workers });
  return result;
}
