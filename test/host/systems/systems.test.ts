import { describe, expect, it } from "vitest";
import { createServer } from "..";
import { getProperty } from "../common/data";
import { actorOf, itemOf, record, seatsOn, tokenActor } from "../testing";

const WREN = "Wren Tallow";
const BRAM = "Bram Ironwood";

describe("dnd5e", () => {
  it("cleans what is written and derives what is read", async () => {
    const [seat] = await seatsOn(createServer(), "player1");
    const bram = actorOf(seat, BRAM);
    await bram.update({ "system.currency": { gp: 1.6, sp: -3 } });
    const mail = itemOf(seat, BRAM, "Riveted Mail");
    await mail.update({ "system.armor.magicalBonus": "1", "system.properties": ["mgc"] });

    expect(bram.system).toMatchObject({
      currency: { gp: 2, sp: 0 },
      attributes: { prof: 2, ac: { value: 19 } },
      tools: { smith: { total: 3 } },
    });
    expect(mail.system).toMatchObject({ armor: { value: 17 }, properties: new Set(["mgc"]) });
    expect(mail._source).toHaveProperty("system.armor.value", 16);
  });

  it("fires an attack's hooks in order, and spends a thrown unit before the last", async () => {
    const [seat] = await seatsOn(createServer(), "player1");
    const dagger = itemOf(seat, WREN, "Balanced Dagger");
    const steps = ["preUseActivity", "postUseActivity", "preRollAttack", "rollAttack", "postRollAttack"];
    const seen: [string, unknown][] = [];
    for (const step of steps) seat.globals.Hooks.on(`dnd5e.${step}`, () => seen.push([step, dagger.system.quantity]));
    await seat.actions.use(dagger, { thrown: true });
    expect(seen).toEqual(steps.map((step) => [step, step === "postRollAttack" ? 2 : 3]));

    await seat.actions.attack(dagger);
    expect(dagger.system.quantity).toBe(2);
  });

  it("spends ammunition, unless the attack is vetoed", async () => {
    const [seat] = await seatsOn(createServer(), "player2");
    const bow = itemOf(seat, "Isolde Marsh", "Marsh Bow");
    await seat.actions.attack(bow);
    seat.globals.Hooks.on("dnd5e.preRollAttack", () => false);
    expect(await seat.actions.attack(bow)).toBeUndefined();
    expect(itemOf(seat, "Isolde Marsh", "Reed Arrows").system.quantity).toBe(19);
  });

  it("previews, resists, absorbs and heals", async () => {
    const [gm] = await seatsOn(createServer(), "gm");
    const targets = [tokenActor(gm, "Rust Raider A"), actorOf(gm, BRAM)];
    await gm.actions.applyDamage(targets, { amount: 2, type: "temphp" });
    gm.scriptDice([8, 10]);
    const card = await gm.actions.rollDamage(itemOf(gm, WREN, "Clockwork Pistol"), { targets });
    const [calculated, applied] = [record(gm, "dnd5e.calculateDamage"), record(gm, "dnd5e.applyDamage")];
    if (card) await gm.actions.applyDamage(targets, card);
    expect(calculated).toHaveLength(4);
    await gm.actions.applyDamage(targets, { amount: 4, type: "healing" });

    expect(applied.map(({ args }) => args[1])).toEqual([5, 11, -4, -4]);
    expect(targets.map(({ system }) => getProperty(system, "attributes.hp.value"))).toEqual([40, 27]);
  });
});

describe("pf2e", () => {
  it("keeps coins as items and tells of a strike in messages", async () => {
    const [gm] = await seatsOn(createServer({ system: "pf2e" }), "gm");
    expect(getProperty(actorOf(gm, WREN), "inventory.currency.copperValue")).toBe(50230);
    expect(getProperty(actorOf(gm, WREN), "skills.crafting.mod")).toBe(8);

    const pistol = itemOf(gm, WREN, "Clockwork Pistol");
    const targets = [tokenActor(gm, "Rust Raider A")];
    gm.scriptDice([15, 20], [7, 8]);
    await gm.actions.attack(pistol, { targets });
    const card = await gm.actions.rollDamage(pistol, { targets });
    if (card) await gm.actions.applyDamage(targets, card);
    expect(gm.globals.game.messages.map(({ flags }) => flags.pf2e)).toMatchObject([
      { context: { type: "attack-roll", outcome: "success" }, origin: { uuid: pistol.uuid } },
      { context: { type: "damage-roll" } },
      { context: { type: "damage-taken" }, appliedDamage: { uuid: targets[0]?.uuid, updates: [{ value: 4 }] } },
    ]);
  });
});

describe("worldbuilding", () => {
  it("has typed prices and cleans nothing", async () => {
    const [seat] = await seatsOn(createServer({ system: "worldbuilding" }), "player1");
    const pistol = itemOf(seat, WREN, "Clockwork Pistol");
    await pistol.update({ "system.quantity": "1.5" });
    expect(pistol.system).toMatchObject({ quantity: "1.5", attributes: { price: { value: "300 omns" } } });
  });
});
