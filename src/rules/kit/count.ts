import { text } from "../../core/text";
import type { Effect, FindRow, Outcome, RollAsk } from "../contract/ruleset";
import { spreadOf } from "./dice";

export const isFixedCount = (count: string): boolean => /^\d+(\.\d+)?$/.test(count);

/** The roll for how many there are of something that has just been drawn. */
export function countAsk({ label, count }: Pick<FindRow, "label" | "count">): RollAsk {
  return {
    id: "count",
    kind: "roll",
    who: 0,
    label: text("gathering.count"),
    minutes: 0,
    workers: [],
    formula: count,
    against: 0,
    under: false,
    outcomes: [{ id: "counted", label, tone: "good" }],
    notes: [],
    follows: true,
    minor: true,
  };
}

export function judgeCount(total: number): Outcome {
  return { id: "counted", value: Math.max(0, total) };
}

/** A count that the GM entered without a total is the least that its dice give. */
export function countOf({ formula }: RollAsk, { value }: Outcome): number {
  return value ?? Math.max(0, Math.min(...(spreadOf(formula)?.keys() ?? [0])));
}

export function delivery(output: number, count: number): Effect {
  return { kind: "deliver", condition: {}, outputs: [{ output, count }] };
}
