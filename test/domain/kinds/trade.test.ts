import { describe, expect, it } from "vitest";
import { idFor } from "../../host";
import { worldItem } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, ODO, RAIDER, WREN } from "../../rig";
import { campaign, drop, inSeat, needOf, saveBlueprint, setQuality } from "../../rig/campaign";
import { INGOT, PARTY, pass, ROPE, savePlace, visit } from "../../rig/places";
import { screenOf } from "../../rig/screen";
import {
  actorAt,
  asSeen,
  cardsOf,
  configure,
  countOf,
  itemsNamed,
  projectOf,
  quantityOf,
  start,
  undo,
  wealthOf,
} from "../../rig/steps";

async function market(merchant = {}, options = {}) {
  const table = await campaign(options);
  const { rig, gm } = table;
  const rope = await drop(gm, "Tarred Rope", RAIDER);
  await rope.update({
    "system.quantity": 5,
    ...(gm.globals.game.system.id === "dnd5e" && { "system.equipped": false }),
  });
  await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER, markup: 25, ...merchant }] });
  const buy = (count: number, ware = rope.uuid, agreed = {}) =>
    table.player1.do("buyFromMerchant", WREN, { ware, count, agreed });
  const state = () => [
    wealthOf(gm, WREN),
    wealthOf(gm, RAIDER),
    countOf(gm, WREN, "Tarred Rope"),
    countOf(gm, RAIDER, "Tarred Rope"),
  ];
  const opening = state();
  const moved = () => state().map((figure, index) => figure - opening[index]);
  return { ...table, rope, buy, moved };
}

describe("a merchant", () => {
  it.each(["dnd5e", "pf2e"] as const)("sells from its stock at its markup, and is paid, in %s", async (system) => {
    const { gm, buy, moved } = await market({}, { system });
    await buy(2);
    await buy(3);
    expect(moved()).toEqual([-625, 625, 5, -5]);
    expect(itemsNamed(gm, WREN, "Tarred Rope")).toHaveLength(1);
    await expect(buy(1)).rejects.toThrow("That is not for sale here.");
    await undo(gm, WREN);
    expect(moved()).toEqual([-250, 250, 2, -2]);
  });

  it("keeps endless stock, and sells no more than a limited one has", async () => {
    const { rig, gm, buy, moved } = await market();
    await expect(buy(6)).rejects.toThrow("Only 5 of Tarred Rope");
    await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER, endless: true }] });
    await buy(6);
    expect(moved()).toEqual([-600, 600, 6, 0]);
  });

  it("sells nothing that is equipped, unidentified, unpriced or elsewhere, and nothing dearer than was shown", async () => {
    const { rig, gm, rope, buy, moved } = await market();
    const others = [
      itemUuid("Ferry Sword", RAIDER),
      (await drop(gm, "Sooty Ring", RAIDER)).uuid,
      (await drop(gm, "Odd Keepsake", RAIDER)).uuid,
      itemUuid("Balanced Dagger", ODO),
    ];
    for (const uuid of others.slice(1)) await inSeat(gm, { uuid }).update({ "system.equipped": false });
    for (const ware of others) await expect(buy(1, ware)).rejects.toThrow("That is not for sale here.");
    await rope.update({ "system.price.value": 2 });
    await expect(buy(1, rope.uuid, { pays: 1.25 })).rejects.toThrow("It now costs 2 gp 5 sp");
    await visit(rig, gm);
    await expect(buy(1)).rejects.toThrow("That is not for sale here.");
    expect(moved()).toEqual([0, 0, 0, 0]);
  });

  it("gives the last one to only one of two buyers", async () => {
    const { gm, player2, rope, buy } = await market();
    const results = await Promise.allSettled([
      buy(5),
      player2.do("buyFromMerchant", ISOLDE, { ware: rope.uuid, count: 5 }),
    ]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect([WREN, ISOLDE, RAIDER].reduce((sum, actor) => sum + countOf(gm, actor, "Tarred Rope"), 0)).toBe(5);
  });

  it("follows Item Piles' prices, stock and exceptions", async () => {
    const { gm, rope, buy, moved } = await market();
    const data = {
      enabled: true,
      type: "merchant",
      buyPriceModifier: 2,
      infiniteQuantity: true,
      actorPriceModifiers: [{ actorUuid: WREN, buyPriceModifier: 0.5 }],
    };
    await actorAt(gm, RAIDER).update({ "flags.item-piles.data": data });
    await rope.update({ "flags.item-piles.item": { buyPriceModifier: 3 } });
    await buy(10);
    expect(moved()).toEqual([-3000, 3000, 10, 0]);
    expect(itemsNamed(gm, WREN, "Tarred Rope")[0].flags).not.toHaveProperty("item-piles");
    await rope.update({ "flags.item-piles.item": { infiniteQuantity: "no", keepZeroQuantity: true } });
    await buy(5);
    expect(itemsNamed(gm, RAIDER, "Tarred Rope").map(quantityOf)).toEqual([0]);
    for (const flag of ["hidden", "notForSale"]) {
      await rope.update({ "system.quantity": 1, "flags.item-piles.item": { hidden: false, [flag]: true } });
      await expect(buy(1)).rejects.toThrow("That is not for sale here.");
    }
  });

  it("has no endless supply of what its own player made up", async () => {
    const { rig, gm, player1 } = await campaign();
    await savePlace(rig, gm, { name: "Town", merchants: [{ actor: BRAM, endless: true }] });
    const [forged] = await actorAt(player1, BRAM).createEmbeddedDocuments("Item", [
      { name: "Ruby", type: "loot", "system.price.value": 0.01 },
    ]);
    await expect(player1.do("buyFromMerchant", WREN, { ware: forged.uuid, count: 9 })).rejects.toThrow("not for sale");
  });

  it("covers the ingredients and tools that a start is missing, whole or not at all", async () => {
    const { gm, player1, moved } = await market();
    await drop(gm, "Tallow Candle", RAIDER);
    await gm.do("unequipAll", RAIDER, {});
    const bow = worldItem(gm, "Marsh Bow");
    await saveBlueprint(gm, bow, { ingredients: [needOf("Tarred Rope", 6)], tools: [needOf("Tallow Candle")] });
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow(/Tarred Rope/);
    await drop(gm, "Tarred Rope", WREN);
    await expect(start(player1, WREN, "Marsh Bow", { buyMissing: false })).rejects.toThrow(/Tarred Rope/);
    await expect(start(player1, WREN, "Marsh Bow", { agreed: { pays: 12.5 } })).rejects.toThrow(
      "It now costs 18 gp 7 sp 7 cp",
    );
    const id = await start(player1, WREN, "Marsh Bow");
    expect([...moved(), countOf(gm, WREN, "Tallow Candle")]).toEqual([-1877, 627, 0, -5, 1]);
    await player1.do("cancel", WREN, { project: id });
    expect(countOf(gm, WREN, "Tarred Rope")).toBe(6);
  });

  it("covers the shopping list, and the dialog says where the rest can be had", async () => {
    const { rig, gm, player1, moved } = await market();
    await savePlace(rig, gm, {
      name: "Marsh",
      sources: [{ name: "Reeds", finds: [{ item: itemUuid("Tallow Candle") }] }],
    });
    await savePlace(rig, gm, {
      name: "Lair",
      hidden: true,
      sources: [{ name: "Hoard", finds: [{ item: itemUuid("Tallow Candle") }] }],
    });
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), {
      ingredients: [needOf("Tarred Rope", 2), needOf("Tallow Candle")],
    });
    const dialog = await (
      await screenOf(rig, player1)
    ).look((all) => all.openCraft({ item: itemUuid("Marsh Bow") }, WREN));
    expect([/buys 2 for 2 gp 5 sp/.test(dialog), /Found in Marsh\./.test(dialog), /Lair/.test(dialog)]).toEqual([
      true,
      true,
      false,
    ]);
    for (let times = 0; times < 2; times++)
      await player1.do("addToShoppingList", WREN, { item: itemUuid("Marsh Bow") });
    await player1.do("buyAll", WREN, { agreed: { pays: 30 } });
    expect(moved()).toEqual([-3000, 500, 4, -4]);
  });

  it("is named to the GM once deleted", async () => {
    const { rig, gm } = await market();
    await actorAt(gm, RAIDER).delete();
    expect(await (await screenOf(rig, gm)).look((all) => all.openBoard())).toContain(
      "Rust Raider, a merchant of Town, has been deleted.",
    );
  });
});

describe("a commission", () => {
  async function smithy(options = {}) {
    const table = await campaign(options);
    const { rig, gm, player1 } = table;
    const place = await savePlace(rig, gm, { name: "Town", artisans: [{ actor: ODO, markup: 20 }] });
    const opening = wealthOf(gm, WREN);
    const order = async (jobInput: object) =>
      String(await player1.do("commission", WREN, { artisan: place.artisans[0].id, ...jobInput } as never));
    return { ...table, order, paid: () => opening - wealthOf(gm, WREN) };
  }
  const SWORD = { item: itemUuid("Ferry Sword") };
  const REPAIR = { item: itemUuid("Clockwork Pistol", WREN), task: "repair" };
  const pistol = (gm) => itemsNamed(gm, WREN, "Clockwork Pistol")[0];

  it("costs the list price and the markup, and is delivered once when its days have passed", async () => {
    const { gm, order, paid } = await smithy();
    await configure(gm, "world", { ruleset: "dnd-2024" });
    const odo = wealthOf(gm, ODO);
    const id = await order(SWORD);
    expect(cardsOf(gm).at(-1)).toContain("Odo Flint takes the job. Due in 2 days.");
    const swords: number[] = [];
    for (const days of [1, 1, 5]) {
      await pass(gm, days);
      swords.push(countOf(gm, WREN, "Ferry Sword"));
    }
    expect([swords, paid(), wealthOf(gm, ODO) - odo, projectOf(gm, WREN, id).checks]).toEqual([[0, 1, 1], 1800, 0, 0]);
    expect(gm.api.condition(itemsNamed(gm, WREN, "Ferry Sword")[0]).maker).toBe("Odo Flint");
  });

  it("uses none of the customer's days, and counts those that are only granted", async () => {
    const { gm, player1, order } = await smithy();
    await configure(gm, "world", { ruleset: "dnd-2024" });
    await order({ item: itemUuid("Reed Arrows"), given: { quantity: 20 } });
    await gm.do("grantTime", null, { days: 1, actors: PARTY });
    expect(countOf(gm, WREN, "Reed Arrows")).toBe(20);
    await expect(player1.do("runOwn", WREN, {})).rejects.toThrow("No project is queued.");
    await undo(gm, WREN);
    expect(countOf(gm, WREN, "Reed Arrows")).toBe(0);
  });

  it("is a plain item, whatever price and pace the form had", async () => {
    const { gm, order, paid } = await smithy();
    await order({ ...SWORD, given: { price: 1, pace: "fast" } });
    await pass(gm, 30);
    expect([paid(), itemsNamed(gm, WREN, "Ferry Sword").map(({ name }) => name)]).toEqual([1800, ["Ferry Sword"]]);
  });

  it("asks the GM as crafting would, and for a recipe's ingredients, before it takes a coin", async () => {
    const { gm, order, paid } = await smithy();
    await saveBlueprint(gm, worldItem(gm, "Ferry Sword"), { ingredients: [needOf("Copper Ingot")] });
    const ids = [await order({ item: INGOT }), await order(SWORD)];
    await pass(gm, 30);
    expect([ids.map((id) => projectOf(gm, WREN, id).status), paid()]).toEqual([
      ["awaiting-approval", "awaiting-approval"],
      0,
    ]);
    await gm.do("approve", WREN, asSeen(gm, WREN, ids[0]));
    expect([paid(), countOf(gm, WREN, "Copper Ingot")]).toEqual([600, 0]);
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), { hidden: true });
    await expect(order({ item: itemUuid("Marsh Bow") })).rejects.toThrow();
    await expect(order({ item: ROPE, agreed: { materials: 1 } })).rejects.toThrow("It now takes 1 gp 2 sp");
  });

  it("outlives its artisan, its place and its entry", async () => {
    const { rig, gm, order } = await smithy();
    await order(SWORD);
    await visit(rig, gm);
    await gm.do("deletePlace", null, { place: "first" });
    await actorAt(gm, ODO).delete();
    await worldItem(gm, "Ferry Sword").delete();
    expect(await (await screenOf(rig, gm)).look((all) => all.openBoard())).toContain(
      "Ferry Sword was commissioned from Odo Flint",
    );
    await pass(gm, 30);
    expect(countOf(gm, WREN, "Ferry Sword")).toBe(1);
  });

  it("repairs for the repair's cost, and meanwhile the item cannot be used", async () => {
    const { gm, player1, order, paid } = await smithy();
    await expect(order(REPAIR)).rejects.toThrow("no damage");
    await setQuality(gm, pistol(gm), { current: "poor" });
    const { materials } = player1.api.quote(player1.api.jobFor(WREN, pistol(player1), { task: "repair" })) as {
      materials: number;
    };
    await order(REPAIR);
    await expect(
      player1.do("wear", WREN, { item: pistol(gm).id, event: { kind: "fired" }, byHand: true }),
    ).rejects.toThrow("is with Odo Flint for repair");
    await expect(order(REPAIR)).rejects.toThrow();
    await pass(gm, 30);
    expect([paid(), gm.api.condition(pistol(gm)).current, pistol(gm).id]).toEqual([
      120 * materials,
      "normal",
      idFor("Clockwork Pistol"),
    ]);
  });

  it("restores a shield's Hit Points in pf2e", async () => {
    const { gm, order } = await smithy({ system: "pf2e" });
    await configure(gm, "world", { ruleset: "pathfinder-2e" });
    const shield = await drop(gm, "Hatch Shield", WREN);
    const { max } = shield.system.hp as { max: number };
    await shield.update({ "system.hp.value": 1 });
    await order({ item: shield.uuid, task: "repair" });
    await pass(gm, 1);
    expect(shield.system.hp).toMatchObject({ value: max });
  });

  it("gives a repair back at any time with all its coins, even when the item is gone", async () => {
    const { gm, player1, order, paid } = await smithy();
    await setQuality(gm, pistol(gm), { current: "poor" });
    const first = await order(REPAIR);
    await pass(gm, 0.5);
    await player1.do("cancel", WREN, { project: first });
    expect([paid(), gm.api.condition(pistol(gm)).current]).toEqual([0, "poor"]);
    const second = await order(REPAIR);
    await pistol(gm).delete();
    await pass(gm, 30);
    expect(cardsOf(gm).join()).toContain("no longer there to work on");
    await player1.do("cancel", WREN, { project: second });
    expect(paid()).toBe(0);
  });

  it("gives back all of a new item's price before a day has passed, and half after", async () => {
    const { gm, player1, order, paid } = await smithy();
    await player1.do("cancel", WREN, { project: await order(SWORD) });
    expect(paid()).toBe(0);
    for (const [days, kept] of [
      [0.5, 0],
      [1, 15_000],
    ]) {
      const id = await order({ item: itemUuid("Clockwork Pistol") });
      await pass(gm, days);
      await player1.do("cancel", WREN, { project: id });
      expect(paid()).toBe(kept * 1.2);
    }
  });

  it("cannot be had by naming its rules in a start", async () => {
    const { player1 } = await smithy();
    await expect(start(player1, WREN, "Ferry Sword", { ruleset: "commission" })).rejects.toThrow(/Commission/);
  });
});
