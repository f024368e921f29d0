import { text, type Value } from "../../core/text";
import type { PlannedJob } from "../../domain/jobs/figures";
import type { Quote, Refusal, Ruleset } from "../../rules/contract/ruleset";
import type { Forecast } from "../../rules/forecast";
import { present } from "../kit/buttons";
import { scaled, type Chart } from "../kit/widgets";

export interface OddsView {
  headline: Value;
  lines: Value[];
  chart?: Chart;
}

const asPercent = (chance: number): Value => ({ percent: 100 * chance });

/** The chance of being finished, against time. */
export function timeChart({ time = [], dayMinutes: day, finish, timeApproximate }: Forecast): Chart | undefined {
  const last = time.at(-1);
  if (!last || time.length < 2) return undefined;
  const steps = time.flatMap(({ minutes, chance }, place): [number, number][] => [
    [minutes, time[place - 1]?.chance ?? 0],
    [minutes, chance],
  ]);
  const marks = [0.1, 0.5, 0.9].flatMap((share) => time.find(({ chance }) => chance >= finish * share) ?? []);
  const sentences = [...new Set(marks)].map(({ minutes, chance }) =>
    text("odds.doneBy", { chance: asPercent(chance), time: { minutes, day } }),
  );
  return {
    description: { sentences: timeApproximate ? [...sentences, text("odds.approximate")] : sentences },
    series: scaled([[[0, 0], ...steps]], 1),
    top: asPercent(1),
    end: { minutes: last.minutes, day },
  };
}

/** How the work may end: ruined, never, or at each quality. */
export function outcomeLines(ruleset: Ruleset, { ruin, unfinished, quality, expectedLoss }: Forecast): Value[] {
  const options = ruleset.fields().flatMap((field) => field.options ?? []);
  const list = Object.entries(quality).map(([id, chance]) => {
    const name = options.find(({ value }) => value === id)?.label ?? id;
    return text("odds.quality", { quality: name, chance: asPercent(chance) });
  });
  return present<Value>(
    ruin > 0 &&
      text(expectedLoss ? "odds.ruin" : "odds.fails", {
        chance: asPercent(ruin),
        loss: { money: Number(expectedLoss.toFixed(2)) },
      }),
    unfinished > 1e-6 && text("odds.unfinished", { chance: asPercent(unfinished) }),
    list.length > 0 && { list },
  );
}

export function oddsView(ruleset: Ruleset, forecast: Forecast | Refusal): OddsView {
  if (!forecast.ok) return { headline: { sentences: forecast.reasons }, lines: [] };
  const time = { minutes: forecast.expectedMinutes, day: forecast.dayMinutes };
  const expected = text("odds.expected", { count: Number(forecast.expectedChecks.toFixed(1)), time });
  return {
    headline: text("odds.finish", { chance: asPercent(forecast.finish) }),
    lines: [...outcomeLines(ruleset, forecast), expected],
    chart: timeChart(forecast),
  };
}

/** So many of the quote's units, said in one unit. */
export function shortTime({ ruleset, job, jobContext, quote }: PlannedJob, value = quote.duration.value): Value {
  const inUnit = (unit: string, count: number): Value =>
    text(`figures.units.${unit}`, { count: Number(count.toFixed(1)) });
  if (!value) return text("figures.noTime");
  if (quote.duration.unit !== "minutes") return inUnit(quote.duration.unit, value);
  const day = ruleset.dayMinutes(job, jobContext.settings);
  if (value >= day) return inUnit("days", value / day);
  return value >= 60 ? inUnit("hours", value / 60) : { minutes: value };
}

/** Nothing is rolled, so there is no chance to speak of. */
export function isCertain({ checks }: Quote, forecast: Forecast | Refusal | undefined): boolean {
  return !checks && (!forecast?.ok || forecast.finish > 1 - 1e-9);
}
