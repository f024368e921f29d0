import { clamp, fromCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { Ask, Progress, RollAsk } from "../contract/ruleset";
import { plus } from "../kit/dice";
import type { Calculation } from "./calculation";
import { OUTCOMES } from "./check";
import { gainFromAid } from "./modifier";
import { dailyCoins, minutesToWorkOff, type State } from "./state";
import { REPAIR_DAMAGE } from "./tables";

const BY_LEAD = { who: 0, minutes: 0, workers: [0] };

/** With Assurance, the total is `assured` and no die is rolled. */
function d20(modifier: number, dc: number, assured?: number): Omit<RollAsk, keyof typeof BY_LEAD | "id" | "label"> {
  const formula = assured === undefined ? `1d20${plus(modifier)}` : String(assured);
  return { kind: "roll", formula, against: dc, under: false, outcomes: OUTCOMES, notes: [] };
}

/** A helper rolls first, and then works beside the lead up to the check. */
function checkAsk(state: State, { job, settings, lead, aider, assured, minutes, dc }: Calculation): Ask {
  const workers = aider ? [0, aider.who] : [0];
  if (aider && !state.aided) {
    const label = text("pathfinder-2e.aid");
    const roll = d20(aider.modifier, settings.aidDC, job.assurance ? aider.assured : undefined);
    return { id: "aid", who: aider.who, label, minutes: 0, workers, ...roll };
  }
  // A helper who leaves takes a bonus with them, but not a penalty.
  const aid = gainFromAid(lead, job.task, aider ? state.aid : Math.min(0, state.aid));
  return {
    id: "check",
    who: 0,
    label: text("pathfinder-2e.check"),
    minutes,
    workers,
    ...d20(job.modifier + aid, dc, assured),
  };
}

function damageAsk({ hardness }: Calculation): Ask {
  return {
    ...BY_LEAD,
    id: "damage",
    kind: "roll",
    label: text("pathfinder-2e.damage"),
    formula: REPAIR_DAMAGE.formula,
    against: hardness,
    under: true,
    outcomes: [
      { id: "unharmed", label: text("pathfinder-2e.outcome.unharmed"), tone: "bad" },
      { id: "damaged", label: text("pathfinder-2e.outcome.damaged"), tone: "awful" },
    ],
    notes: [],
  };
}

/** Rule 8. The choice stays open beside what was chosen, since one may pay up after any day. */
function finishingAsks(state: State, calculation: Calculation): Ask[] {
  const { job, day } = calculation;
  const minutes = minutesToWorkOff(state, calculation);
  const values = {
    owed: { money: fromCoins(state.owed, job.coin) },
    daily: { money: fromCoins(dailyCoins(state, calculation), job.coin) },
    time: { minutes, day },
  };
  const pay = text("pathfinder-2e.pay", values);
  const work = text("pathfinder-2e.workOn", values);
  const options = [
    { value: "pay", label: pay },
    { value: "work", label: work },
  ];
  const label = text("pathfinder-2e.decide");
  const decide: Ask = { ...BY_LEAD, id: "decide", kind: "choice", label, options, usual: "pay" };
  const change: Ask = { ...decide, chosen: state.phase };
  const quoted = job.finish === "pay";
  if (state.phase === "pay")
    return [{ ...BY_LEAD, id: "pay", kind: "supply", label: pay, coins: state.owed, quoted }, change];
  if (state.phase === "work") return [{ ...BY_LEAD, id: "work", kind: "labour", label: work, minutes }, change];
  return [decide];
}

export function asks(state: State, calculation: Calculation): Ask[] {
  if (state.phase === "over") return [];
  if (state.phase === "check") return [checkAsk(state, calculation)];
  return state.phase === "damage" ? [damageAsk(calculation)] : finishingAsks(state, calculation);
}

export function progress({ phase, owed }: State, calculation: Calculation): Progress {
  if (phase === "check") return { done: 0, label: text("pathfinder-2e.progress.before") };
  if (phase === "over" || phase === "damage") return { done: 1, label: text("pathfinder-2e.progress.after") };
  const label = text("pathfinder-2e.progress.owed", { owed: { money: fromCoins(owed, calculation.job.coin) } });
  return { done: clamp(1 - owed / (calculation.bill + calculation.owed), 0, 1), label };
}
