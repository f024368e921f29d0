import { describe, expect, it } from "vitest";
import { idFor, type HostActor, type HostItem } from "../../host";
import { tokenActor } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, Rig, WREN, type Player } from "../../rig";
import {
  actorAt,
  cardsOf,
  configure,
  d6,
  finish,
  itemsNamed,
  owedBy,
  projectOf,
  quantityOf,
  rule,
  start,
  stockOf,
} from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();
const PISTOL = idFor("Clockwork Pistol");

const item = (seat: Player, actor: string, name: string): HostItem => itemsNamed(seat, actor, name)[0];
const edit = (actor: string, name: string, values: object) =>
  table.gm.do("editCondition", actor, { item: idFor(name), values: values as never });
const prompts = () => cardsOf(table.gm).filter((card) => /^Reliability check|Struck something hard/.test(card));
const quiet = () => table.rig.clock.pass(1000);

async function alwaysFails(): Promise<void> {
  await configure(table.gm, "world", { reliability: "auto" });
  table.gm.globals.CONFIG.Dice.randomUniform = () => 0.01;
}

async function shoot(name = "Clockwork Pistol", options = {}): Promise<void> {
  await table.player1.actions.attack(item(table.player1, WREN, name), { targets: [], ...options });
  await quiet();
}

async function hit(targets: HostActor[], amount: number, type = "slashing"): Promise<void> {
  await table.gm.actions.applyDamage(targets, { amount, type });
  await quiet();
}

describe("a trigger", () => {
  it("gives one prompt however many are connected, to the owner or else the GM", async () => {
    const { rig, gm, player1 } = table;
    await rig.seats("gm", "gm2", "player1");
    await shoot();
    expect(prompts()).toHaveLength(1);
    expect(gm.globals.game.messages.contents.at(-1)!.whisper).toEqual([idFor("player1")]);
    table.player2.disconnect();
    await quiet();
    await gm.actions.attack(item(gm, ISOLDE, "Marsh Bow"), { targets: [] });
    await quiet();
    expect(player1.globals.game.messages.contents.at(-1)!.whisper).toContain(idFor("gm"));
  });

  it("on untracked gear writes nothing, while Poor or scored gear is checked", async () => {
    const { gm } = table;
    await configure(gm, "world", { allGear: false });
    const writes = gm.link.writes;
    await shoot();
    expect([gm.link.writes, prompts()]).toEqual([writes, []]);
    for (const values of [{ current: "poor" }, { current: "normal", score: 12 }]) {
      await edit(WREN, "Clockwork Pistol", values);
      await shoot();
      await gm.do("answerPrompt", WREN, { prompt: owedBy(gm, WREN)[0], ruling: "pass" });
    }
    expect(cardsOf(gm).filter((card) => card.startsWith("No trouble with Clockwork Pistol"))).toHaveLength(2);
  });

  it("leaves potions alone unless they have a score, and checks a tool on use", async () => {
    const { player1 } = table;
    await player1.actions.use(item(player1, WREN, "Ember Tonic"), { targets: [] });
    await player1.actions.use(item(player1, WREN, "Tinker's Roll"), { targets: [] });
    await quiet();
    expect(prompts()).toEqual([expect.stringContaining("Tinker")]);
  });

  it("makes no noise when an automatic check passes, and none at all when checks are off", async () => {
    const { rig, gm, player1 } = table;
    await configure(gm, "world", { reliability: "auto" });
    gm.scriptDice(...d6(1, 1, 1));
    await shoot();
    await configure(gm, "world", { reliability: "off" });
    gm.scriptDice(...d6(6, 6, 6));
    await shoot();
    expect(cardsOf(gm)).toEqual([]);
    expect(await rig.clock.settle(player1.api.checkReliability(itemUuid("Clockwork Pistol", WREN)))).toEqual({
      passed: false,
    });
  });

  it("tests armour by physical damage before resistance, on each token by itself", async () => {
    const { gm } = table;
    const [a, b] = [tokenActor(gm, "Rust Raider A"), tokenActor(gm, "Rust Raider B")];
    await alwaysFails();
    for (const [amount, type] of [
      [11, "slashing"],
      [30, "fire"],
      [30, "healing"],
      [30, "temphp"],
    ] as const)
      await hit([a, b], amount, type);
    expect(cardsOf(gm)).toEqual([]);
    await hit([a], 12, "piercing");
    const mail = (actor: HostActor) => gm.api.condition(actor.items.get(idFor("Riveted Mail"))!).current;
    expect([a, b, gm.globals.game.actors.getName("Rust Raider")!].map(mail)).toEqual(["poor", "normal", "normal"]);
  });

  it("checks a shield only when it has a PV", async () => {
    await hit([actorAt(table.gm, BRAM)], 10);
    await edit(BRAM, "Hatch Shield", { pv: 2 });
    await hit([actorAt(table.gm, BRAM)], 10);
    expect(prompts()).toEqual([expect.stringContaining("Hatch Shield")]);
  });

  it("hurts an unarmed attacker whose blow does nothing", async () => {
    const { gm, player1 } = table;
    gm.scriptDice(...d6(2, 3));
    await player1.do("wear", WREN, { item: null, event: { kind: "glanced" }, byHand: true });
    expect(actorAt(gm, WREN)._source.system).toMatchObject({ attributes: { hp: { value: 19 } } });
  });
});

describe("a failure", () => {
  it("jams a gun until it is cleared, and costs a level from the second in one combat", async () => {
    const { gm, player1 } = table;
    const state = () => gm.api.condition(item(gm, WREN, "Clockwork Pistol"));
    const misfire = async () => {
      await shoot();
      expect(state().jammed).toBe(true);
      await player1.do("wearAction", WREN, { item: PISTOL, action: "clearJam" });
      return state().current;
    };
    await alwaysFails();
    expect([await misfire(), await misfire()]).toEqual(["normal", "normal"]);
    await gm.globals.game.combats.contents[0].startCombat();
    expect([await misfire(), await misfire()]).toEqual(["normal", "poor"]);
    await shoot();
    const messages = gm.globals.game.messages.size;
    await shoot();
    expect([gm.globals.game.messages.size, player1.notifications.at(-1)]).toMatchObject([messages, { type: "warn" }]);
  });

  it("splits a thrown dagger from its stack without losing or doubling one", async () => {
    await alwaysFails();
    await shoot("Balanced Dagger", { thrown: true });
    const stacks = itemsNamed(table.gm, WREN, "Balanced Dagger").map((stack) => [stack.name, quantityOf(stack)]);
    expect(stacks).toEqual([
      ["Balanced Dagger", 2],
      ["Balanced Dagger (Poor)", 1],
    ]);
  });

  it("destroys Improvised armour, which is kept, marked and no longer protects", async () => {
    const { gm } = table;
    const armourClass = () => (actorAt(gm, BRAM).system as any).attributes.ac.value;
    await edit(BRAM, "Riveted Mail", { current: "improvised" });
    const before = armourClass();
    await alwaysFails();
    await hit([actorAt(gm, BRAM)], 12);
    expect([item(gm, BRAM, "Riveted Mail").name, before - armourClass()]).toEqual(["Riveted Mail (Destroyed)", 6]);
    await item(table.player1, BRAM, "Riveted Mail").update({ "system.equipped": true });
    expect([before - armourClass(), table.player1.notifications.at(-1)?.message]).toEqual([
      6,
      expect.stringContaining("is destroyed"),
    ]);
    await expect(
      start(table.player1, BRAM, null, { item: itemUuid("Riveted Mail", BRAM), task: "repair" }),
    ).rejects.toThrow("destroyed");
  });
});

describe("a repair", () => {
  const BOW = itemUuid("Marsh Bow", ISOLDE);
  const repair = (seat: Player, actor: string) => start(seat, actor, null, { item: BOW, task: "repair" });

  it.each([
    ["success", "normal", 0],
    ["critical-success", "normal", 2.5],
    ["critical-failure", "improvised", 2.5],
  ])("ends a %s at %s, with %d in parts kept", async (outcome, current, kept) => {
    const { gm, player2 } = table;
    await edit(ISOLDE, "Marsh Bow", { current: "poor" });
    await rule(gm, ISOLDE, await repair(player2, ISOLDE), outcome);
    expect([gm.api.condition(BOW).current, stockOf(gm, ISOLDE)]).toEqual([current, kept]);
  });

  it("of another's item waits for their consent, and only one is under way at a time", async () => {
    const { gm, player1, player2 } = table;
    await edit(ISOLDE, "Marsh Bow", { current: "poor" });
    const id = await repair(player1, WREN);
    expect(projectOf(gm, WREN, id).status).toBe("awaiting-approval");
    await player2.do("consent", WREN, { project: id, member: ISOLDE, agree: true });
    await expect(repair(player2, ISOLDE)).rejects.toThrow("already being worked on");
    await finish(gm, WREN, id);
    expect(item(gm, ISOLDE, "Marsh Bow").name).toBe("Marsh Bow");
  });

  it("restores one level from where the item is by then", async () => {
    const { gm, player2 } = table;
    await edit(ISOLDE, "Marsh Bow", { current: "poor" });
    const id = await repair(player2, ISOLDE);
    await edit(ISOLDE, "Marsh Bow", { current: "improvised" });
    await finish(gm, ISOLDE, id);
    expect(gm.api.condition(BOW).current).toBe("poor");
  });

  it("of an item that has gone says so, and gives its parts back on cancelling", async () => {
    const { gm, player2 } = table;
    await edit(ISOLDE, "Marsh Bow", { current: "poor" });
    const id = await repair(player2, ISOLDE);
    await item(gm, ISOLDE, "Marsh Bow").delete();
    await expect(finish(gm, ISOLDE, id)).rejects.toThrow("no longer there to work on");
    await player2.do("cancel", ISOLDE, { project: id });
    expect(stockOf(gm, ISOLDE)).toBe(2.5);
  });
});

describe("a desperate parry", () => {
  const parry = (name: string, offer?: string) =>
    table.player1.do("wearAction", BRAM, { item: idFor(name), action: "parry", offer });

  it("is off by default", async () => {
    await expect(parry("Riveted Mail")).rejects.toThrow("turned off");
  });

  it("spends a token and the item, and the pool refills when a combat starts", async () => {
    const { gm } = table;
    await configure(gm, "rules:ashen-age", { parry: true, poolSize: 1 });
    await gm.do("threaten", BRAM, { melee: false, shown: "openly" }, "arrow");
    await expect(parry("Ferry Sword", "arrow")).rejects.toThrow("held in melee");
    await parry("Riveted Mail");
    expect([cardsOf(gm).at(-1), gm.api.condition(itemUuid("Riveted Mail", BRAM)).destroyed]).toEqual([
      expect.stringContaining("PV 12"),
      true,
    ]);
    await expect(parry("Ferry Sword")).rejects.toThrow("no Defence Pool token");
    await gm.globals.game.combats.contents[0].startCombat();
    await quiet();
    await parry("Ferry Sword");
    expect(cardsOf(gm).at(-1)).toContain("PV 8");
  });
});

it("points a check out to the attacker's owner when someone else applied the blow that did nothing", async () => {
  const { gm, player1, player2 } = table;
  await actorAt(gm, ISOLDE).update({ "system.traits.di.value": ["slashing"] });
  const damage = await player1.actions.rollDamage(item(player1, BRAM, "Ferry Sword"), { targets: [] });
  const before = actorAt(gm, BRAM).toObject();
  await player2.actions.applyDamage([actorAt(player2, ISOLDE)], player2.globals.game.messages.get(damage!.id)!);
  await quiet();
  expect([cardsOf(gm), actorAt(gm, BRAM).toObject()]).toEqual([["A reliability check is due\n"], before]);
  expect(gm.globals.game.messages.contents.at(-1)!.whisper).toEqual([idFor("player1")]);
});

it("prompts once for a pf2e Strike, on gear below Normal quality only", async () => {
  const rig = new Rig({ system: "pf2e" });
  const [gm, player] = await rig.seats("gm", "player1", "player2");
  await configure(gm, "world", { allGear: false });
  for (const current of ["normal", "poor"]) {
    await gm.do("editCondition", WREN, { item: PISTOL, values: { current } });
    await player.actions.attack(item(player, WREN, "Clockwork Pistol"), { targets: [] });
    await rig.clock.pass(100);
  }
  expect(cardsOf(gm)).toEqual(["Reliability check: Clockwork Pistol (Poor)\n"]);
});
