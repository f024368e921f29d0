import { describe, expect, it } from "vitest";
import { forecast, quote, type Job } from "../../src/rules";
import books from "./book-examples.json";
import stored from "./examples.json";

type Figures = { finish: number; ruin: number; expectedChecks: number; quality?: Record<string, number> };
type Example = { name: string; job: Job; quote?: { refused?: boolean }; forecast?: Figures };

const examples = [...stored, ...books] as unknown as Example[];

describe("the worked examples", () => {
  it.each(examples.filter((example) => example.quote))("quotes $name", ({ job, quote: expected = {} }) => {
    expect(quote(job)).toMatchObject(expected.refused ? { ok: false } : { ok: true, ...expected });
  });

  it.each(examples.filter((example) => example.forecast))("forecasts $name", ({ job, forecast: expected }) => {
    const near = (figures: object) =>
      Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value, 8)]));
    const { quality = {}, ...figures } = expected!;
    expect(forecast(job)).toMatchObject({ ...near(figures), quality: near(quality) });
  });
});
