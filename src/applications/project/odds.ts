import type { Json, Values } from "../../core/json";
import { text } from "../../core/text";
import { say, t } from "../../foundry/words";
import type { Job, Refusal, Ruleset } from "../../rules/contract/ruleset";
import { forecastFrom, type Forecast } from "../../rules/forecast";
import { scaled, type Chart } from "../kit/chart";

/** Below this chance of finishing, the dialog warns. */
const HOPELESS = 0.05;
const KEPT = 200;

const known = new Map<string, Forecast | Refusal>();

export type Oracle = (ruleset: Ruleset, job: Job, settings: Values, state?: Json) => Forecast | Refusal | undefined;

/**
 * Gives forecasts for one drawing of a window. Those not yet known are worked out one at a time between events, so that
 * typing never waits for them, and `ready` is then called. A newer drawing's questions replace the older.
 */
export function oracle(ready: () => void): () => Oracle {
  let wanted = new Map<string, () => Forecast | Refusal>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function workOne(): void {
    const [[key, work] = []] = wanted;
    if (key === undefined || !work) return;
    wanted.delete(key);
    if (known.size > KEPT) known.clear();
    known.set(key, work());
    if (wanted.size) timer = setTimeout(workOne);
    else ready();
  }

  return () => {
    wanted = new Map();
    return (ruleset, job, settings, state) => {
      const key = JSON.stringify([job, settings, state]);
      if (known.has(key)) return known.get(key);
      wanted.set(key, () => forecastFrom(ruleset, state ?? ruleset.start(job, settings), job, settings));
      clearTimeout(timer);
      timer = setTimeout(workOne, 60);
      return undefined;
    };
  };
}

/** The time by which this share of the work that finishes at all has finished. */
export function timeFor(
  { time, finish, dayMinutes }: Forecast,
  share: number,
): { minutes: number; day: number } | undefined {
  const point = time?.find(({ chance }) => chance >= finish * share - 1e-9);
  return point && { minutes: point.minutes, day: dayMinutes };
}

export interface OddsView {
  headline: string;
  warnings: string[];
  lines: string[];
  chart?: Chart;
}

function chartOf(forecast: Forecast): Chart | undefined {
  const { time = [], dayMinutes: day, finish } = forecast;
  const last = time.at(-1);
  if (!last || time.length < 2) return undefined;
  const steps = time.flatMap(({ minutes, chance }, place): [number, number][] => [
    [minutes, time[place - 1]?.chance ?? 0],
    [minutes, chance],
  ]);
  const marks = [0.1, 0.5, 0.9].flatMap((share) => time.find(({ chance }) => chance >= finish * share) ?? []);
  const sentences = [...new Set(marks)].map(({ minutes, chance }) =>
    text("odds.doneBy", { chance: { percent: 100 * chance }, time: { minutes, day } }),
  );
  return {
    description: say({ sentences: forecast.timeApproximate ? [...sentences, text("odds.approximate")] : sentences }),
    series: scaled([[[0, 0], ...steps]], 1),
    top: say({ percent: 100 }),
    end: say({ minutes: last.minutes, day }),
  };
}

export function oddsView(ruleset: Ruleset, forecast: Forecast | Refusal | undefined): OddsView {
  if (!forecast?.ok)
    return {
      headline: forecast ? say({ sentences: forecast.reasons }) : t("odds.working"),
      warnings: [],
      lines: [],
    };
  const { finish, ruin, unfinished, quality, expectedChecks, expectedLoss, expectedMinutes, dayMinutes } = forecast;
  const names = ruleset.fields().flatMap(({ options = [] }) => options);
  const qualities = Object.entries(quality).map(([id, chance]) =>
    text("odds.quality", {
      quality: names.find(({ value }) => value === id)?.label ?? id,
      chance: { percent: 100 * chance },
    }),
  );
  const lines = [
    ruin > 0 && t("odds.ruin", { chance: { percent: 100 * ruin }, loss: { money: Number(expectedLoss.toFixed(2)) } }),
    unfinished > 1e-6 && t("odds.unfinished", { chance: { percent: 100 * unfinished } }),
    qualities.length > 0 && say({ list: qualities }),
    t("odds.expected", {
      count: Number(expectedChecks.toFixed(1)),
      time: { minutes: expectedMinutes, day: dayMinutes },
    }),
  ];
  return {
    headline: t("odds.finish", { chance: { percent: 100 * finish } }),
    warnings: finish < HOPELESS ? [t("odds.hopeless")] : [],
    lines: lines.flatMap((line) => line || []),
    chart: chartOf(forecast),
  };
}
