import { describe, expect, it } from "vitest";
import { SILENCE_MS } from "../../src/ledger/claims";
import { HISTORY_KEPT, historyOf } from "../../src/ledger/steps";
import { idFor } from "../host";
import { BRAM, ID, ISOLDE, Rig, STASH, WREN } from "../rig";
import { substanceOf } from "../rig/compare";
import { recover, unfinished } from "../rig/recovery";
import {
  actorAt,
  cardsOf,
  countOf,
  d6,
  finish,
  itemsNamed,
  nextAsk,
  parts,
  projectOf,
  start,
  stockOf,
  undo,
  wealthOf,
  work,
} from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();
const BUY = { material: parts(), worth: 10 };

describe("an order", () => {
  it("clicked twice, or from a stale card, is one check", async () => {
    const { rig, gm, player1 } = table;
    const id = await start(player1, WREN, "Clockwork Pistol");
    const ask = nextAsk(gm, WREN, id);
    gm.scriptDice(...d6(6, 6, 6));
    await rig.clock.settle(Promise.all([player1.parts.send("work", WREN, ask), player1.parts.send("work", WREN, ask)]));
    await expect(player1.do("work", WREN, ask)).rejects.toThrow("already been answered");
    expect(projectOf(gm, WREN, id).checks).toBe(1);
  });

  it("from each of two owners, with no GM, is carried out by one of them", async () => {
    const { rig, gm, player1, player2 } = table;
    await actorAt(gm, WREN).update({ [`ownership.${idFor("player2")}`]: 3 });
    const ask = nextAsk(gm, WREN, await start(gm, WREN, "Clockwork Pistol"));
    gm.disconnect();
    const tabs = [player1, player2, await rig.join("player1")];
    const results = await rig.clock.settle(Promise.allSettled(tabs.map(({ parts }) => parts.send("work", WREN, ask))));
    expect([
      results.filter(({ status }) => status === "fulfilled").length,
      player2.api.projects(WREN)[0].checks,
    ]).toEqual([1, 1]);
  });

  it("that gets no answer says so, and is safe to send again", async () => {
    const { rig, gm, player1 } = table;
    let thaw = (): void => undefined;
    const frozen = new Promise<void>((resolve) => (thaw = resolve));
    gm.link.delay = () => frozen;
    await expect(player1.do("buy", WREN, BUY)).rejects.toThrow("did not answer");
    thaw();
    await rig.clock.pass(1000);
    await player1.do("buy", WREN, BUY);
    expect(stockOf(gm, WREN)).toBe(10);
    await player1.do("buy", WREN, BUY);
    expect(stockOf(gm, WREN)).toBe(20);
  });

  it("is taken over from a connected user only after the stated silence", async () => {
    const { rig, gm, player1 } = table;
    const frozen = new Promise(() => undefined);
    const from = gm.link.writes;
    gm.link.delay = (direction) => (direction === "down" && gm.link.writes - from >= 3 ? frozen : undefined);
    const began = rig.clock.now;
    const bought = player1.parts.send("buy", WREN, BUY);
    await rig.clock.pass(10);
    const second = await rig.join("gm");
    await rig.clock.settle(bought);
    expect(rig.clock.now - began).toBeGreaterThanOrEqual(SILENCE_MS);
    expect([stockOf(second, WREN), unfinished(second)]).toEqual([10, []]);
  });
});

describe("recovery", () => {
  /** Three claims, the record and then the new stack: the coins are still to be paid. */
  const BEFORE_PAYING = { afterWrite: 5, toStash: true };

  async function interrupted({ afterWrite, toStash }) {
    const { rig, gm } = table;
    gm.link.cutAtWrite(afterWrite, "after");
    for (const player of [table.player1, table.player2]) player.disconnect();
    void gm.parts.send("buy", WREN, { ...BUY, toStash });
    await rig.clock.settle(gm.link.closed);
    return rig.visit("gm2");
  }

  it("works round coins that came in meanwhile", async () => {
    const visitor = await interrupted(BEFORE_PAYING);
    await actorAt(visitor, WREN).update({ "system.currency.gp": 700 });
    const gm = await table.rig.join("gm");
    await recover(table.rig, gm, () => false);
    expect([wealthOf(gm, WREN), countOf(gm, STASH, "Parts")]).toEqual([69_230, 10]);
  });

  it("puts everything back, and tells the GM, when the coins have gone", async () => {
    const visitor = await interrupted(BEFORE_PAYING);
    await actorAt(visitor, WREN).update({ "system.currency.gp": 3 });
    const gm = await table.rig.join("gm");
    await recover(table.rig, gm, () => false);
    expect([wealthOf(gm, WREN), countOf(gm, STASH, "Parts")]).toEqual([530, 0]);
    expect(cardsOf(gm)).toEqual([expect.stringMatching(/has 3 gp where 10 are needed.*restored/s)]);
  });

  it("waits out one silence for all of a dead tab's claims, however many actors it held", async () => {
    const { rig, gm } = table;
    const second = await rig.join("gm");
    await gm.do("grantTime", null, { days: 5, actors: [WREN, BRAM, ISOLDE] });
    for (const actor of [WREN, BRAM, ISOLDE])
      await gm.do("enqueue", actor, { projects: [await start(gm, actor, "Ferry Sword")] });
    // Four claims, the record, and the first change.
    gm.link.cutAtWrite(6, "after");
    void gm.parts.send("runParty", null, {});
    await rig.clock.settle(gm.link.closed);
    const [began, left] = [rig.clock.now, unfinished(second).length];
    await second.do("buy", WREN, BUY);
    expect([left, unfinished(second), rig.clock.now - began < 1.5 * SILENCE_MS]).toEqual([1, [], true]);
  });

  it("holds up only the actor whose step waits for the GM", async () => {
    await interrupted({ afterWrite: 2, toStash: false });
    const { rig } = table;
    const [gm, player1] = await rig.seats("gm", "player1");
    await rig.clock.until(() => unfinished(gm).some(({ cursor }) => cursor.question));
    await expect(player1.do("buy", WREN, BUY)).rejects.toThrow("is waiting for the GM");
    await player1.do("buy", BRAM, BUY);
    expect(await recover(rig, gm, () => false)).toBe(1);
    expect([stockOf(gm, WREN), stockOf(gm, BRAM)]).toEqual([10, 10]);
  });
});

describe("undo", () => {
  it("takes a whole project back, one step at a time", async () => {
    const { rig, gm, player1 } = table;
    const before = rig.server.dump();
    await player1.do("buy", WREN, { material: parts(), worth: 33.33 });
    await finish(gm, WREN, await start(player1, WREN, "Clockwork Pistol"));
    for (let steps = 0; steps < 5; steps++) await undo(gm, WREN);
    expect(substanceOf(rig.server.dump(), before)).toEqual(substanceOf(before, before));
    await expect(undo(gm, WREN)).rejects.toThrow("nothing to undo");
  });

  it.each([
    [
      "the item has been sold",
      () => itemsNamed(table.gm, WREN, "Reed Arrows")[0].delete(),
      /Reed Arrows is no longer there/,
    ],
    [
      "some have been used",
      () => itemsNamed(table.gm, WREN, "Reed Arrows")[0].update({ "system.quantity": 12 }),
      /quantity “12” where “20” was expected/,
    ],
  ])("says what differs, and changes nothing, when %s", async (_name, meddle, message) => {
    const { rig, gm } = table;
    await finish(gm, WREN, await start(gm, WREN, "Reed Arrows", { given: { quantity: 20 } }));
    await meddle();
    const before = rig.server.dump();
    await expect(undo(gm, WREN)).rejects.toThrow(message);
    expect(rig.server.dump()).toEqual(before);
  });

  it("says so when the coins have been spent, and leaves other changes to the purse alone", async () => {
    const { gm } = table;
    await gm.do("fund", WREN, { worth: 50 });
    await actorAt(gm, WREN).update({ "system.currency.gp": 20 });
    await expect(undo(gm, WREN)).rejects.toThrow("has 20 gp where 50 are needed");
    await actorAt(gm, WREN).update({ "system.currency.gp": 80 });
    await undo(gm, WREN);
    expect(wealthOf(gm, WREN)).toBe(3230);
  });

  it.each(["coins", "a dagger"])("leaves a crafted pack alone once %s is in it", async (what) => {
    const { gm } = table;
    await finish(gm, WREN, await start(gm, WREN, "Delver's Pack"));
    const [[pack], [dagger]] = [itemsNamed(gm, WREN, "Delver"), itemsNamed(gm, WREN, "Balanced")];
    await (what === "coins"
      ? pack.update({ "system.currency.gp": 400 })
      : dagger.update({ "system.container": pack.id }));
    await expect(undo(gm, WREN)).rejects.toThrow("have since been put in Delver's Pack");
  });

  it("does not revalue a remnant that has since become two", async () => {
    const { gm } = table;
    for (const worth of [0.3, 0.06]) await gm.do("buy", WREN, { material: parts(), worth });
    await itemsNamed(gm, WREN, "Parts")[0].update({ "system.quantity": 2 });
    await expect(undo(gm, WREN)).rejects.toThrow("quantity “2” where “1” was expected");
  });

  it("waits for a later step on another actor that the step touched", async () => {
    const { gm } = table;
    await gm.do("buy", WREN, { ...BUY, toStash: true });
    await start(gm, BRAM, "Ferry Sword");
    await expect(undo(gm, WREN)).rejects.toThrow("also changed The Lantern Company");
    await undo(gm, BRAM);
    await undo(gm, WREN);
    expect(gm.api.materials(STASH).map(({ kind }) => kind)).toEqual(["structural"]);
  });

  it("keeps a bounded history, so that flags stop growing", async () => {
    const { gm } = table;
    const sizes = [];
    for (let projects = 1; projects <= 90; projects++) {
      await finish(gm, WREN, await start(gm, WREN, "Balanced Dagger"));
      if (projects % 45 === 0) sizes.push(JSON.stringify(actorAt(gm, WREN).flags[ID]).length);
    }
    expect(historyOf(gm.reader, WREN)).toHaveLength(HISTORY_KEPT);
    expect(sizes[1] / sizes[0]).toBeLessThan(1.02);
  });
});

describe("a copy of an actor", () => {
  it("carries on its own project, without the original's helpers, and leaves the original alone", async () => {
    const { rig, gm, player1 } = table;
    const id = await start(gm, WREN, "Ferry Sword", { crew: [{ uuid: `Actor.${idFor("Isolde Marsh")}` }] });
    const copy = (await gm.globals.Actor.create({ ...actorAt(gm, WREN).toObject(), name: "Copy" }))!;
    const before = rig.server.dump().actors.filter(({ name }) => name !== "Copy");
    gm.scriptDice(...d6(3, 3, 3));
    await work(player1, copy.uuid, id);
    expect([countOf(gm, copy.uuid, "Ferry Sword"), projectOf(gm, copy.uuid, id).job.helpers]).toEqual([1, 0]);
    expect(rig.server.dump().actors.filter(({ name }) => name !== "Copy")).toEqual(before);
  });

  it("finishes its project in another world, which has neither the source item nor the stash", async () => {
    const { gm } = table;
    const id = await start(gm, WREN, "Ferry Sword", { toStash: true });
    const elsewhere = await new Rig({ world: { actors: [], items: [], scenes: [], combats: [], settings: {} } }).join(
      "gm",
    );
    const imported = (await elsewhere.globals.Actor.create(actorAt(gm, WREN).toObject()))!;
    await finish(elsewhere, imported.uuid, id);
    expect(countOf(elsewhere, imported.uuid, "Ferry Sword")).toBe(1);
    await undo(elsewhere, imported.uuid);
    await undo(elsewhere, imported.uuid);
    expect(wealthOf(elsewhere, imported.uuid)).toBe(50_230);
  });
});
