import { forecast, type Job } from "../src/rules";
import { findRuleset, settingsFor } from "../src/rules/registry";
import { median, milliseconds, type Row } from "./row";

const CASES = [
  { wr: 30, plays: 100_000, times: 200 },
  { wr: 5000, plays: 2000, times: 1 },
];

const FORECAST_RUNS = 9;

/** A new object each time, since the rules remember what they worked out for a job by its identity. */
function jobOf(wr: number): Job {
  return { ruleset: "assembly", dr: 11, wr, modifier: 2 };
}

/** Plays the job to its end with real dice, and gives the mean number of checks. */
function simulate(job: Job, plays: number): number {
  const ruleset = findRuleset(job.ruleset)!;
  const settings = settingsFor(ruleset);
  const d6 = () => 1 + Math.floor(Math.random() * 6);
  let checks = 0;
  for (let play = 0; play < plays; play++) {
    let state = ruleset.start(job, settings);
    for (; ; checks++) {
      const [ask] = ruleset.asks(state, job, settings);
      if (ask?.kind !== "roll") break;
      const rolled = { total: d6() + d6() + d6() + Number(job.modifier), dice: [] };
      const outcome = ruleset.judge(state, ask, rolled, job, settings);
      state = ruleset.step(state, { kind: "roll", ask, outcome }, job, settings).state;
    }
  }
  return checks / plays;
}

/** In milliseconds: the median forecast against simulated play. `ratio` is how many times faster the forecast is. */
export function forecastRows(): Row[] {
  return CASES.map(({ wr, plays, times }) => {
    let simulated = 0;
    const baseline = milliseconds(() => (simulated = simulate(jobOf(wr), plays)));
    const runs = Array.from({ length: FORECAST_RUNS }, () => milliseconds(() => forecast(jobOf(wr))));
    const figure = median(runs);

    // A fast answer counts only if it is the right one.
    const result = forecast(jobOf(wr));
    const agrees = result.ok && Math.abs(result.expectedChecks / simulated - 1) < 0.01;
    const ratio = baseline / figure;
    return {
      measure: `Forecast of Assembly at WR ${wr} (ms), against ${plays.toLocaleString("en")} simulated plays`,
      figure,
      baseline,
      ratio,
      target: times > 1 ? `at least ${times} × faster` : "faster",
      met: agrees && ratio >= times,
    };
  });
}
