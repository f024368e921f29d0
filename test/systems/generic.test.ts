import { afterEach, describe, expect, it, vi } from "vitest";
import type { ItemSource } from "../../src/core/item-source";
import type { Values } from "../../src/core/json";
import { withValue } from "../../src/core/paths";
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
    [{ coins: METALS, purse: "gp = system.cash, sp = system.cash" }, "problems.perCoin"],
    [{ coins: METALS, price: "gp = system.cost.gp, system.cost.sp" }, "problems.perCoin"],
    [{ coins: METALS, coinItems: "gp = Coin, sp = Coin" }, "problems.perCoin"],
    [{ coins: METALS, purse: "gp = system.gold", coinItems: "gp = Crown" }, "problems.fieldAndItem"],
    [{ coins: "constructor" }, "problems.coin"],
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

describe("a price in several fields", () => {
  const WARHAMMER = { coins: "gc = 240, ss = 12, bp = 1" };
  const NAMED = { coins: METALS, price: "sp = system.silver, gp = system.gold" };
  const PACKS = { coins: METALS, bundle: "system.quantityPerPack" };

  it.each<[Values, Values, number, number, Values]>([
    [{ coins: METALS }, { cost: { gp: 3, sp: 5, cp: 0 } }, 3.5, 0.875, { cost: { gp: 0, sp: 8, cp: 8 } }],
    [WARHAMMER, { price: { bp: "", gc: 1, ss: "10" } }, 1.5, 0.375, { price: { gc: 0, ss: "7", bp: "6" } }],
    [{ coins: METALS }, { price: { value: { gp: 5 }, per: 1 } }, 5, 1.25, { price: { value: { gp: 1.25 }, per: 1 } }],
    [NAMED, { gold: { value: 2 }, silver: 15 }, 3.5, 1.75, { gold: { value: 1 }, silver: 7.5 }],
    [
      { coins: METALS },
      { price: { value: 8, denomination: "sp" } },
      0.8,
      0.2,
      { price: { value: 2, denomination: "sp" } },
    ],
    [PACKS, { price: 90, quantityPerPack: 30 }, 3, 1.5, { price: 45, quantityPerPack: 30 }],
    [PACKS, { price: 90, quantityPerPack: 0 }, 90, 45, { price: 45, quantityPerPack: 0 }],
  ])("with %j reads and rewrites %j", (config, system, price, next, written) => {
    const [adapter, item] = [using(config), itemOf("item", system)];
    expect(adapter.facts(item)?.price).toBe(price);
    expect(changed(item, adapter.priced(item.source, next)).source.system).toEqual(written);
  });

  it("says what a bundle costs", () => {
    const rounds = itemOf("item", { price: 90, quantityPerPack: 30 });
    expect(using(PACKS).facts(rounds)?.bundle).toEqual({ size: 30, price: 90 });
  });

  it.each<[Values, string]>([
    [{ cost: { gp: 3, ep: 1 } }, "systems.unknownCoin"],
    [{ price: { value: 3, denomination: "ep" } }, "systems.unknownCoin"],
    [{ cost: { gp: 3, sp: -1 } }, "typed.negative"],
    [{ cost: { gp: "some" } }, "typed.notNumber"],
  ])("gives no price for %j, and says why", (system, key) => {
    expect(using({ coins: METALS }).facts(itemOf("item", system))).toMatchObject({
      price: null,
      priceProblem: { key },
    });
  });

  it.each<[Values, Values]>([
    [{}, { attributes: {} }],
    [{ price: "system.attributes.shop.worth" }, { attributes: {} }],
    [{ price: "system.cost" }, { cost: { market: 5 } }],
    [{ price: "system.costs.0" }, { costs: [5] }],
    [{ price: "flags.item-piles.price" }, {}],
  ])("with %j prices %j in a flag that can be taken off again", (config, system) => {
    const adapter = using(config);
    const item = changed(itemOf("item", system), { "flags.item-piles.price": 5, "flags.make-and-mend.mark.v": 1 });
    const changes = adapter.priced(item.source, 2);
    expect(changes).toEqual({ "flags.make-and-mend.price": 2 });
    expect(adapter.facts(changed(item, changes))?.price).toBe(2);
    expect(withValue(changed(item, changes).source, "flags.make-and-mend.price", undefined)).toEqual(item.source);
  });
});

describe("identification", () => {
  const NAMED = { identified: "system.known", unidentifiedName: "system.mask.name" };

  it.each<[Values, Values, string | undefined]>([
    [NAMED, { known: false, mask: { name: "Sooty Ring" } }, "Sooty Ring"],
    [NAMED, { known: { value: "Unidentified" }, mask: { name: " " } }, "unidentified"],
    [NAMED, { known: true, mask: { name: "Sooty Ring" } }, undefined],
    [NAMED, {}, undefined],
    [{ identified: "system.secret", unidentifiedValue: "True" }, { secret: true }, "unidentified"],
    [{ identified: "system.secret", unidentifiedValue: "True" }, { secret: false }, undefined],
  ])("with %j shows %j as %s", (config, system, name) => {
    expect(using(config).facts(itemOf("item", system))?.disguise?.name).toBe(name);
  });

  it("is asked of a compendium's index", () => {
    expect(using(NAMED).indexFields()).toEqual(expect.arrayContaining(Object.values(NAMED)));
  });
});

describe("new items", () => {
  const PARTS = { name: "Parts", price: 2.5, weight: 3, role: "material" } as const;
  const torch = {
    name: "Torch",
    type: "Basic",
    system: { cost: { gp: 0, sp: 5 }, qty: { value: 1 }, weight: { value: 1 } },
  };
  const inWorld = (...items: object[]) =>
    vi.stubGlobal("game", {
      documentTypes: { Item: ["base", "Armor", "Basic", "Gem", "Spell"] },
      items: { contents: items.map((_source) => ({ _source })) },
    });

  it.each([
    [null, "Basic"],
    ["Gem", "Gem"],
    ["Spell", "Basic"],
    ["gone", "Basic"],
  ])("set to the type %j are of the type %s", (itemType, type) => {
    inWorld();
    expect(using({ itemType }).newItem(PARTS).type).toBe(type);
  });

  it("may be of the system's types that are things", () => {
    inWorld();
    const field = using()
      .configFields?.()
      .find(({ name }) => name === "itemType");
    expect(field?.options?.map(({ value }) => value)).toEqual(["Armor", "Basic", "Gem"]);
  });

  it("are laid out like the world's own, however many spells come first", () => {
    inWorld(...Array.from({ length: 30 }, () => ({ name: "Light", type: "Spell", system: {} })), torch);
    const made = using({ coins: "gp = 10, sp = 1", category: "system.sort" }, "homespun").newItem(PARTS);
    expect(made.system).toEqual({ cost: { gp: 2, sp: 5 }, qty: { value: 1 }, weight: { value: 3 } });
  });
});

describe("warnings", () => {
  const item = { name: "Crown", type: "item", system: { cost: { gp: 1 }, list: [1] }, flags: { shop: { price: 1 } } };
  const actor = { _source: { system: { coins: { gp: 1 } } }, system: { craft: 3 }, items: { contents: [] } };

  it.each<[Values, string[]]>([
    [{ price: "system.cost", purse: "system.coins", skills: "Craft = system.craft" }, []],
    [{ quantity: "flags.make-and-mend.quantity", coinItems: "gp = crown" }, []],
    [{ price: "gp = system.cost.gp, sp = system.cost.sp" }, ["price settings.path.notOnItems"]],
    [{ rarity: "system.cost" }, ["rarity settings.path.notOnItems"]],
    [{ purse: "system.craft" }, ["purse settings.path.notOnActors"]],
    [{ price: "flags.shop.price" }, ["price settings.path.readOnly"]],
    [{ weight: "system.list.0" }, ["weight settings.path.readOnly"]],
    [{ coinItems: "sp = Shilling" }, ["coinItems systems.problems.noCoinItem"]],
  ])("for %j are %j", async (config, expected) => {
    vi.stubGlobal("game", { items: { contents: [{ _source: item }] }, actors: { contents: [actor] } });
    const warnings = await using().configWarnings?.({ coins: METALS, ...config });
    expect(warnings?.map(({ field, key }) => `${field} ${key}`)).toEqual(expected);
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

  it("finds the coins in a group of fields", () => {
    const found = piles({ coins: METALS, purse: "system.coins" }, { coins: { cp: 4, gp: { value: 2 }, sp: 3 } });
    expect(found.map(({ path, count }) => `${path} ${count}`)).toEqual([
      "system.coins.gp.value 2",
      "system.coins.sp 3",
      "system.coins.cp 4",
    ]);
  });

  it("counts a flag of ours once, and never writes into a list", () => {
    const once = piles({ coins: "gp = 1", purse: "gp = flags.make-and-mend.purse.gp" }, {}, { gp: 7 });
    expect(once.map(({ count }) => count)).toEqual([7]);
    const [beside] = piles({ coins: "gp = 1", purse: "system.coins.0" }, { coins: [7] });
    expect(beside?.path).toBe("flags.make-and-mend.purse.gp");
  });

  it("counts a decimal field in the smallest coin", () => {
    expect(piles({ purse: "system.cash" }, { cash: { value: 4.35 } })).toEqual([
      { uuid: "Actor.maker", path: "system.cash.value", coin: "fraction", count: 435, scale: 0.01, sum: true },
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
