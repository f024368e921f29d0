import { describe, expect, it } from "vitest";
import { BRAM, ID, itemUuid, ODO, RAIDER, STASH, WREN } from "../../rig";
import { campaign, drop, entry, needOf, saveBlueprint } from "../../rig/campaign";
import { attempts, pass, savePlace, visit } from "../../rig/places";
import { hand } from "../../rig/recipes";
import {
  actorAt,
  cardsOf,
  configure,
  countOf,
  finish,
  itemsNamed,
  parts,
  projectOf,
  rule,
  start,
  stockOf,
  wealthOf,
  work,
} from "../../rig/steps";

const SWORD = { uuid: itemUuid("Ferry Sword"), name: "Ferry Sword" };
const loot = (gm, name: string, gp: number, type = "loot", more = {}) =>
  entry(gm, { name, type, system: { price: { value: gp }, ...more } });

async function salvageOf(gm, item, count = 1): Promise<number> {
  const carried = await drop(gm, item, WREN);
  await carried.update({ "system.quantity": count });
  const before = stockOf(gm, WREN);
  await gm.do("salvage", WREN, { item: carried.id, count });
  return Number((stockOf(gm, WREN) - before).toFixed(2));
}

describe("salvage is half of the cheapest way to get the item", () => {
  it("which may be its price", async () => {
    const { gm } = await campaign();
    await configure(gm, "world", { ruleset: "dnd-2024" });
    const bargain = await loot(gm, "Bargain Charm", 100, "equipment", { rarity: "rare", properties: ["mgc"] });
    expect(await salvageOf(gm, bargain)).toBe(50);
  });

  it("or its share of a yield, under any of its blueprints", async () => {
    const { gm } = await campaign();
    const nail = await loot(gm, "Nail", 0.1);
    await saveBlueprint(gm, nail, { yield: 20, fields: { fixedMaterials: 1 } });
    expect(await salvageOf(gm, nail, 20)).toBe(0.5);
    const cheaper = { name: "Nail", label: "Cut", yield: 50, fields: { fixedMaterials: 1 } };
    await gm.do("saveBlueprint", null, { key: `${nail.uuid}#2`, blueprint: cheaper });
    expect(await salvageOf(gm, nail, 20)).toBe(0.2);
  });

  it("or the ingredients that replace its materials, each at its own cheapest, even where they need each other", async () => {
    const { gm } = await campaign();
    const [salve, herb, weed] = [
      await loot(gm, "Salve", 120, "consumable"),
      await loot(gm, "Herb", 40),
      await loot(gm, "Weed", 10),
    ];
    for (const plant of [herb, weed])
      await saveBlueprint(gm, plant, { tags: ["green"], fields: { fixedMaterials: 50 } });
    await saveBlueprint(gm, salve, {
      yield: 20,
      replacesBill: true,
      ingredients: [{ count: 10, any: [{ tag: "green" }] }],
    });
    expect(await salvageOf(gm, salve, 20)).toBe(50);
    await saveBlueprint(gm, weed, {
      tags: ["green"],
      replacesBill: true,
      ingredients: [{ count: 3, any: [{ uuid: salve.uuid, name: "Salve" }] }],
    });
    expect(await salvageOf(gm, salve, 20)).toBe(50);
  });
});

it("charges a blueprint's set cost for each order of a batch", async () => {
  const { gm } = await campaign();
  await saveBlueprint(gm, { uuid: itemUuid("Ember Tonic"), name: "Ember Tonic" }, { fields: { fixedMaterials: 4 } });
  const costOf = (choices) => gm.api.quote(gm.api.jobFor(WREN, itemUuid("Ember Tonic"), choices)).materials;
  expect([costOf({}), costOf({ quantity: 5 }), costOf({ quantity: 5, fixedMaterials: 7 })]).toEqual([4, 20, 7]);
});

describe("an artisan", () => {
  async function town(options = {}, markup = 0) {
    const table = await campaign(options);
    await savePlace(table.rig, table.gm, { name: "Town", artisans: [{ name: "Smith", markup }] });
    const order = (item: string, choices = {}, actor = WREN) =>
      table.rig.clock.settle(table.player1.api.commission(actor, item, choices));
    return { ...table, order };
  }

  it("never undercuts the blueprint's cost, even at a discount", async () => {
    const { gm, order } = await town({}, -50);
    await saveBlueprint(gm, SWORD, { fields: { fixedMaterials: 500 } });
    const before = wealthOf(gm, WREN);
    expect([(await order(SWORD.uuid)).status, before - wealthOf(gm, WREN)]).toEqual(["active", 50_000]);
  });

  it("needs the GM for a blueprint's check, and for a magic item", async () => {
    const { gm, order } = await town();
    await saveBlueprint(gm, SWORD, { byRuleset: { "ashen-age": { fixedDifficulty: 4 } } });
    for (const item of [SWORD.uuid, itemUuid("Ember Tonic")])
      expect((await order(item)).status).toBe("awaiting-approval");
    expect(cardsOf(gm).join()).toMatch(/sets a check.*Magic items/s);
  });

  it("charges a tenth of the price for a repair that needs no materials", async () => {
    const { gm, order } = await town({ system: "pf2e" });
    await configure(gm, "world", { ruleset: "pathfinder-2e" });
    const [shield] = itemsNamed(gm, BRAM, "Hatch Shield");
    await shield.update({ "system.hp.value": 1 });
    const before = wealthOf(gm, BRAM);
    await order(shield.uuid, { task: "repair" }, BRAM);
    expect(before - wealthOf(gm, BRAM)).toBe(100);
  });

  it("says that a chosen quality would not be followed", async () => {
    const { order } = await town();
    await expect(order(SWORD.uuid, { quality: "fine" })).rejects.toThrow("Artisans make only the ordinary item.");
    expect((await order(SWORD.uuid, { quality: "normal", pace: "slow" })).status).toBe("active");
  });

  it("takes the item off the saved list", async () => {
    const { gm, player1 } = await town();
    await player1.do("addToShoppingList", WREN, { item: SWORD.uuid });
    const saved = () => JSON.parse(actorAt(gm, WREN).flags[ID].planned).list;
    const [{ id: artisan }] = gm.api.places()[0].artisans;
    await player1.do("commission", WREN, { item: SWORD.uuid, artisan, shoppingEntry: saved()[0].id });
    expect(saved()).toEqual([]);
  });
});

describe("a failure's product", () => {
  const failing = {
    ingredients: [needOf("Copper Ingot", 2)],
    outputs: [{ uuid: itemUuid("Tarred Rope"), name: "Tarred Rope", count: 1, role: "failure" }],
  };

  it.each([
    ["pathfinder-2e", "pf2e", {}, [0, 1]],
    ["recipe", "dnd5e", { dc: 10, comesBack: "all" }, [2, 0]],
    ["recipe", "dnd5e", { dc: 10, comesBack: "half" }, [1, 1]],
  ] as const)("costs ingredients under %s in %s with %j", async (ruleset, system, fields, left) => {
    const { gm } = await campaign({ system });
    await saveBlueprint(gm, SWORD, { ...failing, ruleset, byRuleset: { [ruleset]: fields } });
    await hand(gm, { "Copper Ingot": 2 });
    await rule(gm, WREN, await start(gm, WREN, "Ferry Sword", { overrule: true, fromStash: false }), "failure");
    expect([countOf(gm, WREN, "Copper Ingot"), countOf(gm, WREN, "Tarred Rope")]).toEqual(left);
  });
});

describe("FuturePath's hirelings", () => {
  async function hired(help: string) {
    const table = await campaign();
    await configure(table.gm, "world", { ruleset: "futurepath" });
    const id = await start(table.gm, WREN, "Ferry Sword", { given: { help, hirelings: 1, days: 8 }, overrule: true });
    const dismiss = () => table.player1.do("amend", WREN, { project: id, given: { hirelings: 0 }, crew: [] });
    return { ...table, id, dismiss };
  }

  it("who gave their Aid stay for the whole job, and are paid for it", async () => {
    const { gm, id, dismiss } = await hired("aid");
    await rule(gm, WREN, id, "success");
    await expect(dismiss()).rejects.toThrow("stay until it ends");
    const before = wealthOf(gm, WREN);
    await finish(gm, WREN, id);
    expect(before - wealthOf(gm, WREN)).toBe(5 * 20 * 100);
  });

  it("who shared the check can go once they have been paid for a day", async () => {
    const { gm, id, dismiss } = await hired("share");
    while (projectOf(gm, WREN, id).asks[0].kind === "roll") await rule(gm, WREN, id, "success");
    await expect(dismiss()).rejects.toThrow("before they have been paid");
    await work(gm, WREN, id, { minutes: 60 });
    await dismiss();
    expect(projectOf(gm, WREN, id).job.hirelings).toBe(0);
  });
});

it.each(["cancel", "discard"] as const)("a copy of an actor gives the stash nothing back on %s", async (command) => {
  const { gm } = await campaign();
  await gm.do("give", STASH, { material: parts(), worth: 100 });
  await saveBlueprint(gm, SWORD, { ingredients: [needOf("Copper Ingot", 2)] });
  const before = stockOf(gm, STASH);
  const project = await start(gm, WREN, "Ferry Sword");
  const { _id, ...source } = actorAt(gm, WREN).toObject();
  const [copy, workedOn] = await gm.globals.Actor.createDocuments([source, source]);
  await gm.do("enqueue", workedOn.uuid, { projects: [project] });
  for (const actor of [copy.uuid, workedOn.uuid, WREN]) await gm.do(command, actor, { project });
  expect([stockOf(gm, STASH), countOf(gm, STASH, "Copper Ingot")]).toEqual([before, 4]);
});

it("“Buy all” buys what may not come from the stash, beside what may", async () => {
  const { rig, gm, player1 } = await campaign();
  await drop(gm, "Copper Ingot", RAIDER);
  await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER, endless: true }] });
  await saveBlueprint(gm, SWORD, { ingredients: [needOf("Copper Ingot", 3)], replacesBill: true });
  await hand(gm, { "Copper Ingot": 1 });
  for (const fromStash of [true, false, true])
    await player1.do("addToShoppingList", WREN, { item: SWORD.uuid, fromStash });
  await player1.do("buyAll", WREN, {});
  expect(countOf(gm, WREN, "Copper Ingot")).toBe(9 - 4);
});

it("a tag takes what has a price before what has none", async () => {
  const { gm } = await campaign();
  for (const [name, price] of [
    ["Heirloom", 0],
    ["Ore", 1],
  ] as const) {
    const item = await loot(gm, name, price);
    await saveBlueprint(gm, item, { tags: ["metal"] });
    await drop(gm, item, WREN);
  }
  await saveBlueprint(gm, SWORD, { ingredients: [{ count: 1, any: [{ tag: "metal" }] }] });
  await start(gm, WREN, "Ferry Sword");
  expect([countOf(gm, WREN, "Heirloom"), countOf(gm, WREN, "Ore")]).toEqual([1, 0]);
});

it("the API buys an entry from the cheapest merchant who has enough, or from the one named", async () => {
  const { rig, gm, player1 } = await campaign();
  await hand(gm, { "Copper Ingot": 3 }, RAIDER);
  await hand(gm, { "Copper Ingot": 9 }, ODO);
  await savePlace(rig, gm, { name: "Town", merchants: [{ actor: ODO, markup: 100 }, { actor: RAIDER }] });
  const paid: number[] = [];
  for (const options of [undefined, { quantity: 3 }, { merchant: ODO }]) {
    const before = wealthOf(gm, WREN);
    await rig.clock.settle(player1.api.buy(WREN, itemUuid("Copper Ingot"), options));
    paid.push(before - wealthOf(gm, WREN));
  }
  expect([paid, countOf(gm, WREN, "Copper Ingot")]).toEqual([[500, 3000, 1000], 5]);
  await expect(rig.clock.settle(player1.api.buy(WREN, itemUuid("Marsh Bow")))).rejects.toThrow("not for sale");
});

describe("things that do not stack", () => {
  it("are refused at the order past a thousand, from a crafter and an artisan alike", async () => {
    const { rig, gm, player1 } = await campaign();
    await configure(gm, "world", { ruleset: "dnd-2024" });
    await savePlace(rig, gm, { name: "Town", artisans: [{ name: "Smith" }] });
    const sack = await loot(gm, "Sack", 0.01, "container");
    for (const order of [gm.api.craft, player1.api.commission])
      await expect(rig.clock.settle(order(WREN, sack.uuid, { quantity: 4000, overrule: true }))).rejects.toThrow(
        "4,000 separate items",
      );
    expect(gm.api.quote(gm.api.jobFor(WREN, sack.uuid, { quantity: 1000, overrule: true })).ok).toBe(true);
  });

  it("pause gathering once a step has created a thousand", async () => {
    const { rig, gm } = await campaign();
    const sack = await loot(gm, "Sack", 0.01, "container");
    const { source } = await visit(rig, gm, { uses: 5, finds: [{ item: sack.uuid, count: 500 }] });
    await gm.do("gather", WREN, { source, ...attempts(5) });
    await pass(gm, 1);
    expect([countOf(gm, WREN, "Sack"), cardsOf(gm).at(-1)]).toEqual([1000, expect.stringContaining("has paused")]);
  });
});
