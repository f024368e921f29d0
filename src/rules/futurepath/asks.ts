import { fromCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { Ask, RollAsk } from "../contract/ruleset";
import type { Calculation } from "./calculation";
import { minutesLeft, offerOf, workersOf, type State } from "./state";
import { disciplineName } from "./tables";
import { span } from "./time";

const OUTCOMES: RollAsk["outcomes"] = [
  { id: "success", label: text("futurepath.outcome.success"), tone: "good" },
  { id: "failure", label: text("futurepath.outcome.failure"), tone: "bad" },
  { id: "fumble", label: text("futurepath.outcome.fumble"), tone: "awful" },
];

function rollKey({ rerolls, rework }: State): string {
  if (rerolls) return "futurepath.ask.reroll";
  return rework ? "futurepath.ask.rework" : "futurepath.ask.check";
}

function rolls(state: State, { discipline, formulas, dc }: Calculation): Ask[] {
  const label = text(rollKey(state), { skill: disciplineName(discipline), number: state.rerolls });
  return state.pending.map((place) => {
    // The lead rolls for anyone who has left the crew in the middle of a round.
    const who = place < formulas.length ? place : 0;
    return {
      id: `check-${place}`,
      kind: "roll",
      who,
      label,
      minutes: 0,
      workers: [who],
      formula: formulas[who] ?? "",
      against: dc,
      under: false,
      outcomes: OUTCOMES,
      notes: [],
    };
  });
}

export function asks(state: State, calculation: Calculation): Ask[] {
  const { phase } = state;
  if (phase === "over") return [];
  if (phase === "roll") return rolls(state, calculation);
  const money = (coins: number) => ({ money: fromCoins(coins, calculation.job.coin) });
  const ask = { id: phase, who: 0, minutes: 0, workers: [0] };
  if (phase === "supply") {
    return [
      { ...ask, kind: phase, label: text("futurepath.ask.supply", { cost: money(state.owed) }), coins: state.owed },
    ];
  }
  if (phase === "labour") {
    const minutes = minutesLeft(state, calculation);
    const label = text("futurepath.ask.labour", { time: span(minutes, calculation.dayMinutes) });
    return [{ ...ask, kind: phase, label, minutes, workers: workersOf(state, calculation) }];
  }
  const { coins, days } = offerOf(state, calculation);
  const count = (days * calculation.schedule.day) / calculation.dayMinutes;
  const options = [
    { value: "materials", label: text("futurepath.saving.materials", { cost: money(coins) }) },
    { value: "days", label: text("futurepath.saving.days", { count }) },
  ].filter(({ value }) => (value === "days" ? days : coins));
  return [{ ...ask, kind: phase, label: text("futurepath.ask.saving"), options, usual: coins ? "materials" : "days" }];
}
