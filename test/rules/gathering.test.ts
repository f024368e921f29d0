import fc from "fast-check";
import { expect, it } from "vitest";
import { forecast, type Forecast, type Job } from "../../src/rules";
import { drawnRow } from "../../src/rules/contract/draw";
import { placeRuleset, settingsFor } from "../../src/rules/registry";
import { seeded } from "./chance";

const rules = placeRuleset("gathering");
const RUNS = 3000;

const jobs: fc.Arbitrary<Job> = fc
  .record({
    attempts: fc.integer({ min: 1, max: 3 }),
    dc: fc.option(fc.integer({ min: 2, max: 18 })),
    modifier: fc.integer({ min: -2, max: 8 }),
    finds: fc.array(
      fc.record({ weight: fc.integer({ min: 1, max: 9 }), count: fc.constantFrom("1", "3", "1d4", "2d3 - 3") }),
      { minLength: 1, maxLength: 4 },
    ),
  })
  .map(({ modifier, finds, ...fields }) => ({
    ...fields,
    ruleset: "gathering",
    skill: fields.dc === null ? null : "Survival",
    team: [{ name: "Survival", modifier, target: 10, formula: "", lines: [] }],
    finds: finds.map((find) => ({ ...find, label: { key: "plain" } })),
  }));

/** Its own dice, which share nothing with the forecast's. */
function throwDice(formula: string, random: () => number): number {
  const terms = formula.replaceAll(" ", "").match(/[+-]?[^+-]+/g)!;
  return terms.reduce((total, term) => {
    const [count, faces] = term.split("d").map(Number);
    if (!faces) return total + count;
    return total + Array.from({ length: count }, () => 1 + Math.floor(random() * faces)).reduce((a, b) => a + b);
  }, 0);
}

/** Whether it finished, and how many of each row it gave. */
function play(job: Job, settings, random: () => number): number[] {
  const results = [0, ...(job.finds as []).map(() => 0)];
  let state = rules.start(job, settings);
  for (let [ask] = rules.asks(state, job, settings); ask?.kind === "roll"; [ask] = rules.asks(state, job, settings)) {
    const total = throwDice(ask.formula, random);
    const outcome = ask.rows ? drawnRow(ask.rows, total) : rules.judge(state, ask, { total, dice: [] }, job, settings);
    const stepped = rules.step(state, { kind: "roll", ask, outcome }, job, settings);
    state = stepped.state;
    for (const effect of stepped.effects) {
      if (effect.kind === "end") results[0] = Number(effect.status === "finished");
      if (effect.kind === "deliver")
        for (const { output, count } of effect.outputs!) results[Number(output) + 1] += count;
    }
  }
  return results;
}

it("forecasts gathering as simulated play has it", () => {
  const [random, settings] = [seeded(7), settingsFor(rules)];
  const property = fc.property(jobs, (job) => {
    const { finish, expectedOutputs = {} } = forecast(job) as Forecast;
    const runs = Array.from({ length: RUNS }, () => play(job, settings, random));
    [finish, ...(job.finds as []).map((_, row) => expectedOutputs[row] ?? 0)].forEach((expected, column) => {
      const mean = runs.reduce((sum, run) => sum + run[column], 0) / RUNS;
      const variance = runs.reduce((sum, run) => sum + (run[column] - mean) ** 2, 0) / RUNS;
      expect(Math.abs(mean - expected)).toBeLessThanOrEqual(4.5 * Math.sqrt(variance / RUNS) + 0.002);
    });
  });
  fc.assert(property, { seed: 5, numRuns: 20 });
});

it("gives the odds that can be worked out by hand", () => {
  const finds = [
    { label: { key: "plain" }, weight: 3, count: "1d4" },
    { label: { key: "plain" }, weight: 1, count: "2" },
  ];
  // 5 to 14 succeed and 15 to 20 draw twice: 1.1 draws.
  expect(forecast({ ruleset: "gathering", dc: 5, finds })).toMatchObject({
    finish: expect.closeTo(0.8, 12),
    expectedOutputs: { 0: expect.closeTo(1.1 * 0.75 * 2.5, 12), 1: expect.closeTo(1.1 * 0.25 * 2, 12) },
  });
});
