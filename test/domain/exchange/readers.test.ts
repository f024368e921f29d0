import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { sheetsOf } from "../../../src/domain/exchange/readers/workbook";
import { listedBlueprints } from "../../../src/domain/exchange/stored";
import { harvestRules } from "../../../src/domain/places/creatures";
import { itemUuid, WREN } from "../../rig";
import { campaign, drop } from "../../rig/campaign";
import { INGOT, ROPE, savePlace } from "../../rig/places";
import { actorAt, countOf, itemsNamed, start, wealthOf } from "../../rig/steps";
import { workbook } from "../../rig/workbook";

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), "utf8");

async function table() {
  const seats = await campaign();
  const { rig, gm } = seats;
  const bring = (content, create = false) =>
    rig.clock.settle(
      gm.api.importBlueprints(typeof content === "string" ? content : JSON.stringify(content), { create }),
    );
  const blueprint = (name: string) =>
    listedBlueprints(gm.liveEnv()).find((entry) => entry.blueprint.name === name)?.blueprint;
  const rules = () =>
    harvestRules(gm.liveEnv()).map(({ creatures, skill, finds }) => [
      creatures,
      skill,
      finds.map((find) => `${find["count"]} ${find["name"]} ${find.dc}`),
    ]);
  return {
    ...seats,
    bring,
    blueprint,
    rules,
    item: (name: string) => gm.globals.game.items.getName(name)?._source.system,
  };
}

describe("a spreadsheet", () => {
  it("may give times and DCs in words", async () => {
    const { bring, blueprint } = await table();
    expect(await bring(fixture("typed-units.csv"))).toEqual({ imported: 2, bad: [] });
    expect(blueprint("Marsh Bow").byRuleset.recipe).toEqual({ minutes: 120, dc: 15, skill: "Athletics" });
    expect(blueprint("Ferry Sword").byRuleset.recipe).toMatchObject({ minutes: 1440, dc: 18 });
  });

  it("may be a price list, whose new items keep their description", async () => {
    const { bring, item } = await table();
    expect((await bring(fixture("shop-list.csv"), true)).bad).toEqual([]);
    expect(item("Signal Whistle")).toMatchObject({
      price: { value: 12, denomination: "gp" },
      description: { value: "<p>Loud, and hard to lose.</p>" },
    });
    expect(item("Chalk Stick").price).toMatchObject({ value: 5, denomination: "sp" });
    expect(item("Lucky Pebble").price.value).toBe(0);
    expect((await bring(fixture("shop-list.csv"), true)).imported).toBe(0);
  });

  it.each([
    ["item_name;crafting_value\nMarsh Bow;7,5", 7.5],
    ["Shop list\n\nITEM\tCost\nMarsh Bow\t7 gp", 7],
    ["Name,Price (sp),Value\nMarsh Bow,30,1", 3],
    ["Product,price_cp\nMarsh Bow,50", 0.5],
  ])("finds the price in %j", async (content, price) => {
    const { bring, blueprint } = await table();
    await bring(content);
    expect(blueprint("Marsh Bow").fields).toEqual({ price });
  });

  it("keeps markup in a description as text", async () => {
    const { bring, item } = await table();
    await bring("name,description\nTrap,<img src=x> [[/r 1d6]] @UUID[Actor.x]", true);
    expect(item("Trap").description.value).not.toMatch(/<img|\[\[|@UUID/);
  });

  it("may list what monsters drop", async () => {
    const { bring, rules, item } = await table();
    expect((await bring(fixture("monster-drops.csv"))).bad).toHaveLength(3);
    expect(await bring(fixture("monster-drops.csv"), true)).toMatchObject({ harvestRules: 2, bad: [] });
    expect(rules()).toEqual([
      [["Bog Hound"], "Survival", ["1d4 Hound Fang 10", "1 Hound Musk 15"]],
      [["Cave Drake"], "Nature", ["2 Drake Scale 18"]],
    ]);
    expect(item("Drake Scale").price.value).toBe(40);
    expect((await bring(fixture("monster-drops.csv"), true)).harvestRules).toBe(0);
  });
});

describe("a workbook", () => {
  const read = (bytes: Buffer) => sheetsOf(new Uint8Array(bytes).buffer);

  it("gives each sheet's cells as text", async () => {
    const sheets = await read(
      workbook({ Shop: { A1: "Name", B1: "Cost", A2: "Rope", B2: 1.125 }, Notes: { A1: "None" } }),
    );
    expect(sheets.map(({ name }) => name)).toEqual(["Shop", "Notes"]);
    expect(sheets[0].cells[1]).toEqual(["Rope", "1.1250"]);
  });

  it.each([
    ["exchange.unpackedTooLarge", () => workbook({ Big: { A1: "x".repeat(51e6) } })],
    ["exchange.tooManyCells", () => workbook({ Far: { A1: "Name", XFD1048576: 1 } })],
    ["exchange.badWorkbook", () => Buffer.from("name,price")],
  ])("is refused with %s", async (key, bytes) => {
    await expect(read(bytes())).rejects.toMatchObject({ reasons: [{ key }] });
  });
});

describe("roll tables", () => {
  it("with Better Roll Tables' flags become harvest rules", async () => {
    const { bring, rules } = await table();
    expect(await bring(fixture("table-harvest.json"))).toMatchObject({ harvestRules: 1, bad: [] });
    expect(rules()).toEqual([[["Bog Hound"], "Nature", ["2 Tarred Rope 10", "1 Copper Ingot 20"]]]);
  });

  it("with text rows give the items that those name, and say which name none", async () => {
    const { gm, bring } = await table();
    const { notes } = await bring(fixture("table-text-rows.json"));
    expect(notes.join()).toContain("A boot full of eels");
    expect(gm.api.places()[0].sources[0].finds).toMatchObject([
      { item: INGOT, count: 1 },
      { item: INGOT, count: "1d4" },
      { item: ROPE, count: 2 },
      { nothing: true },
      { hazard: "A boot full of eels" },
    ]);
    expect((await bring(fixture("table-text-rows.json"))).places).toBeUndefined();
  });

  it("fill a source through the API, with a thousand rows", async () => {
    const { rig, gm } = await table();
    const results = Array.from({ length: 1000 }, (_, row) => ({
      description: `${row + 1} x Copper Ingot`,
      range: [row + 1, row + 1],
    }));
    const { uuid } = await gm.globals.RollTable.create({ name: "Long", formula: "1d1000", results });
    const { sources } = await savePlace(rig, gm, { name: "Mine", sources: [{ name: "Seam", table: uuid }] });
    expect(sources[0]).toMatchObject({ table: uuid, mode: "draw" });
    expect(sources[0].finds).toHaveLength(1000);
  });
});

describe("a recipe of Beaver's Crafting", () => {
  const component = (name: string, more = {}) => ({ name, type: "Item", uuid: "Item.elsewhere", quantity: 1, ...more });
  const recipe = (stored: object) => ({
    name: "Notes",
    type: "loot",
    flags: { "beavers-crafting": { recipe: stored } },
  });

  it.each([
    ["2 Copper Ingots", ["Copper Ingot", "Copper Ingot", "Ferry Sword"], 1],
    ["1 Ferry Sword in their place", ["Copper Ingot", "Ferry Sword"], 0],
  ])("takes %s", async (_, carried, swordsLeft) => {
    const { gm, player1, bring } = await table();
    expect(await bring(fixture("beavers-recipe.json"))).toEqual({ imported: 1, bad: [] });
    for (const item of actorAt(gm, WREN).items.filter(({ name }) => /Ingot|Ferry|Rope|Tinker/.test(name)))
      await item.delete();
    for (const name of [...carried, "Tarred Rope", "Tinker's Roll"]) await drop(gm, name, WREN);
    const before = wealthOf(gm, WREN);
    await start(player1, WREN, "Marsh Bow", { fromStash: false });
    expect(itemsNamed(gm, WREN, "Marsh Bow")).toHaveLength(1);
    expect(countOf(gm, WREN, "Ferry Sword")).toBe(swordsLeft);
    expect(before - wealthOf(gm, WREN)).toBe(300);
  });

  it("survives an export as CSV", async () => {
    const { gm, bring } = await table();
    await bring(fixture("beavers-recipe.json"));
    const { exportText } = await import("../../../src/queries/blueprints/files");
    expect(exportText(gm.liveEnv(), "csv")).toMatch(/2 x Copper Ingot \[.*?\] \| 1 x Ferry Sword/);
    expect(await bring(exportText(gm.liveEnv(), "csv"))).toEqual({ imported: 0, bad: [] });
  });

  it("is read in its old shape, with an any-of as a tag and its macro left out", async () => {
    const { bring, blueprint } = await table();
    const stored = {
      ingredients: { a: component("Any Mushroom", { type: "AnyOf", quantity: 3 }), b: component("Newt") },
      results: { c: component("Marsh Bow", { quantity: 2 }) },
      skill: { name: "ability-int", dc: 12, consume: false },
      macro: "throw new Error()",
    };
    expect((await bring(recipe(stored))).bad[0].message).toContain("Newt");
    expect((await bring(recipe(stored), true)).notes.join()).toMatch(/macro was left out.*mushroom/);
    expect(blueprint("Marsh Bow")).toMatchObject({
      yield: 2,
      ingredients: [{ count: 3, any: [{ tag: "mushroom" }] }, { any: [{ name: "Newt" }] }],
      byRuleset: { recipe: { skill: "Intelligence", dc: 12, comesBack: "all" } },
    });
  });

  it("may make a draw from a roll table", async () => {
    const { gm, player1, bring } = await table();
    const results = [INGOT, itemUuid("Marsh Bow")].map((documentUuid, row) => ({
      type: "document",
      documentUuid,
      range: [row + 1, row + 1],
    }));
    const { uuid } = await gm.globals.RollTable.create({ name: "Luck", formula: "1d2", results });
    await bring(
      recipe({
        output: { 1: { a: component("Luck", { type: "RollTable", uuid }) } },
        currency: { name: "gp", value: 1 },
      }),
      true,
    );
    gm.scriptDice([2, 2]);
    await start(player1, WREN, null, { item: gm.globals.game.items.getName("Notes").uuid });
    expect(countOf(gm, WREN, "Marsh Bow")).toBe(1);
    expect(countOf(gm, WREN, "Notes")).toBe(0);
  });
});
