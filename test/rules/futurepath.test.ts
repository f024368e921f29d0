import { describe, expect, it } from "vitest";
import type { RollAsk, Values } from "../../src/rules";
import { futurePath } from "../../src/rules/futurepath";
import { jobOf, quoted, reasonsOf, Table, worker } from "./table";

const DAY = 480;
const item = (rest: Values = {}) => ({ ruleset: "futurepath", price: 300, rank: 2, category: "weapon", ...rest });
const ship = (rest: Values = {}) =>
  item({ price: 120_000, category: "hull", days: 100, holdsPerson: true, workshop: true, ownWorkshop: true, ...rest });
const formula = (rest: Values) => (new Table(item(rest)).ask as RollAsk).formula;
const mechanic = (name: string, mechanical: number, carries = ["mechanical-kit"]) =>
  worker(name, { profile: { mechanical }, carries });

describe("FuturePath checks and materials", () => {
  it("1, 5: takes the rank and kit of the item's skill", () => {
    const crew = [worker("Ann", { profile: { structural: 4, mechanical: 2 }, carries: ["advanced-structural-kit"] })];
    expect(jobOf("futurepath", { crew, given: { category: "armor" } })).toMatchObject({ rank: 4, kit: "advanced" });
    expect(jobOf("futurepath", { crew })).toMatchObject({ discipline: "mechanical", rank: 2, kit: "none" });
  });

  it("2, 16: lists every unmet requirement, and lets the GM waive them", () => {
    const job = item({ masterwork: 1, kit: "substitute", holdsPerson: true });
    expect(reasonsOf(job)).toEqual(["rank", "branch", "properKit", "vessel"].map((key) => `futurepath.unmet.${key}`));
    expect(quoted({ ...job, overrule: true }).lines.filter(({ text }) => text.key === "rules.waived")).toHaveLength(4);
    expect(reasonsOf(item({ itemRank: 3 }))).toEqual(["futurepath.unmet.rank"]);
  });

  it("3, 4, 5: builds the roll", () => {
    expect(formula({ rank: 4, modifier: -1 })).toBe("1d20 + 1d4 + 1d2 + 1 - 1");
    expect(formula({ kit: "none", advantageLevel: 4 })).toBe("1d20 + 2d2 - 2d4kh - 4");
    expect(formula({ kit: "none", help: "aid", crew: 3 })).toBe("1d20 + 2d2");
    expect(formula({ kit: "advanced", help: "aid", crew: 9, advantageLevel: 20 })).toBe(
      "1d20 + 2d2 + {2d6,2d6,2d6}kh + 42",
    );
    expect(reasonsOf(item({ kit: "none" }), { kitRequired: true })).toEqual(["futurepath.unmet.kit"]);
  });

  it("6: takes the item's own DC", () => {
    expect(quoted(item({ dc: 9, upTech: 2 })).difficulty).toBe(17);
  });

  it("8, 9: has ten kinds of material", () => {
    const { stocks, unit } = futurePath.materials!;
    expect(stocks({}).map((stock) => unit(stock, {}).worth)).toEqual([
      250, 750, 100, 300, 150, 450, 500, 1500, 100, 300,
    ]);
    expect(quoted(item({ needsAdvanced: true }))).toMatchObject({
      materials: 150,
      needs: { kind: "advanced-mechanical" },
    });
  });

  it("7, 10: improves an item for the difference, and raises Procure Difficulty once", () => {
    const improve = (condition: Values, given: Values) =>
      jobOf("futurepath", { task: "improve", condition, crew: [mechanic("Ann", 4)], given: { branch: 1, ...given } });
    const first = new Table(improve({ procure: 3, scars: 1 }, { masterwork: 1 })).roll(0).work().product!;
    expect(first).toMatchObject({ masterwork: 1, procure: 4, scars: 1 });
    expect(quoted(improve(first, { masterwork: 2 }))).toMatchObject({ materials: 150, difficulty: 20 });
    expect(new Table(improve(first, { masterwork: 2 })).roll(0).work().product).toMatchObject({ procure: 4 });
    expect(new Table(improve(first, { upTech: 1 })).roll("failure").work().product).toBeUndefined();
    expect(reasonsOf(improve(first, {}))).toEqual(["futurepath.unmet.noGain"]);
  });
});

describe("FuturePath outcomes and time", () => {
  it("11: rolls first, works the days, and delivers last", () => {
    const table = new Table(item());
    expect([table.judge(14), table.judge(13).id, table.judge(30, 1).id]).toEqual([
      { id: "success", value: 0 },
      "failure",
      "fumble",
    ]);
    expect(table.roll(3).work(DAY).product).toBeUndefined();
    expect([table.progress.done, table.work().status, table.minutes]).toEqual([0.5, "finished", 2 * DAY]);
  });

  it.each([
    ["failure", DAY, 5000],
    ["fumble", 2 * DAY, 10_000],
  ])("11: a %s costs the same whether worked or cancelled", (outcome, minutes, lost) => {
    for (const table of [new Table(item()).roll(outcome).work(), new Table(item()).roll(outcome).cancel()]) {
      expect([table.minutes, table.coins("lose"), table.coins("return")]).toEqual([minutes, lost, 10_000 - lost]);
    }
  });

  it("12: saves materials or days, within their limits", () => {
    const saved = (margin: number, price = 300) =>
      new Table(item({ price })).roll(margin).choose("materials").coins("return");
    expect([saved(4), saved(11), saved(40), saved(4, 1), saved(20, 0.09)]).toEqual([1000, 2000, 5000, 4, 1]);
    const days = (job: ReturnType<typeof item>, margin: number) =>
      new Table(job).roll(margin).choose("days").ask.minutes / DAY;
    expect([days(item({ days: 9 }), 14), days(item(), 20), days(ship({ days: 16 }), 20)]).toEqual([7, 1, 15]);
    expect(days(item({ category: "gear", size: "tiny" }), 20)).toBe(0.5);
  });

  it("13: tires after a full day, but not after half days or a short job", () => {
    const table = new Table(item()).roll(0).work(DAY - 1);
    expect([table.of("tire").length, table.work(1).of("tire").length]).toEqual([0, 1]);
    expect(new Table(item({ halfDays: true })).roll(0).work().of("tire")).toEqual([]);
    expect(quoted(item({ category: "gear", size: "small", halfDays: true })).duration).toEqual({
      value: 360,
      unit: "minutes",
    });
    expect(new Table(item(), { dayHours: 10 }).roll(0).ask.minutes).toBe(1200);
  });

  it.each([
    ["fine", false, 20, "minutes"],
    ["fine", true, 20, "minutes"],
    ["diminutive", true, 60, "minutes"],
    ["medium", true, 240, "minutes"],
    ["huge", true, 1, "days"],
    ["colossal", false, 5, "days"],
  ])("14, 15: %s gear, workshop %s", (size, workshop, value, unit) => {
    expect(quoted(item({ category: "gear", size, workshop })).duration).toEqual({ value, unit });
  });

  it("15: charges for each day begun in a hired workshop, which may be declined", () => {
    const here = { workshopHere: true };
    const job = (given: Values) =>
      jobOf("futurepath", { crew: [mechanic("Ann", 2)], given: { days: 6, ...given } }, here);
    expect(quoted(job({})).fees).toBe(75);
    const table = new Table(job({})).roll(0);
    expect([table.work(1).coins("pay"), table.work(1).coins("pay"), table.work().coins("pay")]).toEqual([
      2500, 2500, 7500,
    ]);
    expect(quoted(job({ hireWorkshop: false }))).toMatchObject({ fees: 0, duration: { value: 6 } });
    expect(quoted(job({ ownWorkshop: true }))).toMatchObject({ fees: 0, duration: { value: 3 } });
  });

  it("16, 17: applies the floor before half days, and never shortens a short job", () => {
    expect(quoted(ship({ days: 4, halfDays: true })).duration.value).toBe(30);
    expect(quoted(item({ category: "gear", size: "small", help: "shifts", crew: 3 })).duration.value).toBe(360);
  });
});

describe("FuturePath help", () => {
  it("18: gives a reroll for each helper, even of a natural 1", () => {
    const table = new Table(item({ help: "aid", crew: 3 })).roll("fumble", "fumble", "failure");
    expect([table.work().coins("lose"), table.of("time")[0]?.workers]).toEqual([5000, [0, 1, 2]]);
    expect(new Table(item({ help: "aid", crew: 2 })).roll("fumble", 0).work().status).toBe("finished");
    expect(new Table(item({ help: "aid", crew: 2 })).roll("fumble").cancel().coins("return")).toBe(0);
  });

  it("19: needs half to pass, and saves by the lowest pass needed", () => {
    const team = () => new Table(item({ help: "share", crew: 3 }));
    expect(team().roll(12, 4, 8).choose("materials").coins("return")).toBe(2000);
    const carried = team().roll("fumble", 0, 0).work();
    expect([carried.status, carried.minutes, carried.of("tire")]).toEqual(["finished", 2 * DAY, []]);
    expect(team().roll("fumble", 0, "failure").work().coins("lose")).toBe(10_000);
    expect(team().roll("failure", 0, "failure").work().coins("lose")).toBe(5000);
  });

  it("19: has each roll with their own numbers, and pays hirelings", () => {
    const crew = [mechanic("Ann", 2), mechanic("Bo", 5)];
    const table = new Table(jobOf("futurepath", { crew, given: { help: "shifts", hirelings: 2, days: 10 } }), {
      hirelingRank: 3,
    });
    expect(table.asks.map((ask) => (ask as RollAsk).formula.slice(7))).toEqual([
      "2d2",
      "2d4 + 1",
      "2d2 + 1",
      "2d2 + 1",
    ]);
    table.roll(0, 0, 0, 0).work();
    expect([table.minutes, table.coins("pay"), table.of("tire")[0]?.workers]).toEqual([4 * DAY, 16_000, [0, 1, 2, 3]]);
  });

  it("19: slows when a shift leaves, and counts an answer once", () => {
    const table = new Table(item({ help: "shifts", crew: 3, days: 12 }));
    const ask = table.ask as RollAsk;
    expect(table.roll(0).step({ kind: "roll", ask, outcome: { id: "success" } }).asks).toHaveLength(2);
    expect(table.roll(0, 0).work(DAY).amend({ crew: 1 }).ask.minutes).toBe(9 * DAY);
    expect(table.amend({ crew: 3 }).ask.minutes).toBe(3 * DAY);
  });

  it("20: four build a ship and one fails", () => {
    const table = new Table(ship({ help: "divide", crew: 4 })).roll(0, "failure", 0, 0).work();
    expect([table.minutes, table.coins("lose"), table.progress.done]).toEqual([25 * DAY, 500_000, 0.75]);
    expect(table.ask).toMatchObject({ kind: "supply", coins: 500_000 });
    table.supply().roll(4, 0, 0, 0).work();
    expect([table.minutes, table.coins("return"), table.status]).toEqual([32 * DAY, 25_000, "finished"]);
  });

  it("20: leaves the last day's rework to the lead", () => {
    const table = new Table(item({ category: "armor", days: 8, workshop: true, help: "divide", crew: 4 }));
    expect(table.roll(0, 0, 0, "fumble").work().supply().asks).toMatchObject([{ who: 0 }]);
    expect(table.roll(0).ask).toMatchObject({ minutes: DAY, workers: [0] });
    expect(reasonsOf(item({ size: "huge", help: "divide", crew: 2 }))).toEqual(["futurepath.unmet.divideWorkshop"]);
  });
});

describe("FuturePath repair", () => {
  const repair = (condition: Values, given: Values = {}) =>
    jobOf("futurepath", { task: "repair", condition, crew: [mechanic("Ann", 1)], given });

  it("22, 23: removes scars, at the item's own levels", () => {
    const job = repair({ scars: 3, masterwork: 1 }, { scars: 2, masterwork: 0, halfDays: true, workshop: true });
    expect(quoted(job)).toMatchObject({ materials: 120, difficulty: 16, fees: 0, duration: { value: 120 } });
    expect(quoted(job, { repairFromBill: true }).materials).toBe(40);
    expect(new Table(job).roll(0).work().product).toMatchObject({ scars: 1, masterwork: 1 });
    expect(new Table(job).roll("failure").cancel().coins("return")).toBe(6000);
  });

  it("22: removes only the scars paid for, if the item is hit again meanwhile", () => {
    const table = new Table(repair({ scars: 1 })).amend(repair({ scars: 3 }));
    expect(table.roll(0).work().product).toMatchObject({ scars: 2 });
  });

  it("23: takes a day per scar on a vessel, and only Aid helps", () => {
    const job = repair({ scars: 3 }, { holdsPerson: true, help: "shifts", hirelings: 2 });
    expect(quoted(job)).toMatchObject({ checks: 1, duration: { value: 3, unit: "days" } });
  });

  it("21, 24: refuses what cannot be done", () => {
    expect(reasonsOf(repair({ scars: 6 }))).toEqual(["rules.destroyed"]);
    expect(reasonsOf(repair({}))).toEqual(["rules.undamaged"]);
    expect(reasonsOf(repair({ scars: 1 }, { scars: 2, jerryRig: true }))).toEqual([
      "futurepath.unmet.scars",
      "futurepath.unmet.feat",
    ]);
  });
});
