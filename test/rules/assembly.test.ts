import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { RollAsk, Values } from "../../src/rules";
import { jobOf, quoted, reasonsOf, Table, worker } from "./table";

const arm = (rest: Values = {}) => ({ ruleset: "assembly", term: "long", dr: 11, wr: 10, ...rest });
const left = (table: Table) => table.progress.units?.left;

describe("Assembly", () => {
  it("starts with no item, from the lead's talent and the crew", () => {
    const crew = [worker("Ann", { talents: [{ name: "Tech", modifier: 3, lines: [] }] }), worker("Bo")];
    const job = jobOf("assembly", { subject: undefined, crew, given: { hands: 4, mr: 3, wr: 10, cost: 12.5 } });
    expect(quoted(job)).toMatchObject({ materials: 12.5, needs: "coins", duration: { value: 8, unit: "hours" } });
    expect(new Table(job).ask).toMatchObject({ formula: "3d6 + 3", workers: [0, 1] });
  });

  it("1: counts hours, days and weeks", () => {
    expect(["short", "mid", "long"].map((term) => new Table(arm({ term })).ask.minutes)).toEqual([60, 480, 2400]);
  });

  it("2: pauses with nobody, and keeps its schedule", () => {
    const table = new Table(arm()).roll("success").amend({ idle: true });
    expect([table.asks, left(table), reasonsOf(table.job)]).toEqual([[], 9, []]);
    expect(left(table.amend({ idle: false, mr: 2, crew: 1 }))).toBe(18);
    expect(reasonsOf(arm({ mr: 5000, crew: 1 }))).toEqual(["assembly.tooLong"]);
  });

  it("3: marks each crew on its own, and only those present", () => {
    const weeks = (rest: Values) => quoted(arm({ wr: 100, ...rest })).duration.value;
    expect([weeks({ crew: 3, investedSecond: true }), weeks({ crew: 2, investedSecond: true })]).toEqual([65, 80]);
    expect(weeks({ mr: 2, crew: 1, invested: 3 })).toBe(160);
  });

  it("4: keeps the exact fraction", () => {
    const table = new Table(arm()).roll("success").amend({ tools: "poor" });
    expect(left(table)).toBe(12);
    // 11.7 - 2 is 9.7 of 13, or 7.46 of 10.
    expect(left(table.roll("exemplary").amend({ tools: "adequate" }))).toBe(8);
    expect(table.progress.units?.planned).toBe(10);
  });

  it("4: gains and loses nothing by changing back and forth", () => {
    const change = fc.record({
      crew: fc.integer({ min: 0, max: 12 }),
      tools: fc.constantFrom("poor", "good", "adequate"),
    });
    const property = fc.property(fc.integer({ min: 40, max: 999 }), fc.array(change), (wr, changes) => {
      const table = new Table(arm({ wr, mr: 4 })).roll("success").amend({ tools: "poor", crew: 3 }).roll("success");
      const { state, job } = table;
      for (const each of changes) table.amend(each);
      expect(table.amend(job).state).toEqual(state);
    });
    fc.assert(property, { seed: 1 });
  });

  it("5: judges by the margin, and moves the units left", () => {
    const table = new Table(arm());
    const outcomes = [14, 13, 11, 10, 9, 8].map((total) => table.judge(total).id);
    expect(outcomes).toEqual(["exemplary", "success", "success", "failure", "failure", "severe"]);
    expect(outcomes.map((outcome) => left(table.roll(outcome)))).toEqual([8, 7, 6, 6, 6, 7]);
  });

  it.each([
    ["2d10", "2d10 - 2"],
    ["1d20 + @modifier + 1", "1d20 - 2 + 1"],
    ["3d6 + @modifier * 2", "3d6 + (-2) * 2"],
  ])("5: rolls the GM's formula %s", (formula, rolled) => {
    expect((new Table(arm({ modifier: -2 }), { formula }).ask as RollAsk).formula).toBe(rolled);
  });

  it("6: spares the first unit only, finishes at none left, and warns of losing ground", () => {
    const table = new Table(arm({ wr: 1 }));
    expect([left(table.roll("severe")), left(table.roll("severe"))]).toEqual([1, 2]);
    expect([table.roll("exemplary").status, table.product]).toEqual(["finished", {}]);
    expect([-1, -2].map((modifier) => quoted(arm({ modifier })).warnings.length)).toEqual([0, 1]);
    expect(new Table(arm({ cost: 10 })).roll("failure").cancel().coins("return")).toBe(500);
  });

  it("7: leaves out Expert, and says so", () => {
    const bonuses = [true, false].map((expert) => ({ name: "Bonus", value: 2, expert }));
    expect(new Table(arm({ bonuses })).ask).toMatchObject({
      formula: "3d6 + 2",
      notes: [{ key: "assembly.line.expert" }],
    });
  });
});
