import { describe, expect, it } from "vitest";
import { idFor, type Data } from "../../host";
import { tokenActor, tokenOf, worldItem } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, ODO, RAIDER, WREN, type Player, type Rig, type RigOptions } from "../../rig";
import { campaign, drop, entry, inSeat, saveBlueprint, setQuality } from "../../rig/campaign";
import { screenOf, setRollMode } from "../../rig/screen";
import { actorAt, asSeen, configure, countOf, d6, finish, projectOf, start, undo, work } from "../../rig/steps";

const FAIL = d6(6, 6, 6);

async function seatAt(rig: Rig, player: Player) {
  const screen = await screenOf(rig, player);
  const workshop = (actor: string, ...buttons: string[]) =>
    screen.look((all) => all.openWorkshop(actor), "Projects", ...buttons);
  return { ...screen, workshop };
}

async function game(options?: RigOptions) {
  const table = await campaign(options);
  const { rig, gm, player1, player2 } = table;
  return { ...table, ofGM: await seatAt(rig, gm), of1: await seatAt(rig, player1), of2: await seatAt(rig, player2) };
}

const check = (by: Player, actor: string, item: string) =>
  by.do("wear", actor, { item, event: { kind: "check" }, byHand: true });

describe("an actor that players cannot observe", () => {
  it.each([0, 2])("fails a check as a hidden token, with permission %i, before the GM alone", async (level) => {
    const { gm, ofGM, of1 } = await game();
    await actorAt(gm, RAIDER).update({ "ownership.default": level });
    await tokenOf(gm, "Rust Raider A").update({ hidden: true });
    gm.scriptDice(...FAIL);
    await check(gm, tokenActor(gm, "Rust Raider A").uuid, idFor("Riveted Mail"));
    expect([await of1.chat(), await ofGM.chat()]).toEqual(["", expect.stringContaining("Trouble with Riveted Mail")]);
  });

  it("is not given away by a linked token that is hidden", async () => {
    const { gm, of1 } = await game();
    await tokenOf(gm, "Odo Flint").update({ hidden: true });
    await check(gm, ODO, idFor("Balanced Dagger"));
    expect(await of1.chat()).toBe("");
  });

  it.each([
    [{ displayName: 30 }, /^You do not own Rust Raider A\.$/],
    [{ displayName: 40 }, /^That character does not exist/],
    [{ displayName: 50, hidden: true }, /^That character does not exist/],
  ])("is named in a refusal only as its token shows it: %o", async (token, refusal) => {
    const { gm, player1 } = await game();
    await tokenOf(gm, "Rust Raider A").update(token);
    const { uuid } = tokenActor(gm, "Rust Raider A");
    await expect(player1.do("setFatigue", uuid, { level: null })).rejects.toThrow(refusal);
    expect(() => player1.api.materials(uuid)).toThrow(refusal);
  });

  it("is answered for by no question of the API", async () => {
    const { gm, player1 } = await game();
    const { api } = player1;
    const sword = itemUuid("Ferry Sword");
    await worldItem(gm, "Marsh Bow").update({ "ownership.default": 0 });
    expect(() => api.projects(RAIDER)).toThrow("does not exist");
    expect(() => api.jobFor(RAIDER, sword)).toThrow("does not exist");
    expect(() => api.jobFor(WREN, sword, { with: [RAIDER] })).toThrow("does not exist");
    expect(() => api.condition(itemUuid("Ferry Sword", RAIDER))).toThrow("not one that you can see");
    expect(() => api.jobFor(WREN, itemUuid("Marsh Bow"))).toThrow("not one that you can see");
    expect([gm.api.projects(RAIDER), api.projects(ISOLDE)]).toEqual([[], []]);
  });

  it("has its work told, but not its purse, when it is a party member", async () => {
    const { gm, player1, player2, of1, of2 } = await game();
    await actorAt(gm, ISOLDE).update({ "ownership.default": 0 });
    const project = await start(player2, ISOLDE, "Clockwork Pistol", { crew: [{ uuid: WREN }] });
    await actorAt(gm, ISOLDE).update({ "system.currency": { gp: 7, sp: 0, cp: 0 } });
    await player1.do("consent", ISOLDE, { project, member: WREN, agree: true });
    expect(await of1.chat()).toMatch(/Proposed Clockwork Pistol.*does not have everything/s);
    expect(await of1.chat()).not.toContain("7 gp");
    expect(await of2.chat()).toContain("the purse holds 7 gp");
  });

  it("is known to the players whose character works with it", async () => {
    const { gm, of1, of2 } = await game();
    await start(gm, WREN, "Ferry Sword", { crew: [{ uuid: RAIDER }] });
    expect([await of1.workshop(WREN), await of2.chat()]).toEqual([expect.stringContaining("Rust Raider"), ""]);
  });
});

describe("a blind roll", () => {
  it("is not told by checkReliability or the player's History", async () => {
    const { rig, gm, player1, ofGM, of1 } = await game();
    await setRollMode(player1, "blind");
    gm.scriptDice(...FAIL);
    const answer = await rig.clock.settle(player1.api.checkReliability(itemUuid("Clockwork Pistol", WREN)));
    expect(answer).toEqual({ passed: null });
    expect(await of1.workshop(WREN, "History")).toContain("A private roll");
    expect(await ofGM.workshop(WREN, "History")).toContain("Trouble with Clockwork Pistol");
  });

  /** All that the player has of five checks that wait, and the days left once they are approved. */
  async function fiveChecks(faces: number[]) {
    const { gm, player1, of1 } = await game();
    await gm.do("grantTime", null, { days: 100, actors: [WREN] });
    const id = await start(gm, WREN, "Robotic Arm", { given: { modifier: 0, wr: 2 } });
    await setRollMode(player1, "blind");
    gm.scriptDice(...d6(...faces));
    await work(player1, WREN, id, { checks: 5 });
    const seen = [await of1.workshop(WREN, "History"), await of1.chat(), player1.api.projects(WREN)];
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    const [left] = /\d+ days free/.exec(await of1.workshop(WREN)) ?? [];
    return { seen: JSON.stringify(seen).replace(/\b[A-Za-z0-9]{16}\b/g, "id"), left };
  }

  it("looks the same before approval however it went, and then takes the time that it took", async () => {
    const [quick, slow] = [await fiveChecks([6, 6, 6]), await fiveChecks(Array<number>(15).fill(3))];
    expect(quick.seen).toEqual(slow.seen);
    expect([quick.left, slow.left]).toEqual(["95 days free", "75 days free"]);
  });

  it("that failed shows neither in the odds nor in what cancelling would cost", async () => {
    const { gm, player1, ofGM, of1 } = await game();
    const id = await start(player1, WREN, "Pulse Carbine");
    await setRollMode(player1, "blind");
    gm.scriptDice([2, 20]);
    await work(player1, WREN, id);
    const tells = /chance|The failed check still stands/g;
    expect((await of1.workshop(WREN, "Cancel project")).match(tells)).toBeNull();
    expect(new Set((await ofGM.workshop(WREN, "Cancel project")).match(tells)).size).toBe(2);
  });

  it("stays on the GM's card and in their History, with their reason for changing it", async () => {
    const { gm, player1, ofGM, of1 } = await game();
    const id = await start(gm, WREN, "Robotic Arm", { given: { modifier: 0 } });
    await setRollMode(player1, "blind");
    gm.scriptDice(...d6(4, 4, 4));
    await work(player1, WREN, id);
    const from = gm.globals.game.messages.size;
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, id), outcomes: ["failure"], reason: "Sabotage" });
    const ruling = /changed Standard success.*to Standard failure.*Reason: Sabotage/s;
    expect(await ofGM.chat(from)).toMatch(ruling);
    expect(await ofGM.workshop(WREN, "History")).toMatch(ruling);
    await undo(gm, WREN);
    expect([await of1.chat(), await of1.workshop(WREN, "History")].join()).not.toMatch(/Standard|Sabotage/);
  });
});

describe.each(["dnd5e", "pf2e"] as const)("an unidentified ring in %s", (system) => {
  async function withRing() {
    const table = await game({ system });
    const ring = await drop(table.gm, inSeat(table.gm, { uuid: itemUuid("Ring of Embers") }), WREN);
    await setQuality(table.gm, ring, { current: "poor" });
    return { ...table, ring };
  }

  it("is repaired without its cost, time or name, and its owner can do the work", async () => {
    const { gm, player1, ring, ofGM, of1 } = await withRing();
    const id = await start(gm, WREN, null, { item: ring.uuid, task: "repair", overrule: true });
    gm.scriptDice(...d6(3, 3, 3, 3, 3));
    await work(player1, WREN, id);
    const project = projectOf(player1, WREN, id);
    expect(project).toMatchObject({ name: "Sooty Ring (repair)", checks: 1, minutes: 0 });
    const seen = [await of1.chat(), await of1.workshop(WREN, "Cancel project", "Gear", "History"), project];
    expect(JSON.stringify([seen, ring.name, ring._source.effects])).not.toMatch(/Embers|\b4,?000?\b|hours|working day/);
    expect(await ofGM.chat()).toContain("400 gp");
  });

  it("is salvaged for an undisclosed amount", async () => {
    const { gm, ring, ofGM, of1 } = await withRing();
    await gm.do("salvage", WREN, { item: ring.id, count: 1 });
    expect(await of1.chat()).toMatch(/Salvaged materials: an undisclosed amount.*From Sooty Ring/s);
    expect(await of1.workshop(WREN, "History")).toMatch(
      /gives Sooty Ring.\W+p\W+p\W+Wren Tallow gets an undisclosed amount/,
    );
    expect(await ofGM.chat()).toMatch(/Salvaged materials: [\d,]+ gp.*From Sooty Ring/s);
    expect(await ofGM.workshop(WREN, "History")).toMatch(/Wren Tallow gets [\d,]+ gp of Parts/);
  });
});

describe("a hidden blueprint", () => {
  const moonKey = (gm: Player, system: Data = {}) =>
    entry(gm, {
      name: "Moon Key",
      type: "loot",
      ownership: { default: 0 },
      system: { price: { value: 2 }, ...system },
    });

  it.each([
    [[], 0],
    [[WREN], 1],
  ])("in a pack, learned by %j, is made %i times", async (learnedBy, count) => {
    const { gm, player1 } = await game();
    await saveBlueprint(gm, await moonKey(gm, { container: idFor("Delver's Pack") }), { hidden: true }, { learnedBy });
    await finish(gm, WREN, await start(player1, WREN, "Delver's Pack"));
    expect([countOf(gm, WREN, "Moon Key"), countOf(gm, WREN, "Tarred Rope")]).toEqual([count, 1]);
  });

  it("is not named as another's ingredient", async () => {
    const { gm, player1 } = await game();
    const key = await moonKey(gm);
    await saveBlueprint(gm, key, { hidden: true });
    const ingredients = [{ count: 1, any: [{ uuid: key.uuid, name: key.name }] }];
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), { ingredients });
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow("something unknown");
    await expect(start(gm, WREN, "Marsh Bow")).rejects.toThrow("Moon Key");
  });

  it("is worked on before those who have learned it, and its helpers see only that there is work", async () => {
    const { gm, player1, player2, of1, of2 } = await game();
    const key = await moonKey(gm);
    await saveBlueprint(gm, key, { hidden: true }, { learnedBy: [WREN] });
    await start(player1, WREN, null, { item: key.uuid });
    expect([await of1.chat(), await of2.chat()]).toEqual([expect.stringContaining("Started Moon Key"), ""]);
    expect(player2.api.projects(WREN)).toEqual([]);
    await start(player1, WREN, null, { item: key.uuid, crew: [{ uuid: ISOLDE }] });
    expect(await of2.chat()).toMatch(/Proposed Secret project.*Agree/s);
    expect(await of2.chat()).not.toContain("Moon Key");
  });
});

describe("the GM", () => {
  it("is told of a parry in Self Roll mode, and other players are not", async () => {
    const { gm, player1, ofGM, of2 } = await game();
    await configure(gm, "rules:ashen-age", { parry: true });
    await setRollMode(player1, "self");
    await player1.do("wearAction", BRAM, { item: idFor("Ferry Sword"), action: "parry" });
    expect([await ofGM.chat(), await of2.chat()]).toEqual([expect.stringContaining("Ferry Sword"), ""]);
  });

  it("alone can read a note that a player's client posted while they were away", async () => {
    const { rig, gm, player1, of1 } = await game();
    const id = await start(gm, WREN, "Ferry Sword", { given: { dangerous: true } });
    gm.disconnect();
    await rig.clock.pass(100);
    player1.scriptDice(...FAIL);
    await work(player1, WREN, id);
    const back = await seatAt(rig, await rig.join("gm"));
    expect(await back.chat()).toContain("For the GM");
    expect(await of1.chat()).toContain("A private note");
    expect(await of1.chat()).not.toMatch(/For the GM|complication/i);
  });
});
