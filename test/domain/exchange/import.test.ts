import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { storedAt } from "../../../src/domain/blueprints/saving";
import { toCsv } from "../../../src/domain/exchange/files";
import { previewOf } from "../../../src/domain/exchange/preview";
import { listedBlueprints, renamedRows } from "../../../src/domain/exchange/stored";
import { blueprintAt } from "../../../src/domain/items/blueprint-for";
import { isGranted } from "../../../src/domain/settings/grants";
import { localeOf } from "../../../src/domain/typing/fields";
import { BRAM, itemUuid, ODO, WREN } from "../../rig";
import { readImportFile } from "../../rig/reading";
import { configure, countOf } from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();

const [BOW, SWORD, ROPE] = [itemUuid("Marsh Bow"), itemUuid("Ferry Sword"), itemUuid("Tarred Rope")];
const FULL = {
  name: "Marsh Bow",
  label: "",
  replacesBill: false,
  ruleset: "ashen-age",
  fields: { price: 25 },
  byRuleset: { "ashen-age": { rarity: "rare" } },
  ingredients: [{ count: 2, any: [{ uuid: ROPE, name: "Tarred Rope" }] }],
  tools: [{ count: 1, any: [{ tag: "tool" }] }],
  yield: 2,
  tags: ["bow"],
  hidden: true,
  secret: "Bog yew",
};

const load = (content: string, create = true) =>
  table.rig.clock.settle(table.gm.api.importBlueprints(content, { create }));
const save = (edit: object = { blueprint: FULL }) => table.gm.do("saveBlueprint", null, { key: BOW, ...edit });
const saved = (key = BOW) => blueprintAt(table.gm.liveEnv(), key);
const item = (name: string) => table.gm.globals.game.items.getName(name);
const learners = () => [WREN, BRAM, ODO].filter((actor) => isGranted(table.gm.liveEnv(), "learned", actor, BOW));
const badRow = (line: number, words: RegExp) => ({ line, message: expect.stringMatching(words) });

function preview(content: string) {
  const env = table.gm.liveEnv();
  return previewOf(env, env.world.worldItems(), readImportFile(env, "", content).rows, true);
}

describe("an import", () => {
  it.each(["name,price\nMarsh Bow,30", '\uFEFF[{"name": "Marsh Bow", "fields": {"price": 30}}]'])(
    "of %j changes the price and nothing else",
    async (content) => {
      await save({ blueprint: FULL, learnedBy: [WREN] });
      expect(await load(content)).toEqual({ imported: 1, bad: [] });
      expect([saved(), learners()]).toEqual([{ ...FULL, fields: { price: 30 } }, [WREN]]);
    },
  );

  it.each([
    "name,rarity,ingredients,hidden\nMarsh Bow,,,",
    '[{"name": "Marsh Bow", "fields": {"rarity": null}, "ingredients": [], "hidden": null}]',
  ])("of %j clears what is given as blank, and shows it first", async (content) => {
    await save();
    expect(preview(content).changes[0].fields.map(table.gm.say)).toEqual([
      "Rarity: Rare → (blank)",
      "Ingredients: 2 × Tarred Rope → (blank)",
      "Hidden: yes → no",
    ]);
    await load(content);
    expect(saved()).toEqual({ ...FULL, byRuleset: {}, ingredients: [], hidden: false });
  });

  it.each(["Marsh Bow", "Gyroscope"])("of %s from a stale preview leaves a later save alone", async (name) => {
    const { rows } = preview(`name,price\nFerry Sword,9\n${name},30`);
    await load(`name,price,secret\n${name},99,Later`);
    await expect(table.gm.do("importBlueprints", null, { rows })).rejects.toThrow(`preview was made: ${name}.`);
    expect([saved(item(name)!.uuid), saved(SWORD)]).toMatchObject([{ fields: { price: 99 } }, undefined]);
  });

  it("leaves out the rows that rest on a bad one, however far down, and brings in the rest", async () => {
    const rows = ["Tower,9,Clock", "Clock,4,Spring", "Spring,lots,", "Egg,1,Hen", "Hen,1,Egg", "Marsh Bow,lots,"];
    const result = await load(["name,price,ingredients", ...rows, "Rack,2,Marsh Bow"].join("\n"));
    expect(result).toMatchObject({
      imported: 3,
      bad: [badRow(2, /“Clock”, whose row 3/), badRow(3, /“Spring”, whose row 4/), badRow(4, /lots/), { line: 7 }],
    });
    expect(["Tower", "Clock", "Spring", "Egg", "Hen", "Rack"].filter(item)).toEqual(["Egg", "Hen", "Rack"]);
  });

  it("keeps a hidden row's new item from the players", async () => {
    await load("name,price,hidden\nMoon Key,5,yes\nSun Key,5,no");
    const { world } = table.player1.liveEnv();
    const keys = world.worldItems().filter(({ source }) => source.name.endsWith(" Key"));
    expect(keys.map((key) => world.sees(table.player1.me().id, key))).toEqual([false, true]);
  });

  it.each([
    `name,ingredients\nMarsh Bow,2 x Candle [${ROPE}]`,
    `name,toolsNeeded\nMarsh Bow,Tallow Candle [${ROPE}]`,
    `name,uuid\nCandle,${ROPE}`,
    JSON.stringify([{ name: "Marsh Bow", ingredients: [{ count: 2, any: [{ name: "Candle", uuid: ROPE }] }] }]),
  ])("of %j names the UUID that is another item's", async (content) => {
    await save();
    expect(await load(content)).toMatchObject({
      imported: 0,
      bad: [{ message: expect.stringMatching(/^The UUID given for “.*Candle” is that of “Tarred Rope”\.[^.]*\.$/) }],
    });
  });

  it("finds by its UUID an item of a compendium that is not in the catalogue", async () => {
    await configure(table.gm, "world", { packs: [] });
    const uuid = `Compendium.world.chandlery.${itemUuid("Boarding Sabre")}`;
    await load(`name,uuid,price\nBoarding Sabre,${uuid},7`);
    expect([saved(uuid)?.fields, item("Boarding Sabre")]).toEqual([{ price: 7 }, undefined]);
  });

  it("refuses a huge cell, unless its column is ignored", async () => {
    const huge = `a${" ".repeat(40_000)}b`;
    expect(await load(`name,skills,lore\nMarsh Bow,${huge},\nFerry Sword,,${huge}`)).toMatchObject({
      imported: 1,
      bad: [badRow(2, /limit of 20,000 characters for a cell: skills/)],
    });
  });

  it("names a total that it skips, and takes an item that is called so", async () => {
    expect((await load("name,price\nTotal Eclipse,5\nTotal,5")).notes).toEqual([expect.stringMatching(/^Row 3 /)]);
    await item("Total Eclipse")!.update({ name: "Total" });
    expect(await load("name,price\nTotal,6")).toEqual({ imported: 1, bad: [] });
  });

  it("never writes over a damaged blueprint", async () => {
    await table.gm.globals.game.settings.set("make-and-mend", "blueprints", JSON.stringify({ v: 1, [BOW]: 7 }));
    expect((await load("name,price\nMarsh Bow,3")).bad).toMatchObject([badRow(2, /damaged/)]);
  });

  it.each(["csv", "json"])("of a %s file that 1.0.0 exported gives its blueprints", async (kind) => {
    const content = readFileSync(new URL(`../../fixtures/blueprints-v1.${kind}`, import.meta.url), "utf8");
    expect(await load(content, false)).toEqual({ imported: 1, bad: [], notes: [expect.stringContaining("“Carving”")] });
    expect(saved()).toMatchObject({
      fields: { price: 12.5 },
      byRuleset: { "ashen-age": { rarity: "rare", skills: [{ name: "Carving" }, { name: "Gluing", target: 12 }] } },
      ingredients: [
        { count: 2, any: [{ uuid: itemUuid("Copper Ingot") }, { tag: "wood" }] },
        { any: [{ uuid: ROPE }] },
      ],
      tools: [{ any: [{ uuid: itemUuid("Tinker's Roll") }] }],
      ...{ yield: 2, tags: ["bow", "wood"], hidden: true, secret: "Bog yew" },
    });
  });

  it("is for GMs, and for text", async () => {
    await expect(table.player1.api.importBlueprints("name\nMoon Key")).rejects.toThrow(/GM/);
    await expect(load(undefined as never)).rejects.toThrow("Give a file");
  });
});

describe("an item in a blueprint", () => {
  const exported = () => toCsv(listedBlueprints(table.gm.liveEnv()), localeOf(table.gm.liveEnv()));
  const create = (data: object) => table.gm.globals.Item.create(data as never);

  it("is exported under its new name, and files with its earlier names still import", async () => {
    await save();
    const files = [exported()];
    for (const age of ["Old", "Older"]) {
      await item(files.length > 1 ? "Old Rope" : "Tarred Rope")!.update({ name: `${age} Rope` });
      await item(files.length > 1 ? "Old Bow" : "Marsh Bow")!.update({ name: `${age} Bow` });
      files.push(exported());
      await table.gm.do("importBlueprints", null, { rows: renamedRows(table.gm.liveEnv()) });
    }
    expect(files[2]).toMatch(/^Older Bow,.*2 x Older Rope/m);
    for (const file of files) expect(await load(file)).toEqual({ imported: 0, bad: [] });
  });

  it("is found whatever its apostrophe and accents were typed as", async () => {
    await load("name\nÉpée");
    const size = table.gm.globals.game.items.size;
    expect(await load(`name,price\nTinker’s Roll,3\n${"Épée".normalize("NFD")},4`)).toEqual({ imported: 2, bad: [] });
    expect(table.gm.globals.game.items.size).toBe(size);
  });

  it("may be a feat as a tool, but not as an ingredient", async () => {
    await create({ name: "Bowyer", type: "feat" });
    const result = await load("name,ingredients,toolsNeeded\nFerry Sword,Bowyer,\nMarsh Bow,,Bowyer");
    expect(result).toMatchObject({ imported: 1, bad: [badRow(2, /Bowyer.*tool/)] });
    expect(saved()?.tools).toEqual([{ count: 1, any: [{ uuid: item("Bowyer")!.uuid, name: "Bowyer", type: "feat" }] }]);
    await expect(save({ blueprint: { ...saved(), ingredients: saved()?.tools } })).rejects.toThrow(/Bowyer.*tool/);
  });

  it("keeps the blueprint of the compendium's item that it was imported from", async () => {
    const original = `Compendium.world.chandlery.${itemUuid("Boarding Sabre")}`;
    await table.gm.do("saveBlueprint", null, { key: original, blueprint: { name: "Boarding Sabre", hidden: true } });
    await create({ name: "Boarding Sabre", type: "weapon", _stats: { compendiumSource: original } });
    await load("name,price\nBoarding Sabre,7");
    expect(saved(original)).toMatchObject({ hidden: true, fields: { price: 7 } });
    expect(saved(item("Boarding Sabre")!.uuid)).toBeUndefined();
  });

  it("is not written to", async () => {
    const { items } = table.rig.server.dump();
    await save();
    await load("name,ingredients\nFerry Sword,Copper Ingot");
    expect(table.rig.server.dump().items).toEqual(items);
  });
});

describe("a price list's own columns", () => {
  const LIST = "Name,Price,Category,Tools\nMarsh Bow,3,Weapon,Woodcarver's tools\nEmber Tonic,4,Potion,\n";

  it("are set aside and named, and the rows come in", async () => {
    expect(await load(LIST)).toEqual({
      imported: 2,
      bad: [],
      notes: [expect.stringMatching(/Category is ignored.*“Potion”/), expect.stringMatching(/Tools is ignored/)],
    });
    expect(saved()?.fields).toEqual({ price: 3 });
  });

  it("are set aside under the ruleset that has such a field, once most of many cells do not fit", async () => {
    await configure(table.gm, "world", { ruleset: "futurepath" });
    const more = (count: number) =>
      Array.from({ length: count }, (_, number) => `Thing ${number},1,Sundries,\n`).join("");
    expect((await load(LIST + more(8), true)).bad).toHaveLength(9);
    expect(await load(LIST + more(9), true)).toMatchObject({
      bad: [],
      notes: expect.arrayContaining([expect.stringMatching(/Category/)]),
    });
    expect(await load(LIST)).toMatchObject({ bad: [badRow(3, /Category must be/)] });
    expect(saved()).toMatchObject({ fields: { price: 3 }, byRuleset: { futurepath: { category: "weapon" } } });
  });

  it("are named when they fit a ruleset that is not in use", async () => {
    expect((await load("name,price,cost\nMarsh Bow,9,3")).notes).toEqual([
      expect.stringMatching(/Cost.*another ruleset/),
    ]);
  });

  it("never take the price or Hidden with them", async () => {
    expect((await load("name,price\nA,lots\nB,more")).bad).toHaveLength(2);
    expect((await load("name,ruleset,price\nA,assembly,lots\nB,,3")).bad).toMatchObject([badRow(2, /lots/)]);
    expect((await load("name,hidden\nA,maybe\nB,perhaps")).bad).toHaveLength(2);
  });

  it.each([
    ["Legendary", "very-rare"],
    ["artifact", "very-rare"],
    ["UNIQUE", "very-rare"],
    ["veryRare", "very-rare"],
    ["Mundane", "common"],
  ])("give the rarity %s as %s", async (typed, rarity) => {
    await load(`name,rarity\nMarsh Bow,${typed}`);
    expect(saved()?.byRuleset).toEqual({ "ashen-age": { rarity } });
  });
});

describe("a save", () => {
  it.each([[{ name: "Marsh Bow" }], [null]])("of %j is refused when there has been a later one", async (blueprint) => {
    const before = storedAt(table.gm.liveEnv(), BOW);
    await save({ blueprint: FULL, learnedBy: [WREN] });
    await expect(save({ blueprint, before, forget: [WREN] })).rejects.toThrow("saved elsewhere");
    expect([saved(), learners()]).toEqual([FULL, [WREN]]);
  });

  it("teaches only those that it names", async () => {
    await save({ blueprint: FULL, learnedBy: [WREN, BRAM] });
    await save({ blueprint: FULL, learn: [ODO], forget: [BRAM] });
    expect(learners()).toEqual([WREN, ODO]);
  });

  it("that deletes can be taken back, with who had learned it", async () => {
    await save({ blueprint: FULL, learnedBy: [WREN, ODO] });
    for (let times = 0; times < 2; times++) await save({ blueprint: null });
    expect([saved(), learners()]).toEqual([undefined, []]);
    await save({ restore: true });
    expect([saved(), learners()]).toEqual([FULL, [WREN, ODO]]);
  });

  it("is not written over by restoring an older one", async () => {
    await save();
    await save({ blueprint: null });
    await save({ blueprint: { name: "Marsh Bow", secret: "New" } });
    await expect(save({ restore: true })).rejects.toThrow("no deleted blueprint");
    expect(saved()?.secret).toBe("New");
  });
});

it("salvages through the API, one unless told otherwise", async () => {
  const { rig, player1 } = table;
  const salvage = (uuid: string, count?: number) => rig.clock.settle(player1.api.salvage(uuid, count));
  const daggers = itemUuid("Balanced Dagger", WREN);
  const had = countOf(player1, WREN, "Balanced Dagger");
  await expect(salvage(daggers, had + 1)).rejects.toThrow("Balanced Dagger");
  await expect(salvage(SWORD)).rejects.toMatchObject({ reasons: [{ key: "workshop.notOwned" }] });
  expect(await salvage(daggers)).toBeUndefined();
  expect(countOf(player1, WREN, "Balanced Dagger")).toBe(had - 1);
});
