import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../../src/commands";
import { idFor } from "../../host";
import { ID, ISOLDE, itemUuid, ODO, WREN, type Player } from "../../rig";
import {
  actorAt,
  asSeen,
  countOf,
  finish,
  lastStep,
  nextAsk,
  parts,
  projectOf,
  start,
  undo,
  work,
} from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();

let orders = 0;

/** Sends a message as a player's console could, past the checks in their own client. */
async function emit(player: Player, type: string, actor: string | null, input: unknown): Promise<void> {
  player.globals.game.socket.emit(`module.${ID}`, {
    order: { id: `forged${++orders}`, type, actor, mode: "public", input, sender: idFor("gm") },
  });
  await table.rig.clock.pass(50);
}

/** Rewrites one of a player's own projects. */
async function tamper(id: string, changes: object): Promise<void> {
  const stored = { ...JSON.parse(asSeen(table.player1, WREN, id).seen), ...changes };
  await actorAt(table.player1, WREN).update({ [`flags.${ID}.projects.${id}`]: JSON.stringify(stored) });
}

const others = () => {
  const { actors, items, settings } = table.rig.server.dump();
  return { actors: actors.filter(({ name }) => name !== "Wren Tallow"), items, settings };
};

describe("a player's message", () => {
  it("cannot approve, undo, grant or configure, by socket or API", async () => {
    const { rig, gm, player1 } = table;
    const id = await start(player1, WREN, "Copper Ingot");
    const before = rig.server.dump();
    await emit(player1, "approve", WREN, asSeen(gm, WREN, id));
    await emit(player1, "trust", WREN, { project: id, trusted: true });
    await emit(player1, "undo", WREN, lastStep(gm, WREN));
    await emit(player1, "give", WREN, { material: parts(), worth: 5 });
    await emit(player1, "configure", null, { world: { askTrade: false } });
    await emit(player1, "start", WREN, { item: itemUuid("Ship Hull"), overrule: true });
    await emit(player1, "settle", null, { site: WREN, transaction: "x", step: 0, yes: true });
    await expect(rig.clock.settle(player1.api.approve(WREN, id))).rejects.toThrow("Only a GM");
    expect(rig.server.dump()).toEqual(before);
  });

  it("cannot touch another's actor, whatever the command", async () => {
    const { rig, player1, player2 } = table;
    const project = await start(player2, ISOLDE, "Ferry Sword");
    const before = rig.server.dump();
    const input = {
      ...nextAsk(player2, ISOLDE, project),
      item: idFor("Marsh Bow"),
      count: 1,
      material: parts(),
      worth: 1,
      out: true,
      crew: [],
      member: WREN,
      agree: true,
      level: "fatigued",
      event: { kind: "check" },
      byHand: true,
      projects: [project],
    };
    for (const type of Object.keys(COMMANDS)) await emit(player1, type, ISOLDE, input);
    expect(rig.server.dump()).toEqual(before);
  });

  it("that is malformed does nothing", async () => {
    const { rig, player1 } = table;
    const before = others();
    const types = fc.constantFrom(...Object.keys(COMMANDS), "constructor", "__proto__", "settle");
    for (const [junk, type] of fc.sample(fc.tuple(fc.jsonValue(), types), { seed: 1, numRuns: 300 })) {
      player1.globals.game.socket.emit(`module.${ID}`, junk);
      await emit(player1, type, WREN, junk);
    }
    expect([others(), rig.errors]).toEqual([before, []]);
  });

  it("cannot answer in the executor's place", async () => {
    const { rig, gm, player1, player2 } = table;
    gm.link.delay = () => rig.clock.sleep(100);
    const bought = player2.parts.send("buy", ISOLDE, { material: parts(), worth: 1 }, "known");
    player1.globals.game.socket.emit(`module.${ID}`, {
      to: idFor("player2"),
      id: "known",
      actor: ISOLDE,
      answer: { reasons: [{ key: "workshop.gmOnly" }] },
    });
    await expect(rig.clock.settle(bought)).resolves.toBeNull();
  });
});

describe("a record that an owner forged on their own actor", () => {
  const theft = [
    { kind: "update", actor: ODO, item: null, name: "", edits: [{ path: "system.currency.gp", by: -100 }] },
    { kind: "delete", actor: ISOLDE, item: { _id: idFor("Marsh Bow"), name: "Bow", type: "weapon" }, watch: [] },
    { kind: "setting", name: "grants", entries: [{ key: "allowed x", from: null, to: true }] },
    { kind: "create", actor: null, items: [{ _id: idFor("Planted"), name: "Planted", type: "loot" }], watch: [] },
    { kind: "update", actor: WREN, item: null, name: "", edits: [{ path: "ownership.default", from: 2, to: 3 }] },
  ];

  it.each(theft)("as an unfinished $kind reaches no further than that actor", async (change) => {
    const { rig, player1 } = table;
    const before = others();
    const plan = {
      summary: { key: "plain" },
      changes: [change],
      notices: [],
      events: [],
      result: null,
      undoable: true,
    };
    await actorAt(player1, WREN).update({
      [`flags.${ID}.plans.forged`]: JSON.stringify({
        v: 1,
        id: "forged",
        home: ODO,
        sender: idFor("gm"),
        nonce: "n",
        plan,
      }),
    });
    await rig.clock.pass(45_000);
    expect([others(), actorAt(player1, WREN)._source.ownership]).toMatchObject([before, { default: 2 }]);
  });

  it.each(theft)("as a past $kind is undone on that actor alone, if at all", async (change) => {
    const { gm, player1 } = table;
    const before = others();
    const step = {
      v: 1,
      id: "forged",
      home: WREN,
      seq: 9,
      at: 0,
      sender: "",
      summary: { key: "plain" },
      changes: [change],
    };
    await actorAt(player1, WREN).update({ [`flags.${ID}.history.forged`]: JSON.stringify(step) });
    await undo(gm, WREN).catch(() => undefined);
    expect(others()).toEqual(before);
  });

  it("cannot enlist another's character or work on their item", async () => {
    const { gm, player1 } = table;
    await gm.do("editCondition", WREN, { item: idFor("Balanced Dagger"), values: { current: "poor" } });
    const [carbine, repair] = [
      await start(player1, WREN, "Pulse Carbine"),
      await start(player1, WREN, null, { item: itemUuid("Balanced Dagger", WREN), task: "repair" }),
    ];
    const before = others();
    await tamper(carbine, { crew: [{ uuid: ISOLDE, name: "", role: "crew" }] });
    await tamper(repair, { target: { ...JSON.parse(asSeen(gm, WREN, repair).seen).target, actor: ISOLDE } });
    await finish(gm, WREN, carbine);
    await expect(work(player1, WREN, repair)).rejects.toThrow("no longer there to work on");
    expect([others(), countOf(gm, WREN, "Pulse Carbine"), projectOf(gm, WREN, repair).status]).toEqual([
      before,
      1,
      "active",
    ]);
  });
});
