import { describe, expect, it } from "vitest";
import type { Job, RollAsk, Situation, Values } from "../../src/rules";
import { incomeAt } from "../../src/rules/pathfinder-2e/tables";
import { jobOf, quoted, reasonsOf, Table, worker } from "./table";
import { flawsIn } from "./words";

const DAY = 480;
const bare = (rest: Values = {}): Job => ({ ruleset: "pathfinder-2e", price: 35, level: 2, crafterLevel: 3, ...rest });

function crafter(name: string, facts: Values = {}) {
  const usual = { craftingRank: 2, characterLevel: 8, feats: ["magical-crafting"], repairToolkit: true };
  return worker(name, { talents: [{ name: "Crafting", modifier: 9, lines: [] }], facts: { ...usual, ...facts } });
}

function on(facts: Values, rest: Partial<Situation> = {}): Job {
  const subject = { price: 35, rarity: "common", category: "gear", consumable: false, facts } as const;
  return jobOf("pathfinder-2e", { subject, crew: [crafter("Ann")], ...rest });
}

const shield = (value: number, max = 12, rest: Partial<Situation> = {}) =>
  on({ hitPoints: { value, max, hardness: 3 } }, { task: "repair", ...rest });

const SWORD = { name: "Sword" };
const rune = (rest: Values) => on({ rune: { name: "Rune", level: 8, price: 500, onto: SWORD, ...rest } });

describe("the check", () => {
  it("has a DC by level and rarity", () => {
    const dc = (job: Values) => quoted(bare({ crafterLevel: 20, rank: 4, ...job })).difficulty;
    const jobs: Values[] = [
      { level: 0 },
      { level: 20 },
      { rarity: "rare" },
      { rarity: "unique" },
      { withoutLevel: true },
    ];
    expect(jobs.map(dc)).toEqual([14, 40, 21, 26, 14]);
  });

  it.each([
    [26, 10, "critical-success"],
    [25, 10, "success"],
    [16, 10, "success"],
    [15, 10, "failure"],
    [7, 10, "failure"],
    [6, 10, "critical-failure"],
    [15, 20, "success"],
    [16, 1, "failure"],
    [26, 20, "critical-success"],
  ])("judges %i with a natural %i against DC 16 as %s", (total, natural, id) => {
    expect(new Table(bare()).judge(total, natural)).toEqual({ id });
  });

  it("finds the natural 20 in a typed total", () => {
    const { ruleset, state, ask, job, settings } = new Table(bare({ modifier: 2 }));
    const judge = (total: number) => ruleset.judge(state, ask as RollAsk, { total, dice: [] }, job, settings).id;
    expect([21, 22].map(judge)).toEqual(["success", "critical-success"]);
  });

  it("stacks bonuses for the task, and Aid, by type", () => {
    const craftingBonuses = [
      { label: "Eyepiece", type: "item", value: 1, when: "always" },
      { label: "Lab", type: "item", value: 2, when: "craft" },
      { label: "Knack", type: "circumstance", value: 1, when: "craft" },
      { label: "Glue", type: "status", value: 4, when: "repair" },
      { label: "Speciality", type: "circumstance", value: 3, when: "sometimes" },
    ];
    const job = on({}, { crew: [crafter("Ann", { craftingBonuses }), crafter("Bo", { craftingRank: 3 })] });
    const after = (outcome: string) => (new Table(job).roll(outcome).ask as RollAsk).formula;
    expect(new Table(job).ask).toMatchObject({ who: 1, formula: "1d20 + 9", against: 15 });
    expect(["critical-success", "success", "failure", "critical-failure"].map(after)).toEqual(
      [13, 11, 11, 10].map((modifier) => `1d20 + ${modifier}`),
    );
    const table = new Table(job).roll("critical-success");
    expect([table.ask.workers, flawsIn([quoted(job), table.effects])]).toEqual([[0, 1], []]);
    expect(table.amend({ team: [(job.team as Values[])[0]] }).ask).toMatchObject({ formula: "1d20 + 11" });
  });
});

describe("requirements", () => {
  it.each<[Job, string[]]>([
    [bare({ rank: 0 }), ["rank"]],
    [bare({ level: 17, crafterLevel: 16, rank: 3 }), ["rank", "level"]],
    [bare({ quantity: 2 }), ["batch"]],
    [bare({ quantity: 5, consumable: true }), ["batch"]],
    [bare({ quantity: 11, consumable: true, bundle: 10 }), ["batch"]],
    [
      on({ making: { alchemical: true, magical: true } }, { crew: [crafter("Ann", { feats: [] })] }),
      ["alchemical", "magical"],
    ],
    [shield(3, 12, { crew: [crafter("Ann", { repairToolkit: false, craftingRank: 0 })] }), ["toolkit"]],
  ])("are named, and can be overruled (%#)", (job, unmet) => {
    expect(reasonsOf(job)).toEqual(unmet.map((name) => `pathfinder-2e.unmet.${name}`));
    expect(flawsIn(quoted({ ...job, overrule: true }))).toEqual([]);
  });

  it("ask the GM for access to an uncommon item, unless its formula is known", () => {
    const requests = (hasFormula: boolean) =>
      quoted(on({ making: { rarity: "uncommon" } }, { crew: [crafter("Ann", { hasFormula })] })).requests.length;
    expect([requests(false), requests(true)]).toEqual([1, 0]);
  });

  it("name what cannot be repaired or is not yet chosen", () => {
    const jobs = [shield(0, 0), shield(12), shield(0), on({ spell: { name: null } }), rune({ onto: null })];
    expect(jobs.flatMap((job) => reasonsOf(job))).toEqual([
      "pathfinder-2e.needs.hitPoints",
      "rules.undamaged",
      "rules.destroyed",
      "pathfinder-2e.needs.spell",
      "pathfinder-2e.needs.onto",
    ]);
  });
});

describe("crafting", () => {
  it("earns by level and rank, where a blank is the figure above it", () => {
    const cells = [
      [0, 1],
      [3, 4],
      [4, 2],
      [9, 3],
      [10, 3],
      [15, 4],
      [16, 4],
      [21, 1],
      [21, 2],
      [21, 3],
      [21, 4],
    ];
    const earned = cells.map(([level, rank]) => incomeAt(level, rank));
    expect(earned).toEqual([0.05, 0.5, 0.8, 4, 6, 28, 40, 50, 90, 175, 300]);
  });

  it("takes the whole Price between its halves", () => {
    const table = new Table(bare({ price: 0.05 })).roll("success").choose("pay");
    expect([quoted(table.job).materials, table.ask]).toMatchObject([0.03, { kind: "supply", coins: 2 }]);
    expect(table.supply().status).toBe("finished");
  });

  it("takes whole days off what is owed, and lets one pay up after any", () => {
    const table = new Table(bare()).roll("critical-success").choose("work");
    expect(table.ask.minutes).toBe(25 * DAY);
    table.work(1.5 * DAY).work(DAY);
    expect(table.asks.map(({ kind }) => kind)).toEqual(["labour", "choice"]);
    expect(table.choose("pay").ask).toMatchObject({ coins: 1750 - 2 * 70 });
    expect([table.choose("work").work().status, table.minutes]).toEqual(["finished", 27 * DAY]);
  });

  it("gives all back on a failure, and ruins a tenth on a critical one", () => {
    const back = (outcome: string) => new Table(bare({ price: 0.38 })).roll(outcome).coins("return");
    expect([back("failure"), back("critical-failure")]).toEqual([19, 18]);
  });

  it("makes ammunition by the bundle", () => {
    expect(quoted(on({ making: { bundle: 10 } }))).toMatchObject({ quantity: 10, materials: 175 });
  });

  it("charges the difference for a stronger rune, and a tenth for moving one", () => {
    const stronger = rune({ property: true, replaces: { name: "Lesser", price: 100 } });
    expect(quoted(stronger)).toMatchObject({ materials: 200, difficulty: 24 });
    const moved = rune({ movedFrom: "Axe" });
    expect(quoted(moved)).toMatchObject({ materials: 50, difficulty: 24, duration: { value: DAY } });
    expect(new Table(moved).roll("success").status).toBe("finished");
  });
});

describe("repair", () => {
  it("restores 5 and 5 a rank, and twice that on a critical success", () => {
    expect(quoted(shield(3))).toMatchObject({ materials: 0, difficulty: 14, duration: { value: 10 } });
    const change = (outcome: string) => new Table(shield(3)).roll(outcome).product?.hitPointChange;
    expect(["critical-success", "success", "failure"].map(change)).toEqual([30, 15, undefined]);
  });

  it("deals 2d6 less Hardness on a critical failure, which cancelling does not escape", () => {
    const botched = () => new Table(shield(3)).roll("critical-failure");
    const after = (total: number) => {
      const table = botched();
      return table.step({ kind: "roll", ask: table.ask as RollAsk, outcome: table.judge(total) }).product;
    };
    expect([after(3), after(8), botched().cancel().product]).toEqual([
      undefined,
      { hitPointChange: -5 },
      { hitPointChange: -9 },
    ]);
  });
});
