import { describe, expect, it } from "vitest";
import { lister, filtered, isRecipe, type Filter } from "../../src/queries/catalogue";
import { awaitsRepair, gearRows } from "../../src/queries/gear";
import { madeBefore, pastProjects } from "../../src/queries/made-before";
import { isWithinReach, prospector } from "../../src/queries/prospects";
import { ingredientRows, materialRows, rulesetsFor } from "../../src/queries/stock";
import { worldItem } from "../host/testing";
import { BRAM, itemUuid, Rig, WREN, type Player } from "../rig";
import { drop, entry, needOf, saveBlueprint, setQuality } from "../rig/campaign";
import { blankScroll, tidalTemplate } from "../rig/products";
import { configure, finish, itemsNamed, parts, start } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();

function entriesFor(player: Player) {
  const env = player.liveEnv();
  return lister(env, player.me(), WREN, env.world.worldItems())(Infinity).entries;
}

const found = (player: Player, filter: Partial<Filter>): string[] =>
  filtered(entriesFor(player), filter).map(({ item }) => item.source.name);

function prospects(player: Player) {
  const prospect = prospector(player.liveEnv(), player.me(), WREN);
  return Object.fromEntries(entriesFor(player).map((one) => [one.item.source.name, prospect(one)]));
}

const recipe = (name: string, blueprint: object) => saveBlueprint(table.gm, worldItem(table.gm, name), blueprint);

describe("the catalogue", () => {
  it("finds things by their ingredients, after those that it finds by name", async () => {
    await recipe("Balanced Dagger", { ingredients: [needOf("Copper Ingot"), { count: 1, any: [{ tag: "hide" }] }] });
    expect(found(table.player1, { search: " CÓPPER " })).toEqual(["Copper Ingot", "Balanced Dagger"]);
    expect(found(table.player1, { search: "hide dagger" })).toEqual(["Balanced Dagger"]);
    expect(found(table.player1, { only: [isRecipe] })).toEqual(["Balanced Dagger"]);
  });

  it("puts the names that begin with the search before the others", async () => {
    await entry(table.gm, { name: "Sword", type: "weapon", system: { price: { value: 5, denomination: "gp" } } });
    expect(found(table.player1, { search: "sword " })).toEqual(["Sword", "Ferry Sword"]);
  });

  it("says of a template or a blank scroll that it needs a choice, not that it cannot be made", async () => {
    const { gm, player1 } = table;
    await configure(gm, "world", { ruleset: "dnd-2024" });
    await (await tidalTemplate(gm)).update({ "system.properties": ["mgc"] });
    await entry(gm, blankScroll(1, 50));
    await table.rig.clock.pass(100);
    const all = prospects(player1);
    expect([all["Weapon of the Sea"].reach, all["Spell Scroll, Level 1"].reach]).toEqual(["choose", "choose"]);
  });

  it("lists a magic item that has no price, as the rules may go by its rarity", async () => {
    await entry(table.gm, {
      name: "Still Rod",
      type: "equipment",
      system: { rarity: "uncommon", properties: ["mgc"] },
    });
    await entry(table.gm, { name: "Still Water", type: "consumable" });
    expect(found(table.gm, { search: "still" })).toEqual(["Still Rod"]);
  });

  it("finds a secret ingredient only for those who know it", async () => {
    const { gm, player1, player2 } = table;
    const key = await entry(gm, { name: "Hushkey", type: "loot", ownership: { default: 0 } });
    await saveBlueprint(gm, key, { hidden: true }, { learnedBy: [WREN] });
    await recipe("Marsh Bow", { ingredients: [{ count: 1, any: [{ uuid: key.uuid, name: key.name }] }] });
    await recipe("Ferry Sword", { ingredients: [needOf("Ring of Embers")] });
    const finds = (search: string) => [gm, player1, player2].map((seat) => found(seat, { search, kind: "weapon" }));
    expect(finds("hushkey")).toEqual([["Marsh Bow"], ["Marsh Bow"], []]);
    expect(finds("embers")).toEqual([["Ferry Sword"], [], []]);
  });

  it("puts favourites first", () => {
    const first = [itemUuid("Riveted Mail")];
    expect(found(table.player1, { kind: "armor", first })).toEqual(["Riveted Mail", "Hatch Shield"]);
  });

  it("has within reach exactly what a start that buys would be accepted for", async () => {
    const { rig, gm, player1 } = table;
    await gm.do("give", WREN, { material: parts(), worth: 7.5 });
    await recipe("Marsh Bow", { ingredients: [needOf("Copper Ingot", 5), needOf("Hatch Shield")] });
    await entry(gm, { name: "Gilded Harp", type: "loot", system: { price: { value: 1500, denomination: "gp" } } });
    const all = prospects(player1);
    for (const { item } of entriesFor(player1)) {
      const [, player] = await new Rig({ world: rig.server.dump() }).seats("gm", "player1");
      const id = await player.do("start", WREN, { item: item.uuid, buyMissing: true }).catch(() => undefined);
      const status = player.api.projects(WREN).find((project) => project.id === id)?.status;
      const prospect = all[item.source.name]!;
      const expected = prospect.needsApproval() ? "awaiting-approval" : "active";
      expect([item.source.name, status]).toEqual([item.source.name, isWithinReach(prospect) ? expected : undefined]);
    }
    const reaches = ["Ferry Sword", "Clockwork Pistol", "Marsh Bow", "Gilded Harp"].map((name) => all[name]!.reach);
    expect(reaches).toEqual(["ready", "buy", "missing", "dear"]);
    expect(all["Marsh Bow"]!.countMissing()).toBe(2);
  });

  it("makes again what was finished, with the choices last made and no other figure", async () => {
    const { gm, player1 } = table;
    await finish(gm, WREN, await start(gm, WREN, "Ember Tonic"));
    await finish(gm, WREN, await start(gm, WREN, "Ember Tonic", { given: { quantity: 2, price: 4 } }));
    await gm.do("cancel", WREN, { project: await start(gm, WREN, "Marsh Bow") });
    const item = itemUuid("Ember Tonic");
    expect([...madeBefore(player1.liveEnv(), player1.me(), WREN)]).toEqual([
      [item, { item, ruleset: "ashen-age", given: { quantity: 2 } }],
    ]);

    await worldItem(gm, "Ember Tonic").update({ "ownership.default": 0 });
    const past = pastProjects(player1.liveEnv(), player1.me(), WREN);
    expect(past.map(({ again }) => again?.item)).toEqual([itemUuid("Marsh Bow"), undefined, undefined]);
  });
});

describe("supplies", () => {
  it("are the materials, and whatever goes into a recipe that the user knows, the stash's too", async () => {
    const { gm, player1 } = table;
    await gm.do("give", WREN, { material: parts(), worth: 12 });
    await recipe("Marsh Bow", { ingredients: [needOf("Copper Ingot"), needOf("Balanced Dagger")] });
    await recipe("Hatch Shield", { ingredients: [needOf("Copper Ingot")] });
    await recipe("Ferry Sword", { hidden: true, ingredients: [needOf("Ember Tonic"), needOf("Copper Ingot")] });
    const env = player1.liveEnv();
    expect(ingredientRows(env, WREN, entriesFor(player1))).toMatchObject([
      { name: "Balanced Dagger", count: 3, stash: undefined, makes: ["Marsh Bow"] },
      { name: "Copper Ingot", count: 4, stash: "The Lantern Company", makes: ["Hatch Shield", "Marsh Bow"] },
    ]);
    expect(materialRows(env, WREN).map(({ coins, stash }) => [coins, stash])).toEqual([
      [1200, undefined],
      [4_500_000, "The Lantern Company"],
    ]);
  });

  it("are of the rulesets that the table plays", async () => {
    const idsFor = (seat: Player) => rulesetsFor(seat.liveEnv(), WREN).map(({ id }) => id);
    expect(idsFor(table.gm)).toEqual(["ashen-age", "futurepath", "assembly"]);
    const [plain] = await new Rig({ world: { ...table.rig.server.dump(), settings: {} } }).seats("gm");
    expect(idsFor(plain)).toEqual(["ashen-age"]);
  });
});

it("gear is each weapon and piece of armour, and whatever else is damaged", async () => {
  const { gm } = table;
  const rows = (actor: string) => gearRows(gm.liveEnv(), actor).map((row) => [row.name, row.count, awaitsRepair(row)]);
  expect(rows(WREN)).toEqual([
    ["Balanced Dagger", 3, false],
    ["Clockwork Pistol", 1, false],
  ]);

  const [sword] = itemsNamed(gm, BRAM, "Ferry Sword");
  await setQuality(gm, sword!, { current: "poor" });
  await setQuality(gm, await drop(gm, "Tinker's Roll", BRAM), { current: "poor" });
  await setQuality(gm, await drop(gm, "Odd Keepsake", BRAM), { kind: "thrown" });
  await start(gm, BRAM, null, { item: sword!.uuid, task: "repair" });
  expect(rows(BRAM)).toEqual([
    ["Ferry Sword (Poor)", 1, false],
    ["Hatch Shield", 1, false],
    ["Odd Keepsake", 1, false],
    ["Riveted Mail", 1, false],
    ["Tinker's Roll (Poor)", 1, true],
  ]);
});
