import type { Values } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import type { Delivery } from "../contract/recipe";
import type { Job, Refusal, Ruleset } from "../contract/ruleset";
import { chartOf, type TimePoint } from "./chart";
import { graphOf, MAX_MOVES, type Node } from "./graph";

export interface Forecast {
  ok: true;
  finish: number;
  ruin: number;
  /** The chance that work which is paused, or makes no progress on average, has not ended by the cut-off. */
  unfinished: number;
  expectedChecks: number;
  /** The chance of finishing at each quality. */
  quality: Record<string, number>;
  /** The mean count of what the ruleset delivers by name: "product", or an output's place. Absent if it names none. */
  expectedOutputs?: Record<string, number>;
  /** Materials lost to failure, in the main currency. */
  expectedLoss: number;
  /** Working time until the project ends, well or badly. */
  expectedMinutes: number;
  /** The working minutes in one day of the calendar. */
  dayMinutes: number;
  /** The chance of being finished within each of at most 60 times. Absent when the work cannot finish. */
  time?: TimePoint[];
  /** Paths of unlike length met and were charted at their mean. Only `time` is affected. */
  timeApproximate: boolean;
}

/** Work likely to take more checks than this is declined. */
const MAX_CHECKS = 6000;
const CUT_OFF_CHECKS = 1000;
/** A backstop for a ruleset with no `outlook`, or one that proves wrong. */
const MAX_VISITS = 20_000_000;
/** A state less likely than this is dropped, and the walk ends when all that is left is below `SETTLED`. */
const NEGLIGIBLE = 1e-16;
const SETTLED = 1e-12;

function countOutputs(expected: Map<string, number>, outputs: Delivery[], chance: number): void {
  for (const { output, count } of outputs) {
    const name = String(output);
    expected.set(name, (expected.get(name) ?? 0) + chance * count);
  }
}

/** Makes the next turn of the walk the present one. Gives the chance of being at any of the nodes. */
function arriveAt<State>(nodes: Node<State>[]): number {
  let open = 0;
  for (const node of nodes) {
    node.chance = node.nextChance;
    node.minutes = node.nextMinutes / node.chance;
    node.nextChance = 0;
    node.nextMinutes = 0;
    open += node.chance;
  }
  return open;
}

function walk<State>(ruleset: Ruleset<State>, state: State, job: Job, settings: Values): Forecast {
  const { checks = 0, moves = 0, stalls, qualities = [] } = ruleset.outlook?.(state, job, settings) ?? {};
  if (!stalls && checks > MAX_CHECKS) refuse("forecast.tooLong", { limit: MAX_CHECKS });
  if (moves > MAX_MOVES) refuse("forecast.tooWide");

  const { nodeOf, explore } = graphOf(ruleset, job, settings);
  const quality = Object.fromEntries(qualities.map((name) => [name, 0]));
  const finishes = new Map<number, number>();
  const outputs = new Map<string, number>();
  let finish = 0;
  let ruin = 0;
  let unfinished = 0;
  let expectedChecks = 0;
  let lost = 0;
  let expectedMinutes = 0;
  let visits = 0;
  let timeApproximate = false;
  let checksLeft = stalls ? CUT_OFF_CHECKS : Infinity;
  const first = nodeOf(state);
  first.chance = 1;
  let live = [first];
  let open = 1;

  while (open > SETTLED && checksLeft > 0) {
    visits += live.length;
    if (visits > MAX_VISITS) refuse("forecast.tooLong", { limit: MAX_CHECKS });
    const reached: Node<State>[] = [];
    let rolled = 0;
    for (const node of live) {
      const moves = node.moves ?? explore(node);
      if (node.rolls) rolled += node.chance;
      if (!moves.length) unfinished += node.chance;
      for (const move of moves) {
        const { to } = move;
        const chance = node.chance * move.chance;
        const minutes = node.minutes + move.minutes;
        expectedMinutes += chance * move.minutes;
        lost += chance * move.lost;
        if (move.outputs) countOutputs(outputs, move.outputs, chance);
        if (to) {
          if (chance < NEGLIGIBLE) continue;
          if (!to.nextChance) reached.push(to);
          else timeApproximate ||= Math.abs(to.nextMinutes / to.nextChance - minutes) > 0.01;
          to.nextChance += chance;
          to.nextMinutes += chance * minutes;
        } else if (move.ending === "finished") {
          const at = Math.round(minutes);
          finish += chance;
          finishes.set(at, (finishes.get(at) ?? 0) + chance);
          if (move.quality) quality[move.quality] = (quality[move.quality] ?? 0) + chance;
        } else ruin += chance;
      }
    }
    expectedChecks += rolled;
    if (rolled) checksLeft--;
    open = arriveAt(reached);
    live = reached;
  }

  if (open > SETTLED) unfinished += open;
  // Share out what was dropped, so that a certainty is exactly 1.
  const total = finish + ruin + unfinished;
  return {
    ok: true,
    finish: finish / total,
    ruin: ruin / total,
    unfinished: unfinished / total,
    expectedChecks,
    quality,
    ...(outputs.size > 0 && { expectedOutputs: Object.fromEntries(outputs) }),
    expectedLoss: lost * Number(job.coin ?? 0.01),
    expectedMinutes,
    dayMinutes: ruleset.dayMinutes(job, settings),
    ...(finish > 0 && { time: chartOf(finishes, finish / total) }),
    timeApproximate,
  };
}

/** How a project under way is likely to go from here, with the usual answer to every choice. */
export function forecastFrom<State>(
  ruleset: Ruleset<State>,
  state: State,
  job: Job,
  settings: Values,
): Forecast | Refusal {
  try {
    return walk(ruleset, state, job, settings);
  } catch (error) {
    if (error instanceof Refused) return { ok: false, reasons: error.reasons };
    throw error;
  }
}
