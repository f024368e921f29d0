import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import type { Values } from "../../src/core/json";
import { adapterFor } from "../../src/systems";
import { TOOL_TABLE } from "../../src/systems/dnd5e/tools";
import { actorOf, changed, itemOf } from "./documents";

const adapter = adapterFor("dnd5e", () => ({}));
const costing = (value: number, denomination: string, more: Values = {}) =>
  itemOf("consumable", { price: { value, denomination }, ...more });

function useRates(rates: Record<string, number>, defaultCurrency?: string) {
  const currencies = Object.fromEntries(Object.entries(rates).map(([id, conversion]) => [id, { conversion }]));
  vi.stubGlobal("CONFIG", { DND5E: { currencies, defaultCurrency } });
}
const worths = () => adapter.currency().coins.map(({ id, worth, rare }) => `${id} ${worth}${rare ? " rare" : ""}`);

afterEach(() => vi.unstubAllGlobals());

describe("money", () => {
  it("has the usual coins", () => {
    expect(worths()).toEqual(["pp 1000 rare", "gp 100", "ep 50 rare", "sp 10", "cp 1"]);
  });

  it("follows a world's ratios and main coin", () => {
    useRates({ gp: 1, sp: 100, cp: 10000 }, "sp");
    expect(worths()).toEqual(["gp 10000", "sp 100", "cp 1"]);
    expect(adapter.facts(costing(2, "gp"))?.price).toBe(200);
  });

  it("reads prices in a coin that it cannot change, and leaves the coin alone", () => {
    useRates({ gp: 1, ep: 4, sp: 10 });
    expect(worths()).toEqual(["gp 10", "sp 1"]);
    expect(adapter.facts(costing(2, "ep"))?.price).toBe(0.5);
  });

  it.each([
    [3, "pp", 30],
    [7, "cp", 0.07],
    [0.1, "cp", 0.001],
    [0, "gp", null],
  ])("reads %d %s as %d", (value, coin, price) => expect(adapter.facts(costing(value, coin))?.price).toBe(price));

  it("names a coin that the world lacks", () => {
    expect(adapter.facts(costing(3, "zz"))).toMatchObject({ price: null, priceProblem: { values: { name: "zz" } } });
  });

  it("knows a bundle by its identifier, whatever is left of it", () => {
    expect(adapter.facts(costing(2, "gp", { identifier: "arrows", quantity: 7 }))).toMatchObject({
      price: 0.1,
      bundle: { size: 20, price: 2 },
    });
    expect(adapter.facts(costing(2, "gp", { identifier: "flares", quantity: 20 }))?.price).toBe(2);
    expect(adapter.facts(costing(2, "gp", { identifier: "arrows", rarity: "rare" }))?.price).toBe(2);
  });

  it("reads back the prices that it writes", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e8 }), fc.constantFrom("arrows", "flares"), (mils, identifier) => {
        const item = costing(1, "ep", { identifier });
        expect(adapter.facts(changed(item, adapter.priced(item.source, mils / 1000)))?.price).toBe(mils / 1000);
      }),
      { seed: 5 },
    );
    expect(Object.values(adapter.priced(costing(6, "gp").source, 1.5))).toEqual([15, "sp"]);
  });

  it("finds coins in bags, and takes change only on the actor", () => {
    const bag = itemOf("container", { currency: { gp: 4, sp: 0 } }, undefined, "bag");
    const piles = adapter.purse(actorOf({ system: { currency: { sp: 9 } } }, [bag]));
    expect(piles.map((pile) => pile.count)).toEqual([0, 0, 0, 9, 0, 4]);
    expect(piles.at(-1)).toEqual({ uuid: bag.uuid, path: "system.currency.gp", coin: "gp", count: 4 });
  });
});

describe("items", () => {
  it.each<[Values, string, boolean]>([
    [{ rarity: "" }, "common", false],
    [{ rarity: "common", properties: ["mgc"] }, "common", true],
    [{ rarity: "veryRare" }, "very-rare", true],
    [{ rarity: "artifact" }, "very-rare", true],
    [{ rarities: ["uncommon"] }, "uncommon", true],
    [{ rarities: [] }, "common", false],
  ])("reads the rarity in %j", (system, rarity, magic) => {
    expect(adapter.facts(itemOf("equipment", system))).toMatchObject({ rarity, magic });
  });

  it("has no facts for spells or claws", () => {
    expect(adapter.facts(itemOf("spell", {}))).toBeUndefined();
    expect(adapter.facts(itemOf("weapon", { type: { value: "natural" } }))).toBeUndefined();
  });

  it("marks trade goods and disguises", () => {
    const gem = itemOf("loot", { type: { value: "gem" }, identified: false, unidentified: { name: "Pebble" } });
    expect(adapter.facts(gem)).toMatchObject({ tradeGood: true, disguise: { name: "Pebble" }, tags: ["loot", "gem"] });
  });

  it("gives body armour a PV, with its magic, and nothing else", () => {
    const pv = (type: string, value: string, prepared?: object) =>
      adapter.gear(itemOf(type, { type: { value }, armor: { value: 14 } }, prepared)).pv;
    expect([pv("equipment", "medium"), pv("equipment", "medium", { armor: { value: 15 } })]).toEqual([4, 5]);
    expect([pv("equipment", "shield"), pv("weapon", "simpleM")]).toEqual([null, null]);
  });

  it("tells weapons apart", () => {
    const damage = { base: { number: 2, denomination: 6, bonus: "1" } };
    const gear = (value: string, properties: string[]) =>
      adapter.gear(itemOf("weapon", { type: { value }, properties, damage }));
    expect(gear("simpleM", ["thr"])).toMatchObject({ kind: "melee", maxDamage: 13 });
    expect(gear("simpleR", ["thr"]).kind).toBe("thrown");
    expect(gear("martialR", ["rel"])).toMatchObject({ kind: "ranged", magazine: true });
  });

  it("makes a copy new", () => {
    const used = { equipped: true, currency: { gp: 3 }, activities: { zap: { uses: { spent: 2 } } } };
    expect(adapter.fresh(itemOf("container", used).source)).toEqual({
      "system.equipped": false,
      "system.currency.gp": 0,
      "system.activities.zap.uses.spent": 0,
    });
  });
});

describe("talents", () => {
  const system = { abilities: { str: { value: 17 }, int: { value: 9 } }, tools: { smith: { value: 1 } } };
  const smith = actorOf({ system }, [itemOf("class", { levels: 5 })]);
  const mail = itemOf("equipment", { type: { value: "heavy" } });

  it.each([
    ["equipment", "medium", "hide", "leatherworker"],
    ["equipment", "light", "padded", "weaver"],
    ["weapon", "martialR", "longbow", "woodcarver"],
    ["weapon", "martialM", "whip", "leatherworker"],
    ["weapon", "martialM", "glaive", "smith"],
    ["weapon", "martialR", "pistol", "tinker"],
    ["consumable", "potion", "", "herb"],
    ["consumable", "scroll", "", "calligrapher"],
    ["loot", "junk", "", "tinker"],
  ])("makes %s %s %s with the %s tool", (type, value, baseItem, tool) => {
    expect(adapter.talentFor(smith, itemOf(type, { type: { value, baseItem } })).name).toBe(tool);
  });

  it("adds up from stored data, and prefers prepared data", () => {
    const { modifier, lines } = adapter.talentFor(smith, mail);
    expect([modifier, ...lines.map((line) => line.values?.value)]).toEqual([6, { signed: 3 }, { signed: 3 }]);
    const prepared = { abilities: { str: { mod: 5 } }, tools: { smith: { value: 2, bonus: 1 } } };
    expect(adapter.talentFor({ ...smith, prepared }, mail).modifier).toBe(12);
  });

  it("follows the GM's table", () => {
    const edited = adapterFor("dnd5e", () => ({ metalArmourTool: "tinker", metalArmourAbility: "int" }));
    expect(edited.talentFor(smith, mail)).toMatchObject({ name: "tinker", modifier: -1 });
    expect(edited.configFields?.().map((field) => field.initial)).toEqual(TOOL_TABLE.flatMap((row) => row.slice(1, 3)));
  });

  it("finds a tool by key or name", () => {
    vi.stubGlobal("game", { i18n: { has: (key: string) => key.endsWith("smith"), localize: () => "Smith's Tools" } });
    const found = ["SMITH", "smith’s tools", "juggling"].map((name) => adapter.talent(smith, name)?.modifier);
    expect(found).toEqual([6, 6, undefined]);
  });
});

it("wounds temporary hit points first", () => {
  expect(adapter.wounded?.(actorOf({ system: { attributes: { hp: { value: 9, temp: 2 } } } }), 5)).toEqual({
    "system.attributes.hp.value": 6,
    "system.attributes.hp.temp": 0,
  });
});
