import { describe, expect, it } from "vitest";
import { liveOffers } from "../../../src/domain/wear/offers";
import { idFor } from "../../host";
import { BRAM, ISOLDE, ODO } from "../../rig";
import { campaign } from "../../rig/campaign";
import { screenOf } from "../../rig/screen";
import { actorAt, cardsOf, configure, itemsNamed, undo } from "../../rig/steps";

/** Bram's mail has a PV of 6, and so takes up to 12 off a hit. */
async function fight() {
  const table = await campaign();
  const { rig, gm, player1 } = table;
  await configure(gm, "rules:ashen-age", { parry: true });
  await configure(gm, "world", { reliability: "off" });
  const bram = actorAt(gm, BRAM);
  await bram.update({ "system.attributes.hp": { value: 100, max: 100 } });
  const [bow] = itemsNamed(gm, ISOLDE, "Marsh Bow");
  const settled = async <Result>(action: Promise<Result>) => {
    const result = await rig.clock.settle(action);
    await rig.clock.pass(100);
    return result;
  };
  return {
    ...table,
    bram,
    bow,
    settled,
    async hit(weapon = bow) {
      gm.scriptDice([19, 20]);
      await settled(gm.actions.attack(weapon, { targets: [bram] }));
      return liveOffers(gm.liveEnv(), BRAM).at(-1)?.id;
    },
    rollDamage: (weapon = bow) => settled(gm.actions.rollDamage(weapon, { targets: [bram] })),
    /** Gives the hit points that it cost. */
    async apply(damage) {
      const before = bram.system.attributes.hp.value;
      await settled(gm.actions.applyDamage([bram], damage));
      return before - bram.system.attributes.hp.value;
    },
    parry: (offer?: string) => player1.do("wearAction", BRAM, { item: idFor("Riveted Mail"), action: "parry", offer }),
  };
}

const total = (card) => card.rolls[0].total;

describe("a desperate parry in dnd5e", () => {
  it.each(["card", "Gear tab"])("from the %s reduces that hit and no later one, and says by how much", async (from) => {
    const { gm, hit, parry, rollDamage, apply } = await fight();
    const offer = await hit();
    await parry(from === "card" ? offer : undefined);
    const damage = await rollDamage();
    expect(await apply(damage)).toBe(0);
    expect(cardsOf(gm).at(-1)).toContain(`The reaction took ${total(damage)} off the damage.`);
    await hit();
    const next = await rollDamage();
    expect(await apply(next)).toBe(total(next));
  });

  it.each([true, false])("passes over an earlier hit whose damage was never applied (rolled: %s)", async (rolled) => {
    const { hit, parry, rollDamage, apply } = await fight();
    await hit();
    if (rolled) await rollDamage();
    await parry(await hit());
    expect(await apply(await rollDamage())).toBe(0);
  });

  it("is not used up by other damage in between, and tells the GM of what it cannot match", async () => {
    const { gm, player1, hit, parry, rollDamage, apply } = await fight();
    const [dagger] = itemsNamed(gm, ODO, "Balanced Dagger");
    await parry(await hit());
    const stab = await rollDamage(dagger);
    expect([await apply(stab), await apply({ amount: 15, type: "fire" })]).toEqual([total(stab), 15]);
    const told = gm.globals.game.messages.filter(({ content }) => content.includes("take off 12 by hand"));
    expect(told.map(({ whisper }) => whisper.includes(player1.me().id))).toEqual([false]);
    expect(await apply(await rollDamage())).toBe(0);
  });

  it("with no attack to answer reduces nothing, and says so", async () => {
    const { gm, hit, parry, rollDamage, apply } = await fight();
    await parry();
    expect(cardsOf(gm).at(-1)).toContain("Take 12 off the attack’s damage by hand.");
    await hit();
    const damage = await rollDamage();
    expect(await apply(damage)).toBe(total(damage));
  });

  it("reduces the damage that midi-qol applies", async () => {
    const { gm, bram, bow, hit, parry, settled } = await fight();
    await parry(await hit());
    await settled(gm.actions.midiDamage(bow, [bram]));
    expect([bram.system.attributes.hp.value, cardsOf(gm).at(-1)]).toEqual([100, expect.stringMatching(/took \d+ off/)]);
  });

  it("is taken off once when midi-qol 14 calculates each kind of damage by itself", async () => {
    const { gm, bram, bow, hit, parry, settled } = await fight();
    const flat = (bonus: string, type: string) => ({ bonus, types: [type] });
    await bow.update({
      [`system.activities.${idFor("attack")}.damage.parts`]: [flat("19", "fire"), flat("29", "cold")],
    });
    const lostTo = async (isParried: boolean) => {
      await bram.update({ "system.attributes.hp.value": 100 });
      if (isParried) await parry(await hit());
      gm.scriptDice([3, 6]);
      await settled(gm.actions.midiDamage(bow, [bram], { isVersion14: true }));
      return 100 - bram.system.attributes.hp.value;
    };
    const [whole, parried] = [await lostTo(false), await lostTo(true)];
    expect(whole - parried).toBe(12);
    expect(cardsOf(gm).join()).toContain("took 12 off");
  });

  it("is offered again once it is undone", async () => {
    const { rig, gm, player1, hit, parry } = await fight();
    const screen = await screenOf(rig, player1);
    await parry(await hit());
    expect(await screen.chat()).not.toContain('data-action="react"');
    await undo(gm, BRAM);
    expect(await screen.chat()).toContain('data-action="react"');
  });
});
