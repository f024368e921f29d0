import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { drawOdds } from "../contract/draw";
import type { Delivery } from "../contract/recipe";
import type { Ask, Effect, Ending, Input, Job, Ruleset } from "../contract/ruleset";

/** The most calls of `step` that one forecast may make. */
export const MAX_MOVES = 100_000;

/** One way out of a state: on to another, or to an ending. */
export interface Move<State> {
  chance: number;
  minutes: number;
  lost: number;
  to: Node<State> | undefined;
  ending: Ending | undefined;
  quality: string | undefined;
  outputs: Delivery[] | undefined;
}

export interface Node<State> {
  state: State;
  /** Worked out on the first visit, as there may be no end to the states. */
  moves: Move<State>[] | undefined;
  rolls: boolean;
  /** The chance of being here, and the mean minutes spent on the way. */
  chance: number;
  minutes: number;
  /** The same for the next turn of the walk, with the minutes weighted by chance. */
  nextChance: number;
  nextMinutes: number;
}

interface Graph<State> {
  nodeOf(state: State): Node<State>;
  explore(node: Node<State>): Move<State>[];
}

/** The states of a project and the moves between them, found by playing the ruleset's own `step`. */
export function graphOf<State>(ruleset: Ruleset<State>, job: Job, settings: Values): Graph<State> {
  const nodes = new Map<string | number, Node<State>>();
  let movesLeft = MAX_MOVES;

  function nodeOf(state: State): Node<State> {
    const key = ruleset.mergeKey?.(state) ?? JSON.stringify(state);
    let node = nodes.get(key);
    if (!node) {
      node = { state, moves: undefined, rolls: false, chance: 0, minutes: 0, nextChance: 0, nextMinutes: 0 };
      nodes.set(key, node);
    }
    return node;
  }

  /** Every answer that a roll can have, and the usual answer to anything else. */
  function answers(state: State, ask: Ask): [Input, number][] {
    if (ask.kind === "choice") return [[{ kind: "choice", ask, value: ask.usual }, 1]];
    if (ask.kind !== "roll") return [[{ kind: ask.kind, ask, minutes: ask.minutes }, 1]];
    const odds = ask.rows ? drawOdds(ask.rows) : ruleset.odds(state, ask, job, settings);
    if (!odds) refuse("forecast.formula", { formula: ask.formula });
    return odds.map(([outcome, chance]) => [{ kind: "roll", ask, outcome }, chance]);
  }

  function moveOf(chance: number, state: State, effects: Effect[]): Move<State> {
    const move: Move<State> = {
      chance,
      minutes: 0,
      lost: 0,
      to: undefined,
      ending: undefined,
      quality: undefined,
      outputs: undefined,
    };
    for (const effect of effects) {
      if (effect.kind === "time") move.minutes += effect.minutes;
      else if (effect.kind === "lose") move.lost += effect.coins;
      else if (effect.kind === "end") move.ending = effect.status;
      else if (effect.kind === "deliver") {
        move.quality = effect.quality;
        if (effect.outputs) move.outputs = [...(move.outputs ?? []), ...effect.outputs];
      }
    }
    if (!move.ending) move.to = nodeOf(state);
    return move;
  }

  function explore(node: Node<State>): Move<State>[] {
    // The first ask is the best of alternatives, and a team's rolls come to the same in any order.
    const [ask] = ruleset.asks(node.state, job, settings);
    node.rolls = ask?.kind === "roll";
    const inputs = ask ? answers(node.state, ask) : [];
    movesLeft -= inputs.length;
    if (movesLeft < 0) refuse("forecast.tooWide");
    node.moves = inputs.map(([input, chance]) => {
      const { state, effects } = ruleset.step(node.state, input, job, settings);
      return moveOf(chance, state, effects);
    });
    return node.moves;
  }

  return { nodeOf, explore };
}
