import { refuse } from "../../core/refusal";
import type { Ask, DrawRow, Outcome, RollAsk } from "./ruleset";

const MOST_WEIGHT = 1_000_000;

export function weightOf(rows: Pick<DrawRow, "weight">[]): number {
  return rows.reduce((sum, { weight }) => sum + weight, 0);
}

/** A draw from weighted rows. It is a roll of one die with a face for each unit of weight; its outcome is a row's id. */
export function drawAsk(ask: Pick<Ask, "id" | "who" | "label" | "minutes" | "workers">, rows: DrawRow[]): RollAsk {
  const faces = weightOf(rows);
  const areWhole = rows.every(({ weight }) => Number.isInteger(weight) && weight >= 1);
  if (!rows.length || !areWhole || faces > MOST_WEIGHT) refuse("rules.badRows", { limit: MOST_WEIGHT });
  const outcomes = rows.map(({ id, label, tone = "good" }) => ({ id, label, tone }));
  return { ...ask, kind: "roll", formula: `1d${faces}`, against: 0, under: false, outcomes, notes: [], rows };
}

export function drawnRow(rows: DrawRow[], face: number): Outcome {
  let reached = 0;
  for (const { id, weight } of rows) {
    reached += weight;
    if (face <= reached) return { id };
  }
  throw new RangeError(`No row has the face ${face}.`);
}

export function drawOdds(rows: DrawRow[]): [Outcome, number][] {
  const faces = weightOf(rows);
  return rows.map(({ id, weight }) => [{ id }, weight / faces]);
}
