import { describe, expect, it } from "vitest";
import { forecast, type Job, type Values } from "../../src/rules";
import { ownRuleset } from "../../src/rules/registry";
import { jobOf, quoted, reasonsOf, Table, worker } from "./table";
import { flawsIn } from "./words";

const DAY = 480;
const bare = (rest: Values): Job => ({ ruleset: "dnd-2024", ...rest });
const figures = (job: Job) => [quoted(job).materials, quoted(job).duration.value / DAY];
const SMITH = { tag: "smith", name: "Smith's Tools", proficient: true };

function able(name: string, facts: Values = {}, carries = ["smith"]) {
  return worker(name, { carries, facts: { toolChoices: [SMITH], arcana: true, ...facts } });
}

function making(facts: Values, crew = [able("Ann")], given: Values = {}): Job {
  const subject = { price: 50, rarity: "common", category: "gear", consumable: false, facts } as const;
  return jobOf("dnd-2024", { subject, crew, given });
}

const MAGIC = { making: { kind: "magic", rarity: "uncommon" } };

it("is dnd5e's own, as Pathfinder is pf2e's", () => {
  expect(["dnd5e", "pf2e", "worldbuilding"].map((id) => ownRuleset(id)?.id)).toEqual([
    "dnd-2024",
    "pathfinder-2e",
    undefined,
  ]);
});

describe("figures", () => {
  it.each<[string, Values, number, number]>([
    ["half an odd price is rounded down", { price: 0.05 }, 0.02, 1],
    ["30 gp is 3 days, whatever floating point says", { price: 30 }, 15, 3],
    ["a day is not rounded again after dividing", { price: 30, crew: 2 }, 15, 1.5],
    ["three potions", { kind: "healing", quantity: 3 }, 75, 3],
    ["a cantrip", { kind: "scroll" }, 15, 1],
    ["a scroll is never halved", { kind: "scroll", spellLevel: 9, consumable: true }, 50_000, 120],
    ["the listed price does not count", { kind: "magic", rarity: "very-rare", price: 1 }, 20_000, 125],
    ["one arrow costs as much as ten", { kind: "magic", rarity: "rare", consumable: true, per: 10 }, 1000, 25],
    ["a base for each", { kind: "magic", base: 15, quantity: 2 }, 130, 10],
  ])("%s", (_name, job, materials, days) => expect(figures(bare(job))).toEqual([materials, days]));

  it("follow the world's tables", () => {
    const craftingTables = { mundane: { days: 0.2, gold: 0.25 }, magic: [{ days: 1, gold: 2 }], scrolls: [null] };
    expect(figures(making({ craftingTables }))).toEqual([12.5, 10]);
    expect(figures(making({ craftingTables, making: { kind: "magic", rarity: "common" } }))).toEqual([2, 1]);
    expect(figures(making({ craftingTables, spell: { name: "Light", level: 0 } }))).toEqual([15, 1]);
    expect(figures(making({ ...MAGIC, craftingTables: { exception: { days: 2, gold: 7 } } }))).toEqual([7, 2]);
  });

  it("take the enchantment's rarity, and a base's price unless it is supplied", () => {
    const enchantment = { name: "+3", rarity: "veryRare" };
    const base = { name: "Longsword", price: 15, supplied: false };
    expect(figures(making({ ...MAGIC, enchantment, base }))).toEqual([20_015, 125]);
    const own = making({ ...MAGIC, enchantment: { name: "+1" }, base: { ...base, supplied: true } });
    expect(figures(own)).toEqual([200, 10]);
    expect(flawsIn(quoted(own))).toEqual([]);
  });
});

describe("requirements", () => {
  const spell = { name: "Identify", level: 1, components: { text: "a pearl", cost: 100, consumed: false } };
  const unskilled = { toolChoices: [{ ...SMITH, proficient: false }] };

  it.each<[Job, string[]]>([
    [making({}, [able("Ann", unskilled, [])]), ["proficiency", "tool"]],
    [making({}, [able("Ann"), able("Bo", unskilled, [])]), ["proficiency"]],
    [
      making({}, [able("Ann", { toolChoices: [SMITH, { ...SMITH, tag: "herb", proficient: false }] }, ["herb"])]),
      ["tool"],
    ],
    [making(MAGIC, [able("Ann"), able("Bo", { arcana: false })]), ["arcana"]],
    [making(MAGIC, [able("Ann", { unpreparedSpells: ["Web"] })]), ["prepared"]],
    [making({ spell }, [able("Ann", { ...unskilled, arcana: false, hasComponents: false })]), ["scribe", "focus"]],
    [making({ making: { kind: "magic", rarity: "artifact" } }), ["artifact"]],
  ])("are named, and can be overruled (%#)", (job, unmet) => {
    expect(reasonsOf(job)).toEqual(unmet.map((name) => `dnd-2024.unmet.${name}`));
    const { lines } = quoted({ ...job, overrule: true });
    expect([lines.filter(({ waived }) => waived).length, flawsIn(lines)]).toEqual([unmet.length, []]);
  });

  it.each<[Values, string]>([
    [{ making: { kind: "scroll" } }, "spell"],
    [{ making: { kind: "magic", rarity: "" } }, "rarity"],
    [{ enchantment: { name: null }, base: { name: null } }, "enchantment"],
    [{ ...MAGIC, enchantment: { name: "+1" }, base: { name: null } }, "base"],
  ])("include choices that nobody can waive (%#)", (facts, needed) => {
    expect(reasonsOf({ ...making(facts), overrule: true })).toEqual([`dnd-2024.needs.${needed}`]);
  });

  it("ask the GM about a second assistant, and about magic materials", () => {
    const requests = (job: Values) => quoted(bare(job)).requests.map(({ key }) => key);
    expect(requests({ price: 9, crew: 2 })).toEqual([]);
    expect(requests({ kind: "magic", crew: 3 })).toEqual(["dnd-2024.request.crew", "dnd-2024.request.materials"]);
    expect(requests({ kind: "magic", sourceOfMaterials: "city" })).toEqual([]);
  });
});

describe("play", () => {
  it("keeps the work done when the crew changes, and counts a second assistant only with leave", () => {
    const table = new Table(bare({ price: 100 })).work(4 * DAY);
    expect(table.amend({ crew: 2 }).ask).toMatchObject({ minutes: 3 * DAY, workers: [0, 1] });
    expect(table.amend({ crew: 3 }).ask).toMatchObject({ minutes: 3 * DAY, workers: [0, 1] });
    expect(table.amend({ crewAllowed: 3 }).ask).toMatchObject({ minutes: 2 * DAY, workers: [0, 1, 2] });
    expect([table.work().status, table.product]).toEqual(["finished", {}]);
  });

  it("pays for a consumed component only when the scroll is finished", () => {
    const components = { text: "a diamond", cost: 300, consumed: true };
    const job = making({ spell: { name: "Revivify", level: 3, components } });
    const table = new Table(job).work(4 * DAY);
    expect([quoted(job).fees, table.coins("pay"), table.work().coins("pay")]).toEqual([300, 0, 30_000]);
  });

  it("waits 7 days after a failed search, and loses nothing by cancelling", () => {
    const job = bare({ kind: "magic", sourceOfMaterials: "settlement" });
    const table = new Table(job);
    expect([25, 26].map((total) => table.judge(total).id)).toEqual(["success", "failure"]);
    expect(table.roll("failure").ask).toMatchObject({ minutes: 7 * DAY, workers: [] });
    expect(table.cancel().coins("return")).toBe(5000);
    expect(forecast(job)).toMatchObject({
      finish: expect.closeTo(1),
      expectedChecks: expect.closeTo(4),
      expectedMinutes: expect.closeTo((3 * 7 + 5) * DAY),
    });
  });

  it("gives half back once work has begun", () => {
    expect(new Table(bare({ price: 100 })).work(1).cancel().coins("return")).toBe(2500);
  });
});
