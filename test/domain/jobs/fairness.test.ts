import { describe, expect, it } from "vitest";
import { asSeen as itemAsSeen, whyUnverified } from "../../../src/domain/items/verification";
import { idFor, type HostItem } from "../../host";
import { worldItem } from "../../host/testing";
import { BRAM, ISOLDE, STASH, WREN, type Player } from "../../rig";
import { campaign, drop, entry, inSeat, setQuality, template } from "../../rig/campaign";
import {
  actorAt,
  asSeen,
  cardsOf,
  countOf,
  finish,
  itemsNamed,
  projectOf,
  rule,
  start,
  stockOf,
  wealthOf,
} from "../../rig/steps";

const DAGGER = idFor("Balanced Dagger");
const daggerOf = (seat: Player) => actorAt(seat, WREN).items.get(DAGGER)!;
const statusOf = async (player: Player, name: string | null, jobInput = {}) =>
  projectOf(player, WREN, await start(player, WREN, name, jobInput)).status;
const copying = ({ uuid }: HostItem) => ({ item: uuid });
const IMPROVISED = { quality: "improvised" };

describe("an item that a player edited", () => {
  const EDITS = {
    "is priced at 40 gp, where the original has 2 gp": { "system.price.value": 40 },
    "is priced at 1 cp, where the original has 2 gp": { "system.price": { value: 1, denomination: "cp" } },
    "is Rare, where the original is Common": { "system.rarity": "rare" },
    "has damage 10d12, where the original has 1d4": { "system.damage.base": { number: 10, denomination: 12 } },
  };

  it.each(Object.entries(EDITS))("needs the GM to be copied, repaired or salvaged: it %s", async (told, edit) => {
    const { gm, player1 } = await campaign();
    await setQuality(gm, daggerOf(gm), { current: "poor" });
    await daggerOf(player1).update(edit);
    const before = wealthOf(gm, WREN);
    for (const task of ["craft", "repair"]) {
      expect(await statusOf(player1, null, { ...copying(daggerOf(gm)), task })).toBe("awaiting-approval");
      expect(cardsOf(gm).at(-1)).toContain(told);
    }
    await player1
      .do("salvage", WREN, { item: DAGGER, count: 2 })
      .catch((error) => expect(error.message).toContain("would give nothing"));
    expect(cardsOf(gm).at(-1)).toContain(told);
    expect([wealthOf(gm, WREN), stockOf(gm, WREN), countOf(gm, WREN, "Balanced")]).toEqual([before, 0, 3]);
  });

  it.each([
    ["is level 0, where the original is level 3", { "system.level.value": 0 }],
    ["is another kind of item", { "system.traits.value": ["consumable"] }],
  ])("needs the GM in pf2e when it %s", async (told, edit) => {
    const { gm, player1 } = await campaign({ system: "pf2e" });
    const system = {
      level: { value: 3 },
      price: { value: { gp: 6 } },
      traits: { value: ["alchemical", "consumable"] },
    };
    const tonic = await entry(gm, { name: "Marsh Tonic", type: "consumable", system });
    const carried = await drop(player1, tonic, WREN);
    expect(await statusOf(player1, null, copying(carried))).toBe("active");
    await carried.update(edit);
    expect(await statusOf(player1, null, copying(carried))).toBe("awaiting-approval");
    expect(cardsOf(gm).at(-1)).toContain(told);
  });

  it("is salvaged when the GM agrees to what they saw, and then believed until it changes again", async () => {
    const { gm, player1 } = await campaign();
    const answer = () => ({
      item: DAGGER,
      count: 1,
      seen: itemAsSeen(gm.liveEnv(), gm.liveEnv().world.peek(daggerOf(gm).uuid)!),
    });
    await daggerOf(player1).update({ "system.price.value": 40 });
    await player1.do("salvage", WREN, { item: DAGGER, count: 1 });
    const stale = answer();
    await daggerOf(player1).update({ "system.price.value": 80 });
    await expect(gm.do("salvage", WREN, stale)).rejects.toThrow("already been answered");
    await gm.do("salvage", WREN, answer());
    await expect(gm.do("salvage", WREN, answer())).rejects.toThrow("already been answered");
    await player1.do("salvage", WREN, { item: DAGGER, count: 1 });
    expect(stockOf(gm, WREN)).toBe(40);
    await daggerOf(player1).update({ "system.price.value": 40_000 });
    await player1.do("salvage", WREN, { item: DAGGER, count: 1 });
    expect(stockOf(gm, WREN)).toBe(40);
  });

  it("is not confirmed by a GM who only equips it, or whose client splits it or moves it for Item Piles", async () => {
    const { rig, gm, player1 } = await campaign();
    const sword = await drop(gm, "Ferry Sword", BRAM);
    await inSeat(player1, sword).update({ "system.price.value": 40, "system.quantity": 2 });
    await sword.update({ "system.equipped": true });
    gm.scriptDice([6, 6], [6, 6], [6, 6]);
    await player1.do("wear", BRAM, { item: sword.id, event: { kind: "check" }, byHand: true });
    const moved = await gm.actions.pileTransfer(itemsNamed(gm, BRAM, "Ferry Sword (Poor)")[0], actorAt(gm, WREN));
    await rig.clock.pass(1000);
    for (const item of [sword, moved!]) expect(await statusOf(player1, null, copying(item))).toBe("awaiting-approval");
  });

  it("proves nothing by a world item that the player owns too", async () => {
    const { gm, player1 } = await campaign();
    const own = await entry(gm, {
      name: "Idol",
      type: "loot",
      ownership: { default: 3 },
      system: { price: { value: 20 } },
    });
    expect(await statusOf(player1, null, copying(await drop(player1, inSeat(player1, own), WREN)))).toBe(
      "awaiting-approval",
    );
  });
});

describe("the GM is not asked about", () => {
  it("what a GM gave, though it has no entry or the entry has since changed", async () => {
    const { gm, player1 } = await campaign();
    const [idol] = await actorAt(gm, WREN).createEmbeddedDocuments("Item", [
      { name: "Idol", type: "loot", system: { price: { value: 20 } } },
    ]);
    const sword = await drop(gm, "Ferry Sword", WREN);
    await worldItem(gm, "Ferry Sword").update({ "system.price.value": 30 });
    for (const item of [idol, sword]) expect(await statusOf(player1, null, copying(item))).toBe("active");
  });

  it("what a character carried when the GM handed it to a player, but only then", async () => {
    const { rig, gm, player1 } = await campaign();
    const heirloom = { name: "Tidecutter", type: "weapon", system: { price: { value: 40 } } };
    const hero = (await gm.globals.Actor.create({ name: "Newcomer", type: "character", items: [heirloom] }))!;
    await hero.update({ ownership: { [player1.me().id]: 3 } });
    await rig.clock.pass(1000);
    const doubts = () =>
      gm
        .liveEnv()
        .world.actor(hero.uuid)!
        .items.map((item) => whyUnverified(gm.liveEnv(), item).length);
    expect(doubts()).toEqual([0]);
    await actorAt(player1, hero.uuid).createEmbeddedDocuments("Item", [{ ...heirloom, name: "Forgery" }]);
    await hero.update({ ownership: { default: 2 } });
    await rig.clock.pass(1000);
    expect(doubts()).toEqual([0, 1]);
  });

  it("what a GM edited or enchanted", async () => {
    const { rig, gm, player1 } = await campaign();
    await daggerOf(gm).update({ "system.price.value": 40 });
    const [pistol] = itemsNamed(gm, WREN, "Clockwork Pistol");
    await gm.actions.enchant(await template(gm, "+1", { added: 400 }), pistol);
    await rig.clock.pass(1000);
    for (const { id } of [daggerOf(gm), pistol]) await player1.do("salvage", WREN, { item: id, count: 1 });
    expect(stockOf(gm, WREN)).toBe(185);
  });

  it("what the module made at a price of the GM's, or what a player only renamed", async () => {
    const { gm, player1 } = await campaign();
    await finish(gm, WREN, await start(gm, WREN, "Odd Keepsake", { given: { price: 10 } }));
    await daggerOf(player1).update({ name: "Stabby" });
    for (const item of [itemsNamed(gm, WREN, "Odd")[0], daggerOf(gm)])
      expect(await statusOf(player1, null, copying(item))).toBe("active");
  });
});

describe("Improvised work", () => {
  it("counts a batch, and a character's orders together, until the GM agrees", async () => {
    const { gm, player1 } = await campaign();
    expect(await statusOf(player1, "Reed Arrows", { given: { ...IMPROVISED, quantity: 50 } })).toBe("active");
    const sword = () => start(player1, WREN, "Ferry Sword", { given: { ...IMPROVISED, buyParts: true } });
    const statuses = [await sword(), await sword()].map((id) => projectOf(gm, WREN, id));
    expect(statuses.map(({ status }) => status)).toEqual(["active", "awaiting-approval"]);
    await gm.do("approve", WREN, asSeen(gm, WREN, statuses[1].id));
    expect(projectOf(gm, WREN, await sword()).status).toBe("active");

    const acid = await entry(gm, { name: "Acid", type: "consumable", system: { price: { value: 25 } } });
    const fifty = await start(player1, BRAM, null, { item: acid.uuid, given: { ...IMPROVISED, quantity: 50 } });
    expect(projectOf(gm, BRAM, fifty).status).toBe("awaiting-approval");
  });

  it("is worth twice its parts, whatever quality it reaches", async () => {
    const { gm } = await campaign();
    const plate = await entry(gm, { name: "Plate", type: "equipment", system: { price: { value: 1500 } } });
    const id = await start(gm, WREN, null, { item: plate.uuid, given: { ...IMPROVISED, buyParts: true } });
    await rule(gm, WREN, id, "critical-success");
    const [made] = itemsNamed(gm, WREN, "Plate");
    expect([made.name, made.system.price]).toMatchObject(["Plate (Poor)", { value: 375 }]);
  });

  it("is not made free by Always allow on a paid request", async () => {
    const { gm, player1 } = await campaign();
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, await start(player1, WREN, "Lantern of Tides")), always: true });
    await actorAt(gm, WREN).update({ "system.currency.gp": 500 });
    expect(await statusOf(player1, "Lantern of Tides")).toBe("active");
    expect(await statusOf(player1, "Lantern of Tides", { given: IMPROVISED })).toBe("awaiting-approval");
  });
});

it.each(["dnd5e", "pf2e", "worldbuilding"] as const)("the stash in %s neither leads nor helps", async (system) => {
  const { gm, player1 } = await campaign({ system });
  await expect(start(player1, STASH, "Balanced Dagger")).rejects.toThrow("cannot do the work");
  await expect(start(player1, WREN, "Ferry Sword", { crew: [{ uuid: STASH }] })).rejects.toThrow("cannot do the work");
  const project = await start(player1, WREN, "Ferry Sword");
  await expect(player1.do("amend", WREN, { project, crew: [{ uuid: STASH }] })).rejects.toThrow("cannot do the work");
  await expect(gm.do("handOver", WREN, { project, to: STASH })).rejects.toThrow("cannot do the work");
});

it("charges the days and fees of a failed share when divided work is cancelled", async () => {
  const { gm, player1 } = await campaign();
  await gm.do("grantTime", null, { days: 100, actors: [WREN, ISOLDE] });
  const id = await start(gm, WREN, "Ship Hull", { crew: [{ uuid: ISOLDE }], given: { help: "divide" } });
  await rule(gm, WREN, id, "failure");
  const before = wealthOf(gm, WREN);
  await player1.do("cancel", WREN, { project: id });
  expect([before - wealthOf(gm, WREN), projectOf(gm, WREN, id).minutes]).toEqual([50 * 500, 50 * 480]);
});
