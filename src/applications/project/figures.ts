import { text, type Text, type Value } from "../../core/text";
import { say, t } from "../../foundry/words";
import type { Line, Quote } from "../../rules/contract/ruleset";

function durationOf({ duration: { value, unit } }: Quote): Value {
  return unit === "minutes" ? { minutes: value } : text(`figures.units.${unit}`, { count: value });
}

export function quoteSummary(quote: Quote): Text {
  return text("figures.summary", {
    cost: { money: quote.materials + quote.fees },
    time: durationOf(quote),
    difficulty: quote.difficultyLabel,
  });
}

export interface Figure {
  label: string;
  value: string;
  lines: { text: string; rule: string }[];
}

/** Each figure of a quote, with the rules behind it. `expected` is the likely time, in the quote's own unit. */
export function figuresOf(quote: Quote, expected?: number): Figure[] {
  const { unit } = quote.duration;
  const likely = expected && durationOf({ ...quote, duration: { unit, value: Number(expected.toFixed(1)) } });
  const figure = (name: Line["figure"], value: Value, ...more: Line["figure"][]): Figure => ({
    label: t(`figures.${name}`),
    value: say(value),
    lines: quote.lines
      .filter((line) => [name, ...more].includes(line.figure) && !line.waived)
      .map(({ text: words, rule }) => ({ text: say(words), rule: rule ? t("figures.rule", { rule }) : "" })),
  });
  const figures = [
    figure("materials", { money: quote.materials }),
    figure("fees", { money: quote.fees }),
    figure("duration", likely ? text("figures.expected", { time: durationOf(quote), likely }) : durationOf(quote)),
    figure("checks", quote.checks),
    figure("difficulty", quote.difficultyLabel, "skill"),
    figure("other", ""),
  ];
  return figures.filter(({ lines }) => lines.length);
}
