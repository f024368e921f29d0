import { describe, expect, it } from "vitest";
import { HISTORY_KEPT, historyOf } from "../../src/ledger/steps";
import fixture from "../fixtures/world-v1.json";
import type { World } from "../host";
import { BRAM, ID, Rig, STASH, WREN } from "../rig";
import { actorAt, countOf, parts, stockOf, undo } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();
const BUY = { material: parts(), worth: 1 };

const slotsOf = (seat, actor) => actorAt(seat, actor).flags[ID].history;

describe("the history", () => {
  it.each([20, 29, 30, 31, 40, 61])("takes back exactly the last 20 of %i steps", async (count) => {
    const { gm } = table;
    for (let step = 0; step < count; step++) await gm.do("buy", WREN, BUY);
    for (let step = 0; step < HISTORY_KEPT; step++) await undo(gm, WREN);
    expect(stockOf(gm, WREN)).toBe(count - HISTORY_KEPT);
    await expect(undo(gm, WREN)).rejects.toThrow("nothing to undo");
  });

  it("of the world takes back steps that reach the stash, once its ring has come round", async () => {
    const { gm } = table;
    for (let step = 0; step < 55; step++) await gm.do("buy", WREN, { ...BUY, toStash: true });
    for (let step = 0; step < HISTORY_KEPT; step++) await undo(gm, WREN);
    expect(countOf(gm, STASH, "Parts")).toBe(35);
  });

  it("does not take a step back twice when its owner has hidden that it was undone", async () => {
    const { gm, player1 } = table;
    await gm.do("buy", BRAM, { ...BUY, worth: 5, toStash: true });
    await gm.do("buy", WREN, { ...BUY, toStash: true });
    const before = { mine: { ...slotsOf(player1, WREN) }, stash: { ...slotsOf(player1, STASH) } };
    await undo(gm, WREN);
    await actorAt(player1, WREN).update({ [`flags.${ID}.history`]: before.mine });
    await actorAt(player1, STASH).update({ [`flags.${ID}.history`]: before.stash });
    await expect(undo(gm, WREN)).rejects.toMatchObject({ reasons: [{ key: "ledger.tooOld" }] });
    expect(countOf(gm, STASH, "Parts")).toBe(5);
  });

  it("goes on after a step that is damaged", async () => {
    const { gm } = table;
    for (let step = 0; step < 3; step++) await gm.do("buy", WREN, BUY);
    const damaged = JSON.stringify({ ...JSON.parse(slotsOf(gm, WREN)[2]), packed: "?" });
    await actorAt(gm, WREN).update({ [`flags.${ID}.history.2`]: damaged });
    await gm.do("buy", WREN, BUY);
    await undo(gm, WREN);
    expect([stockOf(gm, WREN), historyOf(gm.reader, WREN).length]).toEqual([3, 3]);
  });

  it("lists the steps of format 1 under the new ones, and drops them when they are too old", async () => {
    const gm = await new Rig({ world: structuredClone(fixture) as World }).join("gm");
    const old = historyOf(gm.reader, WREN).map(({ id }) => id);
    await gm.do("buy", WREN, BUY);
    const [, ...rest] = historyOf(gm.reader, WREN).map(({ id }) => id);
    expect(rest).toEqual(old.slice(0, HISTORY_KEPT - 1));
    for (let step = 1; step < HISTORY_KEPT; step++) await gm.do("buy", WREN, BUY);
    expect(Object.keys(slotsOf(gm, WREN)).filter((key) => old.includes(key))).toEqual([]);
    expect(historyOf(gm.reader, WREN)).toHaveLength(HISTORY_KEPT);
  });
});

describe("steps in one tab", () => {
  it("on different actors do not wait for each other", async () => {
    const { rig, gm } = table;
    const written = [];
    gm.link.onWrite = (write) => written.push(JSON.stringify(write).includes("WrenTallow") ? "Wren" : "Bram");
    await rig.clock.settle(Promise.all([WREN, BRAM].map((actor) => gm.parts.send("buy", actor, BUY))));
    expect(written.indexOf("Bram")).toBeLessThan(written.lastIndexOf("Wren"));
  });

  it("on one actor keep their order, even when the first must wait for the stash", async () => {
    const { rig, gm } = table;
    const orders = [
      gm.parts.send("buy", BRAM, { ...BUY, toStash: true }, "first"),
      gm.parts.send("buy", WREN, { ...BUY, toStash: true }, "second"),
      gm.parts.send("buy", WREN, BUY, "third"),
    ];
    await rig.clock.settle(Promise.all(orders));
    expect(historyOf(gm.reader, WREN).map(({ id }) => id)).toEqual(["third", "second"]);
    expect(countOf(gm, STASH, "Parts")).toBe(2);
  });
});
