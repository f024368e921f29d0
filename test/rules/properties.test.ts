import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toCoins } from "../../src/core/numbers";
import { forecast, quote, type Job } from "../../src/rules";
import { findRuleset } from "../../src/rules/registry";
import { JOBS, luckOf, seeded, usualAnswer } from "./chance";
import { jobOf, quoted, reasonsOf, Table } from "./table";
import { flawsIn } from "./words";

/** Answers one of the open asks, with any choice and sometimes only part of the labour. Gives the coins supplied. */
function advance(table: Table, random: () => number): number {
  const { pick } = luckOf(random);
  const ask = pick(table.asks);
  if (ask.kind === "choice") table.choose(pick(ask.options).value);
  else if (ask.kind === "labour") table.work(pick([ask.minutes, Math.ceil(ask.minutes * random())]));
  else table.step(usualAnswer(table.ruleset, table.state, ask, table.job, table.settings, random));
  return ask.kind === "supply" ? ask.coins : 0;
}

describe.each(JOBS)("any $id job", ({ id, jobs }) => {
  const holds = (check: (job: Job, random: () => number) => void) =>
    fc.assert(
      fc.property(jobs, fc.nat(), (job, seed) => check(job, seeded(seed))),
      { seed: 4, numRuns: 150 },
    );

  it("never gives out more materials than it holds, and accounts for all unless it finishes", () =>
    holds((job, random) => {
      const table = new Table(job);
      let taken = toCoins(quoted(job).materials, 0.01);
      for (let turn = 0; !table.status; turn++) {
        expect(flawsIn([table.asks, table.progress])).toEqual([]);
        expect(Math.abs(table.progress.done - 0.5)).toBeLessThanOrEqual(0.5);
        if (turn > 60 || random() < 0.05) table.cancel();
        else taken += advance(table, random);
        expect(table.coins("lose") + table.coins("return")).toBeLessThanOrEqual(taken);
      }
      if (table.status !== "finished") expect(table.coins("lose") + table.coins("return")).toBe(taken);
      expect([table.asks, table.cancel().of("end").length, flawsIn(table.effects)]).toEqual([[], 1, []]);
      for (const effect of table.effects)
        if ("coins" in effect) expect(effect.coins).toBe(Math.max(1, Math.round(effect.coins)));
    }));

  it("takes the quoted time, checks and fees on plain successes", () =>
    holds((job) => {
      // Pathfinder quotes the time of one who pays up at once.
      const table = new Table({ ...job, finish: "pay" });
      let checks = 0;
      while (!table.status) {
        if (table.ask.kind === "labour") table.work();
        else if (table.ask.kind === "supply") table.supply();
        else checks += Number(Boolean(table.roll("success")));
      }
      const { duration, fees, checks: quotedChecks } = quoted(job);
      const day = table.ruleset.dayMinutes(job, table.settings);
      const unit = { minutes: 1, hours: 60, days: day, weeks: 5 * day }[duration.unit];
      expect([checks, table.minutes, table.coins("pay")]).toEqual([
        quotedChecks,
        duration.value * unit,
        toCoins(fees, 0.01),
      ]);
    }));

  it("pays no better for cancelling than for playing a failure out", () =>
    holds((job, random) => {
      const table = new Table(job, { cancelShare: 100 });
      while (!table.status && table.ask.kind === "roll") advance(table, random);
      if (table.status) return;
      const cancelled = Object.assign(new Table(job, { cancelShare: 100 }), { state: table.state }).cancel();
      const played = Object.assign(new Table(job), { state: table.state });
      if (played.ask.kind !== "labour" || played.work().status !== "ruined") return;
      expect(cancelled.coins("return")).toBeLessThanOrEqual(played.coins("return"));
      expect([cancelled.minutes, cancelled.coins("pay")]).toEqual([played.minutes, played.coins("pay")]);
    }));

  it("asks the same after a change of crew and back", () =>
    holds((job, random) => {
      const table = new Table(job);
      for (let turn = 0; turn < 5 && !table.status && random() < 0.8; turn++) advance(table, random);
      const { asks } = table;
      // More helpers would push out hirelings who have yet to be paid, which is refused.
      const more = { crew: job.hirelings ? Number(job.crew ?? 1) : 7, helpers: 1 };
      expect(table.amend(more).amend(job).asks).toEqual(asks);
    }));

  it("is refused or sound with anything in any field", () => {
    const names = [
      ...findRuleset(id)!
        .fields()
        .map(({ name }) => name),
      "task",
      "coin",
      "overrule",
      "team",
      "condition",
      "facts",
    ];
    const junk = fc.oneof(fc.jsonValue(), fc.double(), fc.constantFrom(NaN, -1, 0, 0.5, 1e9, 1e-9, 1e300));
    const property = fc.property(jobs, fc.constantFrom(...names), junk, (job, name, value) => {
      const spoilt = { ...job, [name]: value } as Job;
      expect(flawsIn([quote(spoilt), forecast(spoilt)])).toEqual([]);
    });
    fc.assert(property, { seed: 5, numRuns: 400 });
  });

  it("takes the GM's own figures", () =>
    holds((job) => {
      const fixed = quoted({ ...job, fixedDifficulty: 7, fixedMaterials: 1.25, fixedTime: 33 });
      const difficulty = id === "dnd-2024" ? 0 : 7;
      expect(fixed).toMatchObject({ difficulty, materials: 1.25, duration: { value: 33 } });
    }));
});

describe("a bad job", () => {
  it("is refused with every cause, even when overruled", () => {
    const job = { ruleset: "ashen-age", price: -1, quantity: 1.5, pace: "brisk", helpers: NaN, overrule: true };
    expect(reasonsOf(job)).toEqual(["low", "option", "integer", "number"].map((key) => `rules.invalid.${key}`));
  });

  it("asks for a missing price", () => {
    expect(reasonsOf(jobOf("ashen-age", { subject: undefined }))).toEqual(["rules.needsPrice"]);
    expect(reasonsOf({ ruleset: "futurepath", rank: 2, price: 0 })).toEqual(["rules.needsPrice"]);
  });

  it("names an unknown ruleset or a bad setting", () => {
    for (const job of [{ ruleset: "chess" }, null, 3]) expect(reasonsOf(job as Job)).toEqual(["rules.unknownRuleset"]);
    expect(reasonsOf({ ruleset: "ashen-age", price: 1 }, { omn: 0 })).toEqual(["rules.invalid.low"]);
  });
});
