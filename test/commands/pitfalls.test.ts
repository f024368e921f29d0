import { describe, expect, it } from "vitest";
import { lister } from "../../src/queries/catalogue";
import { idFor } from "../host";
import { tokenActor } from "../host/testing";
import { BRAM, ISOLDE, itemUuid, ODO, Rig, STASH, WREN } from "../rig";
import {
  actorAt,
  cardsOf,
  configure,
  countOf,
  d6,
  finish,
  itemsNamed,
  parts,
  projectOf,
  quantityOf,
  start,
  stockOf,
  wealthOf,
  work,
} from "../rig/steps";
import { freshTable } from "../rig/table";

// The ways in which crafting and loot modules are known to fail their users. A sheet with unknown markup is in the
// browser tests, and so is the offer to make a smaller batch.

const table = freshTable();
const INGOTS = [{ count: 3, any: [{ uuid: itemUuid("Copper Ingot"), name: "Copper Ingot" }] }];

describe("coins", () => {
  it("are not re-minted", async () => {
    const { gm, player1 } = table;
    await actorAt(gm, WREN).update({ "system.currency": { gp: 25, sp: 40, cp: 0 } });
    await player1.do("buy", WREN, { material: parts(), worth: 5 });
    expect(actorAt(gm, WREN)._source.system).toMatchObject({ currency: { pp: 0, gp: 20, ep: 0, sp: 40, cp: 0 } });
  });

  it("follow a world's odd ratios, in a purse that the module keeps", async () => {
    const gm = await new Rig({ system: "worldbuilding" }).join("gm");
    await configure(gm, "system", { coins: "gp = 10000, sp = 100, cp = 1", purse: null });
    await gm.do("fund", WREN, { worth: 1 });
    await gm.do("buy", WREN, { material: parts(), worth: 0.005 });
    const { system, world } = gm.liveEnv();
    const piles = system.purse(world.actor(WREN)!).map(({ coin, count }) => [coin, count]);
    expect(Object.fromEntries(piles)).toEqual({ gp: 0, sp: 99, cp: 50 });
  });

  it("that are items stay in their stack, and change comes as a new one", async () => {
    const gm = await new Rig({ system: "pf2e" }).join("gm");
    const [gold] = itemsNamed(gm, ODO, "Gold");
    await gold.update({ "system.quantity": 30 });
    await gm.do("buy", ODO, { material: parts(), worth: 4 });
    expect(itemsNamed(gm, ODO, "Gold").map((stack) => [stack.id, quantityOf(stack)])).toEqual([[gold.id, 26]]);
    await gm.do("buy", ODO, { material: parts(), worth: 0.25 });
    expect(wealthOf(gm, ODO)).toBe(2575);
  });

  it("and materials in a bag count and are taken from there, and the bag stays", async () => {
    const { gm, player1 } = table;
    await actorAt(gm, BRAM).update({ "system.currency": { gp: 0, sp: 0 } });
    const [bag] = await actorAt(gm, BRAM).createEmbeddedDocuments("Item", [
      { name: "Bag", type: "container", system: { currency: { gp: 10 } } },
    ]);
    await gm.do("give", BRAM, { material: parts(), worth: 5 });
    await itemsNamed(gm, BRAM, "Parts")[0].update({ "system.container": bag.id });
    await start(player1, BRAM, "Ferry Sword");
    expect([itemsNamed(gm, BRAM, "Bag")[0]._source.system, stockOf(gm, BRAM), wealthOf(gm, BRAM)]).toMatchObject([
      { currency: { gp: 7 } },
      0,
      750,
    ]);
  });
});

describe("a start that is short", () => {
  it("of an ingredient or a tool is refused by name, and touches nothing", async () => {
    const { rig, gm, player1 } = table;
    await gm.do("saveBlueprint", null, {
      key: itemUuid("Marsh Bow"),
      blueprint: { name: "", ingredients: INGOTS, tools: [{ count: 1, any: [{ tag: "hammer" }] }] },
    });
    for (const [quantity, message] of [
      [2, /Copper Ingot \(needs 3, has 2\).*hammer/],
      [3, /^Missing tool: anything tagged hammer/],
    ] as const) {
      await itemsNamed(gm, STASH, "Copper Ingot")[0].update({ "system.quantity": quantity });
      const before = rig.server.dump();
      await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow(message);
      expect(rig.server.dump()).toEqual(before);
    }
  });

  it("for part of a batch is refused whole", async () => {
    const { gm, player1 } = table;
    await gm.do("give", WREN, { material: parts(), worth: 100 });
    await expect(start(player1, WREN, "Ember Tonic", { given: { quantity: 5 }, buyMissing: false })).rejects.toThrow(
      "25 gp is missing",
    );
    expect(stockOf(gm, WREN)).toBe(100);
  });

  it("because another took the stash first is told so, and the first goes by their own skill", async () => {
    const { rig, gm, player1, player2 } = table;
    await gm.do("give", STASH, { material: parts(), worth: 25 });
    const orders = [
      player2.api.craft(ISOLDE, itemUuid("Ember Tonic")),
      player1.api.craft(WREN, itemUuid("Ember Tonic")),
    ];
    expect(await rig.clock.settle(Promise.allSettled(orders))).toMatchObject([
      { value: { job: { skills: [{ name: "Herbalism Kit", target: 14 }] } } },
      { reason: { message: expect.stringContaining("25 gp is missing") } },
    ]);
  });
});

it("with two GMs online there is one charge, one product and one card", async () => {
  const { rig, gm, player1 } = table;
  const others = await rig.seats("gm2", "gm");
  const before = wealthOf(gm, WREN);
  const id = await start(player1, WREN, "Ferry Sword");
  for (const tab of [gm, ...others]) tab.scriptDice(...d6(3, 3, 3));
  await work(player1, WREN, id);
  await rig.clock.pass(30_000);
  expect([before - wealthOf(gm, WREN), countOf(gm, WREN, "Ferry Sword"), cardsOf(gm).length]).toEqual([750, 1, 2]);
});

it("with no GM a player buys, crafts and repairs alone, and nothing else changes", async () => {
  const { rig, gm, player1 } = table;
  await gm.do("editCondition", WREN, { item: idFor("Clockwork Pistol"), values: { current: "poor" } });
  await gm.do("give", STASH, { material: parts(), worth: 100 });
  gm.disconnect();
  await rig.clock.pass(100);
  player1.globals.CONFIG.Dice.randomUniform = () => 0.6;
  await player1.do("buy", WREN, { material: parts(), worth: 5 });
  await work(player1, WREN, await start(player1, WREN, "Ferry Sword", { fromStash: false, crew: [{ uuid: BRAM }] }));
  await work(
    player1,
    WREN,
    await start(player1, WREN, null, { item: itemUuid("Clockwork Pistol", WREN), task: "repair", fromStash: false }),
  );
  expect([
    countOf(player1, WREN, "Ferry Sword"),
    player1.api.condition(itemUuid("Clockwork Pistol", WREN)).current,
  ]).toEqual([1, "normal"]);
  expect(projectOf(player1, WREN, await start(player1, WREN, "Copper Ingot")).status).toBe("awaiting-approval");

  const before = rig.server.dump();
  await expect(player1.do("buy", WREN, { material: parts(), worth: 1, toStash: true })).rejects.toThrow("needs a GM");
  expect(rig.server.dump()).toEqual(before);
});

it.each([0.01, 0.6])(
  "with no GM a check that could reach another actor is refused whatever the dice (%d)",
  async (uniform) => {
    const { rig, gm, player1 } = table;
    await gm.do("editCondition", BRAM, { item: idFor("Riveted Mail"), values: { current: "poor" } });
    const repair = { item: itemUuid("Riveted Mail", BRAM), task: "repair" as const };
    const ids = [
      await start(player1, WREN, "Clockwork Pistol", { toStash: true }),
      await start(player1, WREN, null, repair),
    ];
    gm.disconnect();
    await rig.clock.pass(100);
    player1.globals.CONFIG.Dice.randomUniform = () => uniform;
    for (const id of ids) await expect(work(player1, WREN, id)).rejects.toThrow("needs a GM");
  },
);

it("with no GM a failed check stands even though its days would tire a helper", async () => {
  const { rig, gm, player1 } = table;
  const id = await start(player1, WREN, "Pulse Carbine", { crew: [{ uuid: BRAM }], given: { hireWorkshop: false } });
  gm.disconnect();
  await rig.clock.pass(100);
  player1.globals.CONFIG.Dice.randomUniform = () => 0.99;
  await work(player1, WREN, id, { checks: 100 });
  expect(projectOf(player1, WREN, id)).toMatchObject({ checks: 2, asks: [{ kind: "labour" }] });
});

it.each([
  ["100", 92.5],
  [8.5, 1],
])("a stack whose quantity is %j is spent by its worth", async (quantity, left) => {
  const gm = await new Rig({ system: "worldbuilding" }).join("gm");
  await gm.do("give", WREN, { material: parts(), worth: 1 });
  await itemsNamed(gm, WREN, "Parts")[0].update({ "system.quantity": quantity });
  await start(gm, WREN, "Ferry Sword", { buyMissing: false });
  expect(stockOf(gm, WREN)).toBe(left);
});

it("a stack is not spent beyond the part of a unit that it holds", async () => {
  const gm = await new Rig({ system: "worldbuilding" }).join("gm");
  await gm.do("give", WREN, { material: { ruleset: "futurepath", kind: "mechanical", grade: 1 }, worth: 150 });
  await itemsNamed(gm, WREN, "Mechanical")[0].update({ "system.quantity": 1.5 });
  await start(gm, WREN, "Pulse Carbine", { given: { price: 600 } });
  expect(stockOf(gm, WREN)).toBe(25);
});

it("an unlinked token's work leaves its twin and its base actor alone, and does not take theirs", async () => {
  const { rig, gm } = table;
  const [a, b, base] = [
    tokenActor(gm, "Rust Raider A").uuid,
    tokenActor(gm, "Rust Raider B").uuid,
    `Actor.${idFor("Rust Raider")}`,
  ];
  await start(gm, base, "Balanced Dagger");
  const before = rig.server.dump().actors;
  await finish(gm, a, await start(gm, a, "Balanced Dagger"));
  await gm.do("editCondition", a, { item: idFor("Ferry Sword"), values: { current: "poor" } });
  await finish(gm, a, await start(gm, a, null, { item: itemUuid("Ferry Sword", a), task: "repair", overrule: true }));
  expect([countOf(gm, a, "Balanced Dagger"), countOf(gm, b, "Balanced Dagger"), gm.api.projects(b)]).toEqual([
    1,
    0,
    [],
  ]);
  expect([rig.server.dump().actors, wealthOf(gm, b)]).toEqual([before, wealthOf(gm, base)]);
});

it("a hidden blueprint is never listed and cannot be started until it is learned", async () => {
  const { gm, player1 } = table;
  const save = (learnedBy: string[]) =>
    gm.do("saveBlueprint", null, { key: itemUuid("Ferry Sword"), blueprint: { name: "", hidden: true }, learnedBy });
  const listed = () =>
    lister(
      player1.liveEnv(),
      player1.me(),
      BRAM,
      player1.liveEnv().world.worldItems(),
    )(Infinity).entries.some(({ folded }) => folded === "ferry sword");
  await save([]);
  expect(listed()).toBe(false);
  expect(() => player1.api.jobFor(BRAM, itemUuid("Ferry Sword"))).toThrow("does not know how");
  for (const item of [itemUuid("Ferry Sword"), itemUuid("Ferry Sword", BRAM)]) {
    await expect(player1.do("start", BRAM, { item, buyMissing: true })).rejects.toThrow("does not know how");
    await expect(player1.do("addToShoppingList", BRAM, { item })).rejects.toThrow("does not know how");
  }
  await save([BRAM]);
  expect(listed()).toBe(true);
});

it("a roll that has been seen stands, with its cost, through a reload and a cancel", async () => {
  const { rig, gm, player1 } = table;
  const id = await start(player1, WREN, "Pulse Carbine", { given: { hireWorkshop: false } });
  gm.scriptDice([1, 20]);
  await work(player1, WREN, id);
  player1.disconnect();
  const again = await rig.join("player1");
  expect(projectOf(again, WREN, id).asks).toMatchObject([{ kind: "labour" }]);
  await again.do("cancel", WREN, { project: id });
  expect(stockOf(gm, WREN)).toBe(0);
});

it("an item that the GM lowered by hand can be repaired", async () => {
  const { gm, player1 } = table;
  await gm.do("editCondition", BRAM, { item: idFor("Ferry Sword"), values: { current: "poor" } });
  expect(player1.api.condition(itemUuid("Ferry Sword", BRAM)).needsRepair).toBe(true);
  expect(
    projectOf(gm, BRAM, await start(player1, BRAM, null, { item: itemUuid("Ferry Sword", BRAM), task: "repair" }))
      .status,
  ).toBe("active");
});

it("nothing is delivered twice when the clock is rewound", async () => {
  const { rig, gm } = table;
  await gm.do("grantTime", null, { days: 5, actors: [WREN] });
  await gm.do("enqueue", WREN, { projects: [await start(gm, WREN, "Ferry Sword")] });
  gm.scriptDice(...d6(3, 3, 3));
  await gm.do("runParty", null, { clock: true });
  for (const days of [-5, 5]) await gm.globals.game.time.advance(days * 86_400);
  await rig.clock.pass(30_000);
  expect(countOf(gm, WREN, "Ferry Sword")).toBe(1);
});
