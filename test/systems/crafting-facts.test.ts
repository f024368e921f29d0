import { afterEach, describe, expect, it, vi } from "vitest";
import type { Values } from "../../src/core/json";
import type { ActorData, ItemData } from "../../src/model/ports/world";
import { dnd5e } from "../../src/systems/dnd5e";
import { pf2e } from "../../src/systems/pf2e";

afterEach(() => vi.unstubAllGlobals());

function item(name: string, type: string, system: Values, rest: Values = {}): ItemData {
  return { uuid: `Item.${name}`, actor: null, source: { _id: name, name, type, system, ...rest } };
}

function actor(system: Values, ...items: ItemData[]): ActorData {
  return { uuid: "Actor.a", name: "Ann", img: "", type: "character", source: { system }, items };
}

describe("dnd5e", () => {
  const { item: ofItem = {}, worker: ofWorker = {} } = dnd5e(() => ({ foodTool: "potter" })).namedFacts ?? {};
  const kind = (value: string, baseItem = "") => ({ type: { value, baseItem } });
  const magic = { properties: ["mgc"], rarity: "rare" };

  it.each<[ItemData, string[]]>([
    [item("Cudgel", "weapon", kind("simpleM", "club")), ["carpenter", "woodcarver"]],
    [item("Lash", "weapon", kind("martialM", "whip")), ["leatherworker"]],
    [item("Bow", "weapon", kind("martialR", "longbow")), ["woodcarver"]],
    [item("Plate", "equipment", kind("heavy", "plate")), ["smith"]],
    [item("Antidote", "consumable", { identifier: "antitoxin" }), ["brewer", "herb"]],
    [item("Cheese", "consumable", kind("food")), ["potter"]],
    [item("Potion of Healing", "consumable", { ...kind("potion"), ...magic }), ["herb"]],
    [item("Fizz", "consumable", { ...kind("potion"), ...magic }), ["alchemist", "herb"]],
    [item("Band", "equipment", { ...kind("ring"), ...magic }), ["jeweler"]],
    [item("Staff of Fog", "weapon", { ...kind("simpleM", "quarterstaff"), ...magic }), ["woodcarver"]],
    [item("Bright Blade", "weapon", { ...kind("martialM", "rapier"), ...magic }), ["smith"]],
    [item("Cloak of Fog", "equipment", { ...kind("wondrous"), ...magic }), ["tinker", "weaver"]],
  ])("finds the tools that serve (%#)", (product, tools) => {
    const choices = ofWorker.toolChoices(actor({}), product, { making: ofItem.making(product) }) as Values[];
    expect(choices.map(({ tag }) => tag)).toEqual(tools);
  });

  it("knows a base's price, and what is really used up", () => {
    const products = [
      item("Bright Plate", "equipment", { ...kind("heavy", "plate"), ...magic }),
      item("Fog Arrow", "consumable", { type: { value: "ammo", subtype: "arrow" }, ...magic }),
      item("Arrow", "consumable", { type: { value: "ammo", subtype: "arrow" } }),
      item("Flying Rug", "consumable", { ...kind("trinket"), ...magic }),
    ];
    expect(products.map(ofItem.making)).toMatchObject([
      { basePrice: 1500 },
      { basePrice: 0.05, per: 10, consumable: true },
      { basePrice: null, per: 1 },
      { basePrice: null, consumable: false },
    ]);
  });

  it("counts no spell that an item lends", () => {
    const lacks = (system: Values, rest?: Values) =>
      ofWorker.unpreparedSpells(actor({}, item("Web", "spell", system, rest)), undefined, { spell: { name: "Web" } });
    expect([lacks({ level: 0 }), lacks({ preparation: { prepared: true } }), lacks({ prepared: 0 })]).toEqual([
      [],
      [],
      ["Web"],
    ]);
    expect(lacks({ prepared: 1 }, { flags: { dnd5e: { cachedFor: "x" } } })).toEqual(["Web"]);
  });

  it("finds components by name and worth, or a pouch for those with no price", () => {
    const has = (cost: number, ...items: ItemData[]) =>
      ofWorker.hasComponents(actor({}, ...items), undefined, { spell: { components: { text: "a pearl", cost } } });
    const carried = (name: string, value: number) => item(name, "loot", { quantity: 1, price: { value } });
    const pouch = carried("Component Pouch", 25);
    expect([has(0), has(100, pouch), has(100, carried("Pearl", 99)), has(100, carried("Pear", 100))]).not.toContain(
      true,
    );
    expect([has(0, pouch), has(100, carried("Pearl (white)", 100))]).toEqual([true, true]);
  });
});

describe("pf2e", () => {
  const { item: ofItem = {}, worker: ofWorker = {} } = pf2e.namedFacts ?? {};
  const arrows = item("Arrows", "ammo", { price: { value: { sp: 1 }, per: 10 } });

  it("reads proficiency without level, and a bundle", () => {
    vi.stubGlobal("game", { settings: { get: (_system: string, key: string) => key === "proficiencyVariant" } });
    expect([ofItem.withoutLevel(arrows), ofItem.making(arrows)]).toMatchObject([true, { bundle: 10 }]);
  });

  it("knows a formula by the entry that an item came from, and a toolkit by its slug", () => {
    const copy = item("Copy", "ammo", {}, { _stats: { compendiumSource: "Compendium.pf2e.gear.Item.abc" } });
    const kit = item("Trousse", "equipment", { slug: "repair-toolkit-superb", quantity: 1 });
    const ann = actor({ crafting: { formulas: [{ uuid: "Compendium.pf2e.gear.abc" }] } }, kit);
    expect([copy, arrows].map((product) => ofWorker.hasFormula(ann, product, {}))).toEqual([true, false]);
    expect([ann, actor({})].map((one) => ofWorker.repairToolkit(one, undefined, {}))).toEqual([true, false]);
  });
});
