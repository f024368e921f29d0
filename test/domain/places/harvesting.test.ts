import { describe, expect, it } from "vitest";
import { CREATURES, GRADES, HERBS, ORES, PARTS, TERRAINS } from "../../../src/domain/exchange/starter/goods";
import { RECIPES } from "../../../src/domain/exchange/starter/recipes";
import { locate } from "../../../src/domain/places/sources";
import { RAIDER, WREN } from "../../rig";
import { campaign, drop } from "../../rig/campaign";
import { gather, INGOT, ROPE, savePlace, visit } from "../../rig/places";
import { worldEntry } from "../../rig/products";
import { screenOf, windowsOf, wordsOf } from "../../rig/screen";
import { actorAt, configure, countOf, finish, itemsNamed, parts, start, stockOf, wealthOf } from "../../rig/steps";

const find = (uuid: string, more = {}) => ({ kind: "item", uuid, name: "Part", ...more });
const saveRule = (gm, source) => gm.do("saveHarvest", null, { source: { mode: "every", ...source }, before: null });
const findsOn = (gm) => locate(gm.liveEnv(), RAIDER)?.source.finds ?? [];

describe("a source that gives every find", () => {
  const SOURCE = { mode: "every", dc: 10, finds: [{ item: INGOT, dc: 16, count: "1d4" }, { item: ROPE }] };

  it.each([
    [9, 0, 0],
    [10, 1, 0],
    [16, 1, 3],
  ])("gives those whose DC a roll of %i meets", async (die, ropes, ingots) => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, SOURCE as never);
    const held = () => ["Tarred Rope", "Copper Ingot"].map((name) => countOf(gm, WREN, name));
    const before = held();
    gm.scriptDice([die, 20], ...(ingots ? [[ingots, 4] as [number, number]] : []));
    await gather(player1, WREN, source);
    expect(held()).toEqual([before[0] + ropes, before[1] + ingots]);
  });

  it.each([false, true])("shows each DC and chance unless it is secret (%s)", async (secret) => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { ...SOURCE, secret } as never);
    const seen = wordsOf(await (await screenOf(rig, player1)).look((all) => all.openGather({ source, lead: WREN })));
    expect(/DC 16, 25%.*DC 10, 55%/.test(seen)).toBe(!secret);
  });
});

it("uses a rule for a creature's name before one for its type, within their ranges of challenge", async () => {
  const { gm } = await campaign();
  await actorAt(gm, RAIDER).update({
    "system.details": { type: { value: "beast" }, cr: 3 },
    "system.traits.size": "huge",
  });
  await saveRule(gm, { name: "Beasts", kinds: ["beast"], finds: [find(ROPE, { count: "1d4 + 1", bySize: true })] });
  await saveRule(gm, { name: "Veterans", creatures: ["rust raider"], minChallenge: 4, finds: [find(ROPE)] });
  expect(findsOn(gm)).toMatchObject([{ count: "4d4 + 4" }]);
  await saveRule(gm, { name: "Raiders", creatures: ["RUST RAIDER"], maxChallenge: 3, finds: [find(INGOT)] });
  expect(findsOn(gm)).toMatchObject([{ uuid: INGOT, count: "1" }]);
});

describe("the starter content", () => {
  async function started(system = "dnd5e") {
    const seats = await campaign({ system } as never);
    const { rig, gm } = seats;
    const potion = {
      name: "Potion of Healing",
      type: "consumable",
      system: { identifier: "potion-of-healing", price: { value: 50 } },
    };
    if (system === "dnd5e") await worldEntry(gm, potion);
    const add = async () => (await screenOf(rig, gm)).look((all) => all.addStarterContent());
    await add();
    const item = (name: string) => gm.globals.game.items.getName(name);
    const worth = () =>
      findsOn(gm).reduce(
        (sum, one) => sum + one["count"] * gm.liveEnv().system.facts(gm.liveEnv().world.peek(one["uuid"])).price,
        0,
      );
    return { ...seats, add, item, worth };
  }

  it("has eighty things, each of which can be found and is used", () => {
    const graded = (part: string) => GRADES.map((_, grade) => `${part}${grade + 1}`);
    const all = [...Object.keys({ ...HERBS, ...ORES }), ...Object.keys(PARTS).flatMap(graded)].sort();
    const found = [
      ...Object.values(TERRAINS).flat(),
      ...Object.values(CREATURES).flatMap((kind) => kind.parts.flatMap(graded)),
    ];
    expect(all).toHaveLength(80);
    expect([...new Set(found)].sort()).toEqual(all);
    expect([...new Set(RECIPES.flatMap((row) => row[2].split(" ")))].sort()).toEqual(all);
  });

  it("gives parts that are worth a twentieth of a creature's XP, as far as the setting says", async () => {
    const { gm, worth } = await started();
    const become = (type: string, cr: number) =>
      actorAt(gm, RAIDER).update({ "system.details": { type: { value: type }, cr } });
    for (const [type, cr, gold] of [
      ["monstrosity", 3, 35],
      ["dragon", 24, 3100],
      ["beast", 0.25, 2.5],
      ["humanoid", 3, 0],
    ] as const) {
      await become(type, cr);
      expect(worth(), type).toBe(gold);
    }
    await become("monstrosity", 3);
    await configure(gm, "world", { harvestWorth: 200 });
    expect(worth()).toBe(70);
  });

  it("gives three days of Earn Income in Pathfinder", async () => {
    const { gm, worth } = await started("pf2e");
    await actorAt(gm, RAIDER).update({ "system.traits.value": ["animal"], "system.details.level.value": 10 });
    expect(worth()).toBeCloseTo(18);
  });

  it("lets a player forage, harvest an Owlbear and brew a potion", async () => {
    const { gm, player1, item } = await started();
    await actorAt(gm, RAIDER).update({ name: "Owlbear", "system.details": { type: { value: "monstrosity" }, cr: 3 } });
    await gm.do("setHarvest", RAIDER, { marked: true });
    gm.scriptDice([12, 20]);
    await gather(player1, WREN, RAIDER);
    gm.scriptDice([15, 20], [4, 4], [4, 4], [4, 4]);
    await gather(player1, WREN, player1.api.places().find(({ here }) => here).sources[0].id);
    const { uuid } = item("Potion of Healing");
    await finish(gm, WREN, await start(player1, WREN, null, { item: uuid, blueprint: `${uuid}#2` }));
    expect(countOf(gm, WREN, "Potion of Healing")).toBe(1);
    expect(countOf(gm, WREN, "Mendleaf")).toBe(0);
  });

  it("is added once, though its items were renamed", async () => {
    const { gm, add, item } = await started("worldbuilding");
    await item("Mendleaf").update({ name: "Kingsfoil" });
    const sizes = () => [gm.globals.game.items.size, gm.api.places().length];
    const before = sizes();
    await add();
    expect(sizes()).toEqual(before);
    expect(item("Healing Salve")).toBeDefined();
  });

  it("cannot be crafted, and sells for half of its entry's price where there is a market", async () => {
    const { rig, gm, player1, item } = await started();
    await expect(start(player1, WREN, null, { item: item("Mendleaf").uuid })).rejects.toThrow("cannot be crafted");
    const herb = await drop(gm, item("Mendleaf"), WREN);
    await itemsNamed(player1, WREN, "Mendleaf")[0].update({ "system.quantity": 4, "system.price.value": 900 });
    expect(await (await windowsOf(rig, player1, WREN)).workshop("Supplies")).toMatch(/Mendleaf 10 gp Sell/);
    const before = wealthOf(gm, WREN);
    await player1.do("sell", WREN, { item: herb.id, count: 3 });
    expect(wealthOf(gm, WREN) - before).toBe(750);
    await gm.do("goTo", null, { place: (await savePlace(rig, gm, { name: "Swamp" })).id });
    await expect(player1.do("sell", WREN, { item: herb.id, count: 1 })).rejects.toThrow("no market here");
  });
});

it("sells materials for half, and buys nothing else", async () => {
  const { gm, player1 } = await campaign();
  await gm.do("give", WREN, { material: parts(), worth: 20 });
  const [coins, stock] = [wealthOf(gm, WREN), stockOf(gm, WREN)];
  await player1.do("sellMaterials", WREN, { material: parts(), worth: 20 });
  expect(wealthOf(gm, WREN) - coins).toBe(1000);
  expect(stock - stockOf(gm, WREN)).toBe(20);
  const sword = await drop(gm, "Ferry Sword", WREN);
  await expect(player1.do("sell", WREN, { item: sword.id, count: 1 })).rejects.toThrow("does not buy");
});
