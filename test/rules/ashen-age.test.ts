import { ashenAgeWear } from "../../src/rules/ashen-age/wear";
import { describe, expect, it } from "vitest";
import type { Values } from "../../src/rules";
import { ashenAge } from "../../src/rules/ashen-age";
import { settingsFor } from "../../src/rules/registry";
import { jobOf, quoted, reasonsOf, Table, worker } from "./table";

const pistol = (rest: Values = {}) => ({ ruleset: "ashen-age", price: 300, ...rest });
const smith = (modifier: number) => [{ name: "Smith", modifier, lines: [{ key: "why" }] }];

describe("Ashen Age crafting", () => {
  it("2: prices by quality and times by the omn", () => {
    const fine = quoted(pistol({ quality: "fine" }), { fineFactor: 2, omn: 10 });
    expect(fine).toMatchObject({ materials: 300, duration: { value: 360 } });
  });

  it("3: passes at the target, and is critical 8 either side", () => {
    const table = new Table(pistol({ skills: [{ name: "Smith", target: 11 }] }));
    const outcomes = [3, 4, 11, 12, 18, 19].map((total) => table.judge(total).id);
    expect(outcomes).toEqual(["critical-success", "success", "success", "failure", "failure", "critical-failure"]);
  });

  it("3: takes the lead's talents, and shows how they add up", () => {
    const job = jobOf("ashen-age", { crew: [worker("Ann", { talents: smith(4) })] });
    expect(new Table(job).ask).toMatchObject({ formula: "3d6", against: 14, under: true });
    expect(quoted(job).lines).toContainEqual({ figure: "skill", text: { key: "why" } });
  });

  it("4: counts three assistants at most, and spends their time", () => {
    const crew = [worker("Ann"), ...["B", "C", "D", "E"].map((name) => worker(name, { role: "assist" }))];
    expect(new Table(jobOf("ashen-age", { crew })).ask).toMatchObject({ against: 13, workers: [0, 1, 2, 3] });
  });

  it("6, 7: needs parts of the item's ML, marked up above Common", () => {
    expect(quoted(pistol({ ml: 3 })).needs).toEqual({ kind: "parts", grade: 3 });
    const markup = (grade: number, place: Values) =>
      ashenAge.materials!.markup({ kind: "parts", grade }, settingsFor(ashenAge, place));
    const town = { commonMl: 2, highestMl: 4 };
    expect([1, 2, 3, 4].map((grade) => markup(grade, town))).toEqual([0, 0, 25, 50]);
    expect(markup(5, town)).toMatchObject({ key: "ashen-age.market.tooHigh" });
    expect(markup(1, { partsOnSale: false })).toMatchObject({ key: "ashen-age.market.closed" });
  });

  it("8: scrounges for nothing, asks the GM above the limit, and marks the product", () => {
    const job = pistol({ quality: "improvised" });
    expect(quoted(job).requests).toHaveLength(1);
    expect(quoted({ ...job, price: 25 }).requests).toEqual([]);
    expect(reasonsOf(job, { canScrounge: false })).toEqual(["ashen-age.unmet.scrounge"]);
    const { product, settings } = new Table(job).roll("critical-success");
    expect([product!.built, ashenAgeWear.summary(product!, settings).modifiers]).toEqual([
      "poor",
      { price: 0, grades: ["poor"] },
    ]);
  });

  it("12: finds a workshop in the place or with the crafter", () => {
    expect(quoted(jobOf("ashen-age", {}, { workshopHere: true })).difficulty).toBe(2);
    const owner = worker("Ann", { profile: { ownWorkshop: true } });
    expect(quoted(jobOf("ashen-age", { crew: [owner] })).difficulty).toBe(2);
  });

  it("13: shares the minutes so that they add up", () => {
    const table = new Table(pistol({ price: 200.1 })).roll("success", "success", "success");
    expect(table.of("time").map(({ minutes }) => minutes)).toEqual([401, 400, 400]);
    expect(table.status).toBe("finished");
  });

  it("14: takes skills in turn, and repeats one that failed", () => {
    const table = new Table(pistol({ skills: [14, 12].map((target) => ({ name: `at ${target}`, target })) }));
    expect(table.roll("success").ask).toMatchObject({ against: 12 });
    expect(table.roll("failure").ask).toMatchObject({ against: 12 });
    expect(table.roll("success").ask).toMatchObject({ against: 14 });
  });

  it("14: offers a shared check to the best first, and spends only the roller's time", () => {
    const crew = [worker("Ann"), worker("Bo", { role: "share", talents: smith(3) }), worker("Cy", { role: "assist" })];
    expect(new Table(jobOf("ashen-age", { crew })).asks).toMatchObject([
      { id: "check", who: 1, against: 14, workers: [1, 2] },
      { id: "check", who: 0, against: 11, workers: [0, 2] },
    ]);
  });

  it("15: makes only consumables in batches", () => {
    expect(reasonsOf(pistol({ quantity: 2 }))).toEqual(["ashen-age.unmet.single"]);
    expect(quoted(pistol({ quantity: 2, consumable: true }))).toMatchObject({ quantity: 2, checks: 3, materials: 300 });
  });

  it("16: loses only time on a failure", () => {
    const table = new Table(pistol()).roll("failure");
    expect([table.minutes, table.coins("lose"), table.progress.done]).toEqual([600, 0, 0]);
  });

  it("16: rises once, and finishes at the second critical", () => {
    const table = new Table(pistol({ quality: "excellent" })).roll("critical-success");
    expect(table.ask).toMatchObject({ formula: "5d6" });
    expect(table.roll("critical-success").product).toMatchObject({ built: "masterwork", current: "masterwork" });
    expect(table.asks).toEqual([]);
  });

  it("16: loses all on a critical failure, and tells the GM of a dangerous item", () => {
    const table = new Table(pistol({ dangerous: true })).roll("critical-failure");
    expect([table.status, table.coins("lose"), table.of("tell-gm").length]).toEqual(["ruined", 15_000, 1]);
    expect(new Table(pistol()).roll("critical-failure").of("tell-gm")).toEqual([]);
  });

  it("gives back all before work, and the house share after", () => {
    expect(new Table(pistol()).cancel().coins("return")).toBe(15_000);
    expect(new Table(pistol()).roll("failure").cancel().coins("return")).toBe(7500);
    expect(new Table(pistol(), { cancelShare: 10 }).roll("success").cancel().coins("return")).toBe(1500);
  });
});

describe("Ashen Age repair", () => {
  const repair = (condition: Values, given: Values = {}) => jobOf("ashen-age", { task: "repair", condition, given });
  const worn = { built: "fine", current: "poor" };

  it("17: restores one level of what is damaged but not destroyed", () => {
    expect(new Table(repair(worn)).roll("success").product).toMatchObject({ built: "fine", current: "normal" });
    expect(reasonsOf(repair({}))).toEqual(["rules.undamaged"]);
    expect(reasonsOf(repair({ ...worn, destroyed: true }))).toEqual(["rules.destroyed"]);
  });

  it("18: repairs a batch of consumables", () => {
    const batch = quoted(repair(worn, { consumable: true, quantity: 10, pace: "slow" }));
    expect(batch).toMatchObject({ materials: 300, duration: { value: 3600 }, checks: 1 });
  });

  it("19: follows the built quality, whatever is aimed at", () => {
    expect(quoted(repair(worn, { quality: "poor" })).difficulty).toBe(3);
  });

  it("20: keeps the parts on either critical, and on cancelling", () => {
    const lucky = new Table(repair(worn)).roll("critical-success");
    expect([lucky.status, lucky.product?.current, lucky.coins("return")]).toEqual(["finished", "normal", 3000]);
    const botched = new Table(repair(worn)).roll("critical-failure");
    expect([botched.status, botched.product?.current, botched.coins("return")]).toEqual(["ruined", "improvised", 3000]);
    expect(new Table(repair({ current: "improvised" })).roll("critical-failure").product?.destroyed).toBe(true);
    expect(new Table(repair(worn)).roll("failure").cancel().coins("return")).toBe(3000);
  });
});
