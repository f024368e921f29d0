import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { forecast, forecastFrom, type Job, type Values } from "../../src/rules";
import { findRuleset, settingsFor } from "../../src/rules/registry";
import { JOBS, seeded, usualAnswer } from "./chance";
import { Table } from "./table";

const PLAYS = 600;
const arm = (rest: Values = {}) => ({ ruleset: "assembly", dr: 11, wr: 10, modifier: 2, ...rest });

function forecastOf(job: Job) {
  const result = forecast(job);
  if (!result.ok) throw new Error(JSON.stringify([job, result.reasons]));
  return result;
}

function simulate(job: Job, random: () => number) {
  const ruleset = findRuleset(job.ruleset)!;
  const settings = settingsFor(ruleset);
  return Array.from({ length: PLAYS }, () => {
    const play = { finished: 0, checks: 0, lost: 0, minutes: 0, quality: "" };
    let state = ruleset.start(job, settings);
    for (let ask; (ask = ruleset.asks(state, job, settings)[0]);) {
      const result = ruleset.step(state, usualAnswer(ruleset, state, ask, job, settings, random), job, settings);
      state = result.state;
      if (ask.kind === "roll") play.checks++;
      for (const effect of result.effects) {
        if (effect.kind === "time") play.minutes += effect.minutes;
        if (effect.kind === "lose") play.lost += effect.coins / 100;
        if (effect.kind === "deliver") play.quality = effect.quality ?? "";
        if (effect.kind === "end") play.finished = Number(effect.status === "finished");
      }
    }
    return play;
  });
}

/** Within 4.5 standard errors, plus room for an event of size `rare` that the sample never met. */
function expectMean(samples: number[], expected: number, rare: number) {
  const mean = samples.reduce((sum, sample) => sum + sample, 0) / PLAYS;
  const variance = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / PLAYS;
  expect(Math.abs(mean - expected)).toBeLessThanOrEqual(4.5 * Math.sqrt(variance / PLAYS) + (8 * rare) / PLAYS + 1e-9);
}

describe("forecast", () => {
  it.each(JOBS)("agrees with simulated play of random $id jobs", { timeout: 60_000 }, ({ jobs }) => {
    const random = seeded(6);
    for (const job of fc.sample(jobs, { seed: 6, numRuns: 40 })) {
      const result = forecastOf(job);
      if (result.unfinished) continue;
      const plays = simulate(job, random);
      const agree = (measure: (play: (typeof plays)[number]) => number | boolean, expected: number, rare = 1) =>
        expectMean(plays.map(measure).map(Number), expected, rare);
      agree((play) => play.finished, result.finish);
      agree((play) => play.checks, result.expectedChecks);
      agree((play) => play.minutes, result.expectedMinutes, result.expectedMinutes);
      agree((play) => play.lost, result.expectedLoss, Number(job.price ?? 0) * Number(job.quantity ?? 1));
      for (const [name, chance] of Object.entries(result.quality)) agree((play) => play.quality === name, chance);
      for (const { minutes, chance } of result.timeApproximate ? [] : (result.time ?? [])) {
        agree((play) => play.finished && play.minutes <= minutes, chance);
      }
    }
  });

  it("charts long work in at most 60 rising points", () => {
    const { time = [], timeApproximate, finish } = forecastOf(arm({ wr: 300, modifier: 0 }));
    expect([finish, timeApproximate, time.length <= 60, time.at(-1)!.chance > 0.999]).toEqual([1, false, true, true]);
    expect(time).toEqual(time.toSorted((a, b) => a.chance - b.chance));
  });

  it("says when the chart is approximate", () => {
    expect(forecastOf({ ruleset: "ashen-age", price: 200.1 }).timeApproximate).toBe(true);
  });

  it("cuts off only work that makes no progress", () => {
    const losing = forecastOf(arm({ modifier: -2 }));
    expect([losing.ruin, losing.unfinished > 0.9, losing.expectedChecks <= 1000]).toEqual([0, true, true]);
    const stuck = forecastOf({
      ruleset: "ashen-age",
      price: 1,
      quality: "improvised",
      skills: [{ name: "x", target: 0 }],
    });
    expect(stuck).toMatchObject({
      unfinished: 1,
      expectedChecks: expect.closeTo(1000),
      quality: { improvised: 0, poor: 0 },
    });
    expect(forecastOf(arm({ wr: 1500 }))).toMatchObject({ finish: 1, unfinished: 0 });
  });

  it("declines what it cannot work out, and says why", () => {
    const ship = { ruleset: "futurepath", price: 9, rank: 2, category: "hull", days: 999, workshop: true, crew: 40 };
    const declined = [
      forecast(arm({ wr: 1_000_000 })),
      forecast({ ruleset: "ashen-age", price: 1e9 }),
      forecast({ ...ship, help: "divide" }),
      forecast({ ...ship, help: "share" }),
      forecast(arm(), { formula: "3d6x" }),
    ];
    const keys = declined.map((result) => !result.ok && result.reasons[0]?.key);
    expect(keys).toEqual(["tooLong", "tooLong", "tooWide", "tooWide", "formula"].map((key) => `forecast.${key}`));
  });

  it("goes on from a project under way", () => {
    const from = ({ ruleset, state, job, settings }: Table) => forecastFrom(ruleset, state, job, settings);
    const doomed = new Table({ ruleset: "futurepath", price: 300, rank: 2 }).roll("failure").work(40);
    expect(from(doomed)).toMatchObject({ ruin: 1, expectedChecks: 0, expectedMinutes: 200, expectedLoss: 50 });
    expect(from(new Table(arm()).amend({ crew: 0 }))).toMatchObject({ unfinished: 1 });
  });
});
