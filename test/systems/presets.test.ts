import { describe, expect, it } from "vitest";
import { presetNotices, readPreset } from "../../src/queries/settings/presets";
import { proposedRuleset } from "../../src/queries/settings/welcome";
import { ratingOf } from "../../src/systems/generic/skill-scales";
import { demoWorld } from "../host";
import { itemUuid, Rig, WREN } from "../rig";
import { importText } from "../rig/recipes";
import { actorAt, configure, finish, itemsNamed, start, wealthOf } from "../rig/steps";

const HOOK = itemUuid("Boat Hook");

async function newWorld(system) {
  const rig = new Rig({ system });
  const [gm, player1] = await rig.seats("gm", "player1");
  await rig.clock.settle(gm.parts.setUpNewWorld());
  return { rig, gm, player1 };
}

it.each([
  ["swade", "Repair", 13, { details: { currency: 487.5 } }],
  ["cyberpunk-red-core", "Basic Tech", 12, { wealth: { value: 475 } }],
  ["pf1", "Craft 1", 17, { currency: { gp: 32, sp: 5 } }],
  ["forbidden-lands", "Crafting", 11, { currency: { gold: { value: 2 }, silver: { value: 0 } } }],
  ["dragonbane", "Crafting", 11, { currency: { gc: 2, sc: 0 } }],
  ["shadowdark", "Intelligence", 12, { coins: { gp: 15, sp: 5 } }],
])("crafts in a new %s world, and pays from the sheet", async (system, name, target, sheet) => {
  const { rig, gm, player1 } = await newWorld(system);
  expect(player1.api.jobFor(WREN, HOOK).skills).toEqual([{ name, target }]);
  await finish(gm, WREN, await start(player1, WREN, "Boat Hook"));
  expect(itemsNamed(gm, WREN, "Boat Hook")).toHaveLength(1);
  expect(actorAt(gm, WREN)._source.system).toMatchObject(sheet);
  expect(rig.errors).toEqual([]);
});

it("crafts in a new WFRP world with the best Trade skill, and pays in its coin items", async () => {
  const { gm, player1 } = await newWorld("wfrp4e");
  expect(player1.api.jobFor(WREN, HOOK).skills).toEqual([{ name: "Trade (Smith)", target: 10 }]);
  await finish(gm, WREN, await start(player1, WREN, "Boat Hook"));
  const count = (name: string) => itemsNamed(gm, WREN, name)[0]._source.system.quantity.value;
  expect(["Boat Hook", "Gold Crown", "Silver Shilling", "Brass Penny"].map(count)).toEqual([1, 2, 9, 6]);
});

it("proposes Recipe to a new Daggerheart world, whose costs are paid in its gold", async () => {
  const { rig, gm, player1 } = await newWorld("daggerheart");
  expect(proposedRuleset(gm.liveEnv())).toBe("recipe");
  await importText(rig, gm, "name,ruleset,cost\nBoat Hook,recipe,3 handfuls");
  await start(player1, WREN, "Boat Hook");
  expect(itemsNamed(gm, WREN, "Boat Hook")).toHaveLength(1);
  expect(actorAt(gm, WREN)._source.system.gold).toMatchObject({ bags: 0, handfuls: 8 });
});

it("leaves a world that holds our data as it is, offers it the preset, and keeps its coins", async () => {
  const world = demoWorld("shadowdark");
  world.actors[0].flags = { "make-and-mend": { purse: { coins: 7 } } };
  const rig = new Rig({ system: "shadowdark", world });
  const gm = await rig.join("gm");
  await rig.clock.settle(gm.parts.setUpNewWorld());
  expect(wealthOf(gm, WREN)).toBe(700);

  const offers = () => presetNotices({ env: gm.liveEnv(), typed: {}, host: { systemTitle: "Shadowdark" } });
  expect(await offers()).toHaveLength(1);
  await configure(gm, "system", await gm.liveEnv().system.configPreset());
  expect(wealthOf(gm, WREN)).toBe(2700);
  expect(await offers()).toEqual([]);
});

it("reads coins that are named in words, and writes a price with its coin", async () => {
  const { gm } = await newWorld("dragonbane");
  const { system } = gm.liveEnv();
  const item = (cost: string) => ({ name: "Rope", type: "item", system: { cost } });
  const priceOf = (cost: string) => system.facts({ uuid: "Item.rope", actor: null, source: item(cost) }).price;
  expect(["2 Gold", "5 silver coins", "1 sc 5 cc", "7"].map(priceOf)).toEqual([20, 5, 1.5, 7]);
  expect(system.priced(item("2 gold"), 0.5)).toEqual({ "system.cost": "5 copper" });
});

describe("a skill", () => {
  it.each([
    [45, "percentile", -2, 10],
    [45, "", -2, 10],
    [15, "d20Under", 4, 12],
    [4, "d6Pool", -1, 10],
    [6, "dieSize", 4, 12],
    [14, "d10", 7, 14],
    [13, "", 3, 13],
  ])("of %i as %s gives %i, or a target of %i", (value, scale, modifier, target) => {
    expect(ratingOf(value, scale)).toMatchObject({ modifier, target });
  });

  it("keeps its own number for a check that the GM has set to roll under", async () => {
    const { rig, gm } = await newWorld("wfrp4e");
    await configure(gm, "rules:recipe", { checkFormula: "1d100", checkUnder: true });
    await importText(rig, gm, "name,ruleset,cost,skill\nBoat Hook,recipe,1,Trade (Smith)");
    expect(gm.api.forecast(gm.api.jobFor(WREN, HOOK)).finish).toBeCloseTo(0.45);
  });
});

it.each([
  ["[]", "settings.preset.bad"],
  ['{"system":"pf1","settings":{}}', "settings.preset.otherSystem"],
  ['{"settings":{"prize":"system.cost"}}', "settings.preset.unknown"],
  ['{"settings":{"price":{}}}', "rules.invalid.text"],
  [" ".repeat(100_001), "exchange.tooLarge"],
])("refuses a preset with the cause (%#)", async (content, key) => {
  const { gm } = await newWorld("swade");
  await expect(readPreset(gm.liveEnv(), new Blob([content]))).rejects.toMatchObject({ reasons: [{ key }] });
});
