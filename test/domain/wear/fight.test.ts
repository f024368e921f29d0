import { describe, expect, it } from "vitest";
import { voidedAttacks } from "../../../src/domain/items/owed";
import { offerObstacle, openOffers } from "../../../src/domain/wear/offers";
import { historyOf } from "../../../src/ledger/steps";
import { idFor, type HostItem } from "../../host";
import { tokenActor } from "../../host/testing";
import { BRAM, ID, ISOLDE, itemUuid, ODO, WREN, type Player, type RigOptions } from "../../rig";
import { campaign, drop, needOf, saveBlueprint, setQuality } from "../../rig/campaign";
import { setRollMode } from "../../rig/screen";
import {
  actorAt,
  cardsOf,
  configure,
  d6,
  finish,
  itemsNamed,
  owedBy,
  quantityOf,
  start,
  stockOf,
  undo,
  work,
} from "../../rig/steps";

const [PISTOL, DAGGER] = ["Clockwork Pistol", "Balanced Dagger"];
const [PASSES, FAILS] = [d6(1, 1, 1), d6(6, 6, 6)];
const HITS: [number, number] = [20, 20];

async function fight(options?: RigOptions) {
  const seats = await campaign(options);
  const { rig, gm, player1 } = seats;
  await configure(gm, "world", { allGear: true });
  const held = (seat: Player, name: string, actor = WREN): HostItem => itemsNamed(seat, actor, name)[0];
  const wait = () => rig.clock.pass(1000);
  async function attack(name = PISTOL, how = {}, seat = player1, actor = WREN) {
    const message = await seat.actions.attack(held(seat, name, actor), { targets: [], ...how });
    await wait();
    return message;
  }
  const answer = (ruling: "pass" | "fail", actor = WREN) =>
    gm.do("answerPrompt", actor, { prompt: owedBy(gm, actor)[0], ruling });
  const voided = () => voidedAttacks({ source: held(gm, PISTOL)._source as never }).map(({ attack }) => attack);
  const ours = (seat = gm) => seat.globals.game.messages.filter(({ flags }) => ID in flags);
  return { ...seats, held, wait, attack, answer, voided, ours };
}

describe("an owed check", () => {
  it("stops the next shot until it is settled", async () => {
    const { gm, player1, attack, answer } = await fight();
    await attack();
    expect([await attack(), player1.notifications.at(-1)?.message]).toEqual([
      undefined,
      expect.stringContaining("needs a reliability check first"),
    ]);
    await answer("pass");
    expect([await attack(), owedBy(gm, WREN)]).toEqual([expect.anything(), [expect.any(String)]]);
  });

  it("comes before a use by hand, salvage, a repair and being an ingredient", async () => {
    const { gm, player1, held, attack, answer } = await fight();
    const [item, refusal] = [idFor(PISTOL), "needs a reliability check first"];
    await setQuality(gm, held(gm, PISTOL), { current: "poor" });
    await saveBlueprint(gm, { uuid: itemUuid("Marsh Bow"), name: "Marsh Bow" }, { ingredients: [needOf(PISTOL)] });
    const repair = () => start(player1, WREN, null, { item: itemUuid(PISTOL, WREN), task: "repair" });
    await attack();
    await expect(player1.do("wear", WREN, { item, event: { kind: "fired" }, byHand: true })).rejects.toThrow(refusal);
    await expect(player1.do("salvage", WREN, { item, count: 1 })).rejects.toThrow(refusal);
    await expect(start(player1, WREN, "Marsh Bow", { use: [itemUuid(PISTOL, WREN)] })).rejects.toThrow(refusal);
    await expect(repair()).rejects.toThrow(refusal);
    await answer("pass");
    const project = await repair();
    await attack();
    await expect(work(player1, WREN, project)).rejects.toThrow(refusal);
  });

  it("follows the item to another actor, and not to a crafted copy", async () => {
    const { gm, held, attack, answer } = await fight();
    await attack();
    await finish(gm, WREN, await start(gm, WREN, null, { item: itemUuid(PISTOL, WREN) }));
    const given = await drop(gm, held(gm, PISTOL), ODO);
    await held(gm, PISTOL).delete();
    expect([owedBy(gm, WREN).length, owedBy(gm, ODO).length, gm.parts.greeting()]).toEqual([0, 1, "openBoard"]);
    await answer("fail", ODO);
    expect([gm.api.condition(given).jammed, owedBy(gm, ODO)]).toEqual([true, []]);
  });

  it.each(["dnd5e", "pf2e"] as const)("leaves the item as it was when it passes, in %s", async (system) => {
    const { gm, held, attack, answer } = await fight({ system });
    const before = structuredClone(held(gm, PISTOL)._source.system);
    await attack();
    expect(held(gm, PISTOL).flags).toMatchObject({ "item-piles": { item: { canStack: "no" } } });
    await answer("pass");
    expect(held(gm, PISTOL)._source.system).toEqual(before);
    expect(JSON.stringify(held(gm, PISTOL).flags)).not.toMatch(/canStack|owed/);
  });

  it("that 1.0.0 stored still opens, and a shot after a misfire is not rolled", async () => {
    const { gm, attack, answer } = await fight();
    const list = ["one", "two"].map((id) => ({
      id,
      item: idFor(PISTOL),
      event: { kind: "fired" },
      combat: { id: "c", round: 1 },
    }));
    await actorAt(gm, WREN).update({ [`flags.${ID}.prompts`]: JSON.stringify({ list, v: 1 }) });
    expect([await attack(), owedBy(gm, WREN)]).toEqual([undefined, ["one", "two"]]);
    await answer("fail");
    await answer("fail");
    expect([gm.api.condition(itemUuid(PISTOL, WREN)), owedBy(gm, WREN)]).toMatchObject([
      { jammed: true, current: "normal" },
      [],
    ]);
  });

  it("is rolled first when pf2e fires again, and its misfire voids both shots", async () => {
    const { gm, attack, voided } = await fight({ system: "pf2e" });
    const first = await attack();
    gm.scriptDice(...FAILS);
    const second = await attack();
    expect([voided(), owedBy(gm, WREN)]).toEqual([[first!.id, second!.id], []]);
  });
});

describe("a thrown dagger that fails its check", () => {
  const stacks = (gm: Player) => itemsNamed(gm, WREN, DAGGER).map(quantityOf);

  it("comes back by itself while it still lies where it fell", async () => {
    const { gm, attack, answer } = await fight();
    await attack(DAGGER, { thrown: true });
    await answer("fail");
    expect(stacks(gm)).toEqual([2, 1]);
  });

  it("is not gained once it was picked up, whatever the count is by then", async () => {
    const { gm, player1, held, attack, answer } = await fight();
    await attack(DAGGER, { thrown: true });
    await held(player1, DAGGER).update({ "system.quantity": 3 });
    await expect(player1.do("salvage", WREN, { item: idFor(DAGGER), count: 1 })).rejects.toThrow(
      "reliability check first",
    );
    await held(player1, DAGGER).update({ "system.quantity": 2 });
    await answer("fail");
    expect(stacks(gm)).toEqual([1, 1]);
  });

  it("is not gained by whoever is given the rest", async () => {
    const { gm, held, attack, answer } = await fight();
    await attack(DAGGER, { thrown: true });
    await drop(gm, held(gm, DAGGER), BRAM);
    await answer("fail", BRAM);
    expect(itemsNamed(gm, BRAM, DAGGER).map(quantityOf).sort()).toEqual([1, 1]);
  });
});

describe("an offer to parry", () => {
  async function duel(options?: RigOptions) {
    const table = await fight(options);
    const { gm, player1, attack } = table;
    await configure(gm, "rules:ashen-age", { parry: true });
    const raider = tokenActor(gm, "Rust Raider A").uuid;
    const hit = (name = PISTOL, target = raider, actor = WREN) => {
      player1.scriptDice(HITS);
      return attack(name, { targets: [actorAt(player1, target)] }, player1, actor);
    };
    const offers = (target = raider) => openOffers(gm.liveEnv(), target);
    const cards = () => cardsOf(gm).filter((card) => card.includes("desperate parry"));
    return { ...table, raider, hit, offers, cards };
  }

  it("names its attack, waits for the shot's check, and ends with a misfire", async () => {
    const { gm, raider, hit, offers, cards, answer, voided } = await duel();
    const shot = await hit();
    const [{ id }] = offers();
    const parry = () => gm.do("wearAction", raider, { item: idFor("Riveted Mail"), action: "parry", offer: id });
    expect(cards()).toEqual([expect.stringMatching(/Wren Tallow.*Clockwork Pistol/)]);
    await expect(parry()).rejects.toThrow("reliability check comes first");
    await answer("fail");
    expect([voided(), offers()]).toEqual([[shot!.id], []]);
    await expect(parry()).rejects.toThrow("attack is over");
    await undo(gm, WREN);
    await answer("pass");
    expect([voided(), offerObstacle(gm.liveEnv(), raider, id)]).toEqual([[], undefined]);
    await parry();
    await expect(parry()).rejects.toThrow("attack is over");
  });

  it("is not made for an automatic misfire", async () => {
    const { gm, hit, cards, voided } = await duel();
    await configure(gm, "world", { reliability: "auto" });
    gm.scriptDice(...FAILS);
    const shot = await hit();
    expect([voided(), cards()]).toEqual([[shot!.id], []]);
  });

  it("is not made for a pf2e shot from a jammed weapon", async () => {
    const { gm, held, hit, cards, voided } = await duel({ system: "pf2e" });
    await setQuality(gm, held(gm, PISTOL), { jammed: true });
    const shot = await hit();
    expect([voided(), cards(), owedBy(gm, WREN)]).toEqual([[shot!.id], [], []]);
  });

  it.each(["dnd5e", "pf2e"] as const)("ends with its own damage, or with the round, in %s", async (system) => {
    const { gm, player1, raider, held, hit, offers, wait } = await duel({ system });
    const [combat] = gm.globals.game.combats.contents;
    await combat.startCombat();
    await hit(DAGGER);
    await hit("Ferry Sword", raider, BRAM);
    const damage = await player1.actions.rollDamage(held(player1, "Ferry Sword", BRAM), { targets: [] });
    await gm.actions.applyDamage([actorAt(gm, raider)], gm.globals.game.messages.get(damage!.id)!);
    await wait();
    expect(offers().map(({ weapon }) => weapon)).toEqual([itemUuid(DAGGER, WREN)]);
    await combat.update({ round: 2 });
    expect(offers()).toEqual([]);
  });

  it("tells a blind attacker nothing, even of a target that they own", async () => {
    const { player1, raider, hit, ours, cards } = await duel();
    await setRollMode(player1, "blind");
    for (const target of [raider, BRAM]) await hit(DAGGER, target);
    expect(cards()).toHaveLength(2);
    expect([ours(player1).filter(({ visible }) => visible), player1.notifications]).toEqual([[], []]);
    expect(ours().map(({ author }) => author?.id)).toEqual([idFor("gm"), idFor("gm")]);
  });

  it("is written by the defender's client when no GM is here, and names no private attack", async () => {
    const { gm, player1, player2, hit, ours, wait } = await duel();
    gm.disconnect();
    await wait();
    await setRollMode(player1, "blind");
    await actorAt(player2, ISOLDE).createEmbeddedDocuments("Item", [
      itemsNamed(player2, BRAM, "Riveted Mail")[0].toObject(),
    ]);
    await hit(DAGGER, ISOLDE);
    expect(ours(player2).map(({ author }) => author?.id)).toEqual([idFor("player2")]);
    expect(cardsOf(player2).join()).not.toMatch(/Wren|Dagger/);
  });
});

it("has an owner fill in a generic system's missing numbers, once", async () => {
  const { gm, player1, held } = await fight({ system: "worldbuilding" });
  await configure(gm, "rules:ashen-age", { parry: true });
  const item = held(gm, "Ferry Sword", BRAM).id;
  const parry = () => player1.do("wearAction", BRAM, { item, action: "parry" });
  const fillIn = (values: object) => player1.do("fillInGear", BRAM, { item, values: values as never });
  await expect(parry()).rejects.toThrow("Maximum damage");
  await expect(fillIn({ maxDamage: "much" })).rejects.toThrow("Maximum damage");
  await fillIn({ maxDamage: 8, current: "masterwork" });
  await expect(fillIn({ maxDamage: 80 })).rejects.toThrow("already");
  await parry();
  expect([cardsOf(gm).at(-1), gm.api.condition(held(gm, "Ferry Sword", BRAM)).current]).toEqual([
    expect.stringContaining("PV 8"),
    "normal",
  ]);
});

describe.each(["dnd5e", "pf2e", "worldbuilding"] as const)("a destroyed item in %s", (system) => {
  it("is worth nothing until a GM has it repaired, and salvages for less", async () => {
    const { gm, held } = await fight({ system });
    const price = () => {
      const { world, system } = gm.liveEnv();
      const item = world.peek(held(gm, PISTOL).uuid)!;
      return (
        system.facts({ ...item, source: { ...item.source, system: item.prepared, flags: {}, effects: [] } as never })!
          .price ?? 0
      );
    };
    const salvaged = async () => {
      await gm.do("salvage", WREN, { item: idFor(PISTOL), count: 1 });
      const stock = stockOf(gm, WREN);
      await undo(gm, WREN);
      return stock;
    };
    const [sound, whole] = [price(), await salvaged()];
    await setQuality(gm, held(gm, PISTOL), { destroyed: true });
    expect([price(), await salvaged()]).toEqual([0, whole / 2]);
    await finish(
      gm,
      WREN,
      await start(gm, WREN, null, { item: held(gm, PISTOL).uuid, task: "repair", overrule: true }),
    );
    expect(price()).toBe(sound / 4);
  });
});

describe("what a fight costs", () => {
  it("is one item write each for a shot's prompt and its roll, and one card for both", async () => {
    const { gm, player1, attack, ours } = await fight();
    await attack();
    gm.scriptDice(...FAILS);
    await player1.do("answerPrompt", WREN, { prompt: owedBy(gm, WREN)[0] });
    const changed = historyOf(gm.reader, WREN).map(({ changes }) => changes?.map(({ kind }) => kind));
    expect([changed, ours().length]).toEqual([[["update"], ["update"]], 1]);
  });

  it("is no change, card or step for an automatic check that passes", async () => {
    const { gm, held, attack, ours } = await fight();
    await configure(gm, "world", { reliability: "auto" });
    gm.scriptDice(...PASSES);
    await attack();
    expect([held(gm, PISTOL).flags[ID], ours(), historyOf(gm.reader, WREN)]).toEqual([undefined, [], []]);
  });

  it.each(["prompt", "auto"])("is one card for a blow to many, with checks on %s", async (reliability) => {
    const { gm, wait, ours } = await fight();
    await configure(gm, "world", { reliability });
    gm.globals.CONFIG.Dice.randomUniform = () => 0.01;
    const targets = [tokenActor(gm, "Rust Raider A"), tokenActor(gm, "Rust Raider B"), actorAt(gm, BRAM)];
    await gm.actions.applyDamage(targets, { amount: 12, type: "slashing" });
    await wait();
    expect(targets.map(({ uuid }) => historyOf(gm.reader, uuid).length)).toEqual([1, 1, 1]);
    expect(ours().map(({ whisper }) => whisper)).toEqual([expect.arrayContaining([idFor("gm"), idFor("player1")])]);
    expect(cardsOf(gm).join()).not.toMatch(/Raider|Mail/);
  });
});
