export interface Row {
  measure: string;
  figure: number;
  baseline: number;
  ratio: number;
  target: string;
  met: boolean;
}

export function milliseconds(run: () => unknown): number {
  const began = performance.now();
  run();
  return performance.now() - began;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** A figure that must be at most `limit` times its baseline. */
export function atMost(measure: string, figure: number, baseline: number, limit: number): Row {
  const ratio = figure / baseline;
  return { measure, figure, baseline, ratio, target: `at most ${limit} ×`, met: ratio <= limit };
}

export function withinBudget(measure: string, figure: number, budget: number): Row {
  return atMost(`${measure}, against its budget`, figure, budget, 1);
}
