import { afterEach, describe, expect, it, vi } from "vitest";
import type { ItemSource } from "../../src/ledger/plan";
import type { Values } from "../../src/rules/text";
import { adapterFor } from "../../src/systems";
import { actorOf, changed, itemOf } from "./documents";

const using = (config: Values = {}, id = "worldbuilding") => adapterFor(id, () => config);
const METALS = "gp = 100, sp = 10, cp = 1";
const worths = (config: Values) =>
  using(config)
    .currency()
    .coins.map(({ id, worth }) => `${id} ${worth}`);

afterEach(() => vi.unstubAllGlobals());

describe("setup", () => {
  it.each([
    ["", ["coins 100", "fraction 1"]],
    ["Omn", ["omn 100", "fraction 1"]],
    ["omn = 1", ["omn 1"]],
    ["cp: 1; gp: 1,000", ["gp 1000", "cp 1"]],
    ["gp = 1, sp = 0,1, cp = 0.01", ["gp 100", "sp 10", "cp 1"]],
  ])("reads the coins %j", (coins, expected) => {
    expect(worths({ coins })).toEqual(expected);
    expect(using().configProblems?.({ coins })).toEqual([]);
  });

  it.each<[Values, string]>([
    [{ coins: "gp = ten, sp = 1" }, "problems.coin"],
    [{ coins: "gp = 10, GP = 1" }, "problems.coin"],
    [{ coins: "gp = 2.5, sp = 1" }, "problems.coin"],
    [{ coins: "gp = -10, sp = 1" }, "problems.coin"],
    [{ coins: METALS, main: "omn" }, "unknownCoin"],
    [{ price: "price" }, "problems.path"],
    [{ price: "system.__proto__.x" }, "problems.path"],
    [{ coins: METALS, purse: "pp = system.pp" }, "unknownCoin"],
    [{ coins: METALS, purse: "gp = system.cash, sp = system.cash" }, "problems.purse"],
    [{ skills: "Mechanics" }, "problems.skill"],
  ])("names the one thing wrong in %j", (values, key) => {
    expect(using().configProblems?.(values)).toMatchObject([{ key: `systems.${key}` }]);
  });
});

describe("items", () => {
  it.each<Values>([
    { price: 300 },
    { cost: { value: 300 } },
    { attributes: { price: { value: "300 omns" } } },
    { attributes: { Cost: { value: "$300" } } },
  ])("guesses and rewrites the price in %j", (system) => {
    const item = itemOf("item", system);
    expect(using().facts(item)?.price).toBe(300);
    expect(using().facts(changed(item, using().priced(item.source, 1.125)))?.price).toBe(1.125);
  });

  it("says why a price cannot be read", () => {
    expect(using().facts(itemOf("item", { price: "1.200" }))).toMatchObject({
      price: null,
      priceProblem: { key: "typed.ambiguous" },
    });
  });

  it("reads mapped fields", () => {
    const adapter = using({ coins: METALS, price: "system.worth", ml: "system.tech", category: "system.sort" });
    const item = itemOf("item", { worth: "3 gp 5 sp", tech: "2", sort: "Ranged Weapon", rarity: "Very Rare" });
    expect(adapter.facts(item)).toMatchObject({ price: 3.5, ml: 2, category: "weapon", rarity: "very-rare" });
    expect(adapter.gear(item)).toMatchObject({ kind: "ranged", equipped: true });
  });

  it.each<[string, Values]>([
    ["worldbuilding", {}],
    ["worldbuilding", { price: "system.attributes.shop.worth" }],
    ["homespun", {}],
    ["homespun", { price: "system.worth", quantity: "system.count" }],
  ])("reads its own new item in %s with %j", (id, config) => {
    const adapter = using(config, id);
    const source = { ...adapter.newItem({ name: "Vest", price: 2.5, weight: 1, role: "armor" }), _id: "vest" };
    const item = { uuid: "Item.vest", actor: null, source: source as ItemSource };
    expect(adapter.facts(item)).toMatchObject({ price: 2.5, quantity: 1, category: "armor" });
    expect(adapter.stacks(item.source)).toBe(true);
  });

  it("learns where quantity is from the world's items", () => {
    vi.stubGlobal("game", { items: { contents: [{ _source: { system: { qty: { value: 2 } } } }] } });
    expect(using().quantityPath()).toBe("system.qty.value");
  });
});

describe("purse", () => {
  const piles = (config: Values, system: Values, purse: Values = {}) =>
    using(config).purse(actorOf({ system, flags: { "make-and-mend": { purse } } }));

  it("is kept in flags until one is mapped, and stays spendable after", () => {
    expect(piles({}, {}, { coins: 7 }).map(({ path, count }) => [path, count])).toEqual([
      ["flags.make-and-mend.purse.coins", 7],
      ["flags.make-and-mend.purse.fraction", 0],
    ]);
    expect(piles({ purse: "system.cash" }, { cash: 1 }, { coins: 7 }).map((pile) => pile.count)).toEqual([100, 7]);
  });

  it("counts a decimal field in the smallest coin", () => {
    expect(piles({ purse: "system.cash" }, { cash: { value: 4.35 } })).toEqual([
      { uuid: "Actor.maker", path: "system.cash.value", coin: "fraction", count: 435, scale: 0.01 },
    ]);
  });

  it.each([
    ["3 gp 5 sp", 350, "3.75 gp"],
    ["1,200", 120000, "1200.25"],
    ["", 0, "0.25"],
    ["-5", 0, "-4.75"],
  ])("keeps the text %j as text", (cash, count, after) => {
    const [pile] = piles({ coins: METALS, purse: "system.cash" }, { cash });
    expect([pile?.count, pile?.written?.from, pile?.written?.to(count + 25)]).toEqual([count, cash, after]);
  });

  it("never offers a field that it cannot read", () => {
    expect(piles({ purse: "system.cash" }, { cash: "a fortune" }).map((pile) => pile.path)).not.toContain(
      "system.cash",
    );
  });

  it("counts whole coins in a field for each coin", () => {
    const [gold, silver, copper] = piles(
      { coins: METALS, purse: "gp = system.g, sp = system.s" },
      { g: 2.5, s: "4.5" },
    );
    expect([gold?.count, gold?.scale, silver?.written?.to(1)]).toEqual([2, undefined, "1.5"]);
    expect(copper?.path).toBe("flags.make-and-mend.purse.cp");
  });
});

describe("skills", () => {
  const system = { attributes: { mech: { value: "13" } } };
  const config = { skills: "Mechanics = system.attributes.mech.value" };
  const typing = (skills: string) =>
    actorOf({ system, flags: { "make-and-mend": { crafter: `{"v":1,"profiles":{},"skills":${skills || "[]"}}` } } });

  it("reads mapped skills as targets or as modifiers", () => {
    expect(using(config).talent(typing(""), "MECHANICS")).toMatchObject({ modifier: 3, target: 13 });
    expect(using({ ...config, modifiers: true }).talentFor(typing(""), undefined).modifier).toBe(13);
  });

  it("prefers typed skills, and passes over damaged ones", () => {
    expect(using(config).talent(typing('[{"name":"Mechanics","target":8}]'), "mechanics")?.modifier).toBe(-2);
    expect(using().talentFor(typing("[{"), undefined).modifier).toBe(0);
  });
});
