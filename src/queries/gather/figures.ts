import { text, type Text, type Value } from "../../core/text";
import { quoteAttempts, type GatherQuote } from "../../domain/kinds/gather/quote";
import { findName, hasSecrets, knownFinds, type Drawable } from "../../domain/places/finds";
import { usesLeft } from "../../domain/places/uses";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { Until } from "../../model/records/gathering";
import type { Find } from "../../model/records/source";
import { weightOf } from "../../rules/contract/draw";
import type { Quote, Refusal } from "../../rules/contract/ruleset";
import { forecastFrom, type Forecast } from "../../rules/forecast";
import { chanceOf, noRollFigure, rulesFor } from "../craft/figures";
import { present } from "../kit/buttons";
import type { Figure, Need } from "../kit/widgets";
import { isCertain } from "../project/odds";
import { pictureOfFind } from "./sources";

/** One attempt, as one user may see it. `forecast` is absent while its odds are kept from them. */
export interface Attempt {
  env: Env;
  user: Viewer;
  gatherQuote: GatherQuote;
  quote: Quote;
  forecast?: Forecast | Refusal;
  /** Whether they may know every row, and so the share of each. */
  knowsRows: boolean;
}

export function attemptAt(env: Env, user: Viewer, lead: string, gatherQuote: GatherQuote): Attempt | undefined {
  const { located, quotedJob } = gatherQuote;
  const { ruleset, job, jobContext, quote } = quoteAttempts(env, lead, located, 1, quotedJob.jobContext.crew);
  if (!quote.ok) return undefined;
  const knowsOdds = knownFinds(env, user, located).length > 0;
  const forecast = knowsOdds
    ? forecastFrom(ruleset, ruleset.start(job, jobContext.settings), job, jobContext.settings)
    : undefined;
  return { env, user, gatherQuote, quote, forecast, knowsRows: user.isGM || !hasSecrets(env, located) };
}

function timeFigure({ gatherQuote, quote }: Attempt, until: Until): Figure {
  const { ruleset, job, jobContext } = gatherQuote.quotedJob;
  const count = until.kind === "attempts" ? until.count : 1;
  return {
    id: "time",
    label: text("figures.duration"),
    value: { minutes: count * quote.duration.value, day: ruleset.dayMinutes(job, jobContext.settings) },
    note: until.kind === "attempts" ? undefined : text("gather.each"),
    lines: rulesFor(quote, ["duration"]),
  };
}

function chanceFigure({ quote, forecast }: Attempt): Figure {
  const figure = { id: "chance", label: text("craft.chance") };
  if (!forecast) return { ...figure, value: text("gather.unknown"), lines: [{ text: text("gather.keptSecret") }] };
  if (isCertain(quote, forecast)) return noRollFigure(quote);
  const reasons = forecast.ok ? [] : forecast.reasons.map((words) => ({ text: words }));
  return {
    ...figure,
    value: chanceOf(forecast),
    note: text("gather.each"),
    tone: forecast.ok && forecast.finish < 0.5 ? "bad" : undefined,
    lines: [...reasons, ...rulesFor(quote, ["difficulty", "skill", "other"])],
  };
}

function usesFigure({ env, gatherQuote }: Attempt): Figure {
  const { source, creature } = gatherQuote.located;
  const { uses, renewDays, house } = source;
  const figure = { id: "uses", label: text("gather.uses") };
  if (uses === null) return { ...figure, value: text("gather.noLimit"), lines: [{ text: text("gather.needsTime") }] };
  const left = usesLeft(env, source);
  const renewal =
    renewDays === null
      ? text(creature ? "gather.once" : "gather.neverRenews")
      : text("gather.renewal", { count: renewDays });
  const lines = present(text("gather.spentByRoll"), renewal, house && text("gather.house"));
  return {
    ...figure,
    value: text("craft.have", { have: left, need: uses }),
    tone: left ? undefined : "bad",
    lines: lines.map((words) => ({ text: words })),
  };
}

export function attemptFigures(attempt: Attempt, until: Until): Figure[] {
  return [timeFigure(attempt, until), chanceFigure(attempt), usesFigure(attempt)];
}

export const FIND_ICONS: Record<Find["kind"], string> = {
  item: "cube",
  materials: "gears",
  hazard: "triangle-exclamation",
  nothing: "ban",
};

/** Dice for a worth are followed by the coin that they count. */
function countWords({ system }: Env, find: Find): Value | undefined {
  if (find.kind !== "materials") return find.kind === "item" ? text("gather.times", { amount: find.count }) : undefined;
  const { coins, main } = system.currency();
  return text("coins", { amount: find.count, coin: coins.find(({ id }) => id === main)?.label ?? "" });
}

function averageWords({ find }: Drawable, mean: number | undefined): Text | undefined {
  if (mean === undefined || !("count" in find)) return undefined;
  const amount = Number(mean.toFixed(2));
  return text("gather.average", { amount: find.kind === "item" ? amount : { money: amount } });
}

/** For each row, the chance that one attempt gives it, where a roll gives every find whose DC it meets. */
function chancesOfFinds({ gatherQuote: { quotedJob } }: Attempt): number[] | undefined {
  const { ruleset, jobContext } = quotedJob;
  const finds = jobContext.finds?.map((row) => ({ ...row, count: "1" })) ?? [];
  const job = { ...quotedJob.job, attempts: 1, finds };
  const forecast = forecastFrom(ruleset, ruleset.start(job, jobContext.settings), job, jobContext.settings);
  return forecast.ok ? finds.map((_, row) => forecast.expectedOutputs?.[row] ?? 0) : undefined;
}

/** What decides whether each row is found: its share of the weights, or its DC and chance. */
function oddsOfFinds(attempt: Attempt): (Value | undefined)[] {
  const { rows, located } = attempt.gatherQuote;
  const { mode, dc: usual, secret } = located.source;
  if (!attempt.knowsRows || (secret && mode === "every" && !attempt.user.isGM)) return [];
  const whole = weightOf(rows);
  if (mode !== "every") return rows.map(({ weight }) => ({ percent: (100 * weight) / whole }));
  const chances = chancesOfFinds(attempt);
  return rows.map(({ find }, row) => {
    const dc = find.dc ?? usual;
    return { list: present<Value>(dc && text("gather.dc", { dc }), chances && { percent: 100 * (chances[row] ?? 0) }) };
  });
}

export function findTiles(attempt: Attempt): Need[] {
  const { env, user, gatherQuote, forecast, knowsRows } = attempt;
  const odds = oddsOfFinds(attempt);
  const { rows, located } = gatherQuote;
  const known = knownFinds(env, user, located).map(({ id }) => id);
  const means = odds.length && forecast?.ok ? forecast.expectedOutputs : undefined;
  const tiles = rows.flatMap((row, index): Need[] => {
    const [a = "", b] = present<Value>(odds[index], countWords(env, row.find));
    const tile = {
      id: row.id,
      img: pictureOfFind(env, user, row),
      icon: FIND_ICONS[row.find.kind],
      name: findName(env, row),
    };
    return known.includes(row.id)
      ? [{ ...tile, detail: b ? text("craft.effects", { a, b }) : a, note: averageWords(row, means?.[index]) }]
      : [];
  });
  const unknown = { id: "unknown", icon: "question", name: text("gather.unknown"), detail: text("gather.untilFound") };
  return knowsRows ? tiles : [...tiles, unknown];
}
