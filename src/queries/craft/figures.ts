import type { Values } from "../../core/json";
import { text, type Value } from "../../core/text";
import { totalCost, unitMinutes, type StartableJob } from "../../domain/jobs/figures";
import type { Job, Line, Quote, Refusal, Ruleset } from "../../rules/contract/ruleset";
import type { Forecast } from "../../rules/forecast";
import { present } from "../kit/buttons";
import type { Figure } from "../kit/widgets";
import { isCertain, outcomeLines, shortTime, timeChart } from "../project/odds";

/** Gives undefined until the forecast has been worked out. */
export type Foresee = (ruleset: Ruleset, job: Job, settings: Values) => Forecast | Refusal | undefined;

const PENDING = "…";
export const UNKNOWN = "–";

/** Below this chance of finishing, the dialog warns. */
export const HOPELESS = 0.05;
/** The share by which the usual time must differ from the planned to be worth saying. */
const SURPRISING = 0.2;

export function noRollFigure(quote: Quote): Figure {
  const lines = rulesFor(quote, ["difficulty", "skill", "checks", "other"]);
  return { id: "chance", label: text("rules.check.plain"), value: text("craft.noRoll"), lines };
}

/** Whole percents, except near the ends, where rounding would promise too much. */
export function percentOf(chance: number | undefined): Value {
  if (chance === undefined) return PENDING;
  const percent = 100 * chance;
  return { percent: percent < 1 || percent > 99 ? percent : Math.round(percent) };
}

export function chanceOf(forecast: Forecast | Refusal | undefined): Value {
  return forecast?.ok === false ? UNKNOWN : percentOf(forecast?.finish);
}

export function rulesFor(
  { lines }: Quote,
  figures: Line["figure"][],
  heading?: [key: string, value: Value],
): Figure["lines"] {
  const found = lines.filter(({ figure, waived }) => figures.includes(figure) && !waived);
  const rules = found.map((line) => ({
    text: line.text,
    rule: line.rule ? text("figures.rule", { rule: line.rule }) : "",
  }));
  if (!heading || !rules.length) return rules;
  return [{ text: text("craft.heading", { label: text(heading[0]), value: heading[1] }), heading: true }, ...rules];
}

/** `toBuy` is what it costs to buy the ingredients and tools that are missing, in the main currency. */
function costFigure({ quote, job, jobContext }: StartableJob, toBuy: number): Figure {
  const { materials, laterMaterials, fees } = quote;
  const total = Number((totalCost(quote) + toBuy).toFixed(8));
  const notes = present(
    laterMaterials && text("craft.withLater", { cost: { money: laterMaterials } }),
    fees && text("craft.withFees", { fees: { money: fees } }),
    toBuy && text("craft.withPurchases", { cost: { money: toBuy } }),
  );
  const price = typeof job.price === "number" && { text: text("craft.price", { price: { money: job.price } }) };
  return {
    id: "cost",
    label: text("craft.cost"),
    value: total
      ? { money: total }
      : text(jobContext.recipe?.ingredients.length ? "craft.ingredientsOnly" : "craft.free"),
    note: notes.length ? { list: notes } : undefined,
    lines: [
      ...rulesFor(quote, ["materials"], ["figures.materials", { money: materials }]),
      ...present(price),
      ...rulesFor(quote, ["fees"], ["figures.fees", { money: fees }]),
    ],
  };
}

/** In the quote's units: the time within which half of the work that finishes has finished, if that is a surprise. */
function usualTime(quoted: StartableJob, { time, finish }: Forecast): number | undefined {
  const median = time?.find(({ chance }) => chance >= finish / 2 - 1e-9);
  const each = unitMinutes(quoted);
  if (!median || !each || finish < HOPELESS) return undefined;
  const planned = quoted.quote.duration.value;
  return Math.abs(median.minutes / each - planned) > SURPRISING * planned ? median.minutes / each : undefined;
}

function timeFigure(quoted: StartableJob, forecast: Forecast | undefined): Figure {
  const usual = forecast && usualTime(quoted, forecast);
  const expected =
    forecast &&
    quoted.quote.checks > 0 &&
    text("odds.expected", {
      count: Number(forecast.expectedChecks.toFixed(1)),
      time: { minutes: forecast.expectedMinutes, day: forecast.dayMinutes },
    });
  return {
    id: "time",
    label: text("figures.duration"),
    value: shortTime(quoted),
    note: usual ? text("craft.usually", { time: shortTime(quoted, usual) }) : undefined,
    lines: [
      ...rulesFor(quoted.quote, ["duration"], ["figures.duration", shortTime(quoted)]),
      ...present(expected, usual && text("craft.whyTimeDiffers")).map((words) => ({ text: words })),
    ],
    chart: forecast && timeChart(forecast),
  };
}

function chanceFigure({ ruleset, quote }: StartableJob, forecast: Forecast | Refusal | undefined): Figure {
  if (isCertain(quote, forecast)) return noRollFigure(quote);
  const finish = forecast?.ok && text("odds.finish", { chance: { percent: 100 * forecast.finish } });
  const odds = forecast?.ok ? outcomeLines(ruleset, forecast) : (forecast?.reasons ?? []);
  return {
    id: "chance",
    label: text("craft.chance"),
    value: chanceOf(forecast),
    tone: forecast?.ok && forecast.finish < 0.5 ? "bad" : undefined,
    lines: [
      ...present(finish && { text: finish, heading: true }),
      ...odds.map((words) => ({ text: words })),
      ...rulesFor(quote, ["difficulty", "skill"], ["figures.difficulty", quote.difficultyLabel]),
      ...rulesFor(quote, ["checks"], ["figures.checks", quote.checks]),
      ...rulesFor(quote, ["other"]),
    ],
  };
}

export function figuresOf(
  quoted: StartableJob,
  forecast: Forecast | Refusal | undefined,
  toBuy: number,
  ofChain?: Figure,
): Figure[] {
  return [
    costFigure(quoted, toBuy),
    timeFigure(quoted, forecast?.ok ? forecast : undefined),
    ofChain ?? chanceFigure(quoted, forecast),
  ];
}
