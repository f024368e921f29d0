import { describe, expect, it } from "vitest";
import { storedAt } from "../../../src/domain/blueprints/saving";
import { toCsv, toJson } from "../../../src/domain/exchange/files";
import { listedBlueprints } from "../../../src/domain/exchange/stored";
import { blueprintAt } from "../../../src/domain/items/blueprint-for";
import { localeOf } from "../../../src/domain/typing/fields";
import { ID, itemUuid, WREN } from "../../rig";
import { configure } from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();

const [BOW, SWORD] = [itemUuid("Marsh Bow"), itemUuid("Ferry Sword")];

const env = () => table.gm.liveEnv();
const saved = (key = BOW) => blueprintAt(env(), key);
const load = (content: string) => table.rig.clock.settle(table.gm.api.importBlueprints(content));
const save = (blueprint: object | null, key = BOW) => table.gm.do("saveBlueprint", null, { key, blueprint });
const store = (blueprint: object) =>
  table.gm.globals.game.settings.set(ID, "blueprints", JSON.stringify({ v: 1, [BOW]: { name: "Bow", ...blueprint } }));
const jobUnder = (ruleset: string, player = table.gm) => player.api.jobFor(WREN, BOW, { ruleset });
const times = (player = table.gm) =>
  ["ashen-age", "futurepath", "assembly"].map((id) => jobUnder(id, player).fixedTime);

describe("a blueprint that 1.0.0 stored", () => {
  it("gives its fields to the ruleset that it names, and its price to all", async () => {
    await store({ ruleset: "assembly", fields: { fixedTime: 4, price: 7, rarity: "rare" } });
    expect(times()).toEqual([null, null, 4]);
    expect([jobUnder("ashen-age"), jobUnder("futurepath")]).toMatchObject([{ price: 7, rarity: "rare" }, { price: 7 }]);
  });

  it("gives them to the world's ruleset, and leaves them there when the world changes", async () => {
    await configure(table.gm, "world", { ruleset: "futurepath" });
    await store({ fields: { fixedTime: 480 } });
    for (const ruleset of ["assembly", "ashen-age"]) await configure(table.gm, "world", { ruleset });
    expect(times(await table.rig.join("gm2"))).toEqual([null, 480, null]);
  });

  it("for a ruleset that is gone can be given to another", async () => {
    await store({ ruleset: "whittling", fields: { fixedTime: 4 } });
    expect(await load("name,ruleset\nMarsh Bow,assembly")).toEqual({ imported: 1, bad: [] });
    expect(times()).toEqual([null, null, 4]);
  });

  it("is written as version 2, and one of a later version is left alone", async () => {
    await store({ fields: { fixedTime: 480 } });
    await load("name,price\nMarsh Bow,3");
    expect(storedAt(env(), BOW)).toMatchObject({ v: 2, byRuleset: { "ashen-age": { fixedTime: 480 } } });
    await table.gm.globals.game.settings.set(ID, "blueprints", JSON.stringify({ v: 1, [SWORD]: { v: 3, name: "A" } }));
    expect(await load("name,price\nFerry Sword,3")).toMatchObject({ imported: 0, bad: [{ line: 2 }] });
  });
});

describe("a column", () => {
  it("with a bare name is for the row's ruleset, else the world's", async () => {
    await load("name,ruleset,fixedTime\nMarsh Bow,,480\nFerry Sword,assembly,4");
    expect([saved()?.byRuleset, saved(SWORD)?.byRuleset]).toEqual([
      { "ashen-age": { fixedTime: 480 } },
      { assembly: { fixedTime: 4 } },
    ]);
  });

  it("may name its ruleset", async () => {
    await load("name,fixedTime,Assembly: fixedTime,futurepath.fixedTime\nMarsh Bow,480,4,60");
    expect(times()).toEqual([480, 60, 4]);
    await load("name,assembly.fixedTime\nMarsh Bow,");
    expect(times()).toEqual([480, 60, null]);
  });

  it("may not contradict another", async () => {
    const { bad } = await load("name,fixedTime,ashen-age.fixedTime\nMarsh Bow,480,60");
    expect(bad).toMatchObject([{ message: expect.stringContaining("is given twice") }]);
  });

  it("of outputs names items, with a count and a role", async () => {
    await load("name,outputs\nMarsh Bow,2 x Tarred Rope; copper ingot (Critical Extra)");
    expect(saved()?.outputs).toMatchObject([
      { uuid: itemUuid("Tarred Rope"), count: 2, role: "by-product" },
      { uuid: itemUuid("Copper Ingot"), count: 1, role: "critical-extra" },
    ]);
    const { bad } = await load("name,outputs\nMarsh Bow,#wood\nFerry Sword,Moonbeam");
    expect(bad.map(({ message }) => message)).toEqual([
      expect.stringMatching(/one item/),
      expect.stringMatching(/Moonbeam/),
    ]);
  });
});

it.each(["csv", "json"])("an export as %s comes whole into a world with another ruleset", async (kind) => {
  const outputs = [{ uuid: itemUuid("Tarred Rope"), name: "Tarred Rope", type: "loot", count: 2, role: "failure" }];
  const byRuleset = { "ashen-age": { fixedTime: 480, rarity: "rare" }, assembly: { fixedTime: 4, tools: "good" } };
  await save({ name: "Marsh Bow", fields: { price: 3 }, byRuleset, outputs });
  await save({ name: "Ferry Sword", ruleset: "assembly", byRuleset }, SWORD);
  const entries = listedBlueprints(env());
  const file = kind === "csv" ? toCsv(entries, localeOf(env())) : toJson(entries);
  for (const key of [BOW, SWORD]) await save(null, key);
  await configure(table.gm, "world", { ruleset: "futurepath" });
  expect(await load(file)).toMatchObject({ imported: 2, bad: [] });
  expect([saved()?.byRuleset, saved(SWORD)?.byRuleset, saved()?.fields]).toEqual([byRuleset, byRuleset, { price: 3 }]);
  expect(saved()?.outputs).toMatchObject([{ uuid: outputs[0].uuid, count: 2, role: "failure" }]);
});

it("keeps the values of a ruleset that is not installed", async () => {
  await save({ name: "Marsh Bow", byRuleset: { whittling: { knots: 3 } } });
  await load("name,price\nMarsh Bow,3");
  expect(saved()).toMatchObject({ fields: { price: 3 }, byRuleset: { whittling: { knots: 3 } } });
});
