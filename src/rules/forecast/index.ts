import type { Values } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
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

function walk<State>(ruleset: Ruleset<State>, state: State, job: Job, settings: Values): Forecast {
  const { checks = 0, moves = 0, stalls, qualities = [] } = ruleset.outlook?.(state, job, settings) ?? {};
  if (!stalls && checks > MAX_CHECKS) refuse("forecast.tooLong", { limit: MAX_CHECKS });
  if (moves > MAX_MOVES) refuse("forecast.tooWide");

  const { nodeOf, explore } = graphOf(ruleset, job, settings);
  const quality = Object.fromEntries(qualities.map((name) => [name, 0]));
  const finishes = new Map<number, number>();
  let [finish, ruin, unfinished, expectedChecks, lost, expectedMinutes, visits] = [0, 0, 0, 0, 0, 0, 0];
  let timeApproximate = false;
  let checksLeft = stalls ? CUT_OFF_CHECKS : Infinity;
  let live = [Object.assign(nodeOf(state), { chance: 1 })] as Node<State>[];
  let open = 1;

  while (open > SETTLED && checksLeft > 0) {
    if ((visits += live.length) > MAX_VISITS) refuse("forecast.tooLong", { limit: MAX_CHECKS });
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
    open = 0;
    for (const node of (live = reached)) {
      open += node.chance = node.nextChance;
      node.minutes = node.nextMinutes / node.chance;
      node.nextChance = node.nextMinutes = 0;
    }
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
