import { describe, expect, it } from "vitest";
import { idFor } from "../../host";
import { BRAM, WREN } from "../../rig";
import { campaign, drop, inSeat, repair, setQuality } from "../../rig/campaign";
import { cardsOf, configure, d6, itemsNamed, owedBy, undo } from "../../rig/steps";

async function withQuality(options = {}) {
  const table = await campaign(options);
  await configure(table.gm, "world", { quality: true });
  return table;
}

const gear = (seat, name) => itemsNamed(seat, BRAM, name)[0];

/** The flat parts of the sword's own attack and damage rolls. */
async function swordRolls(gm) {
  const flat = (message) => message.rolls[0].total - message.rolls[0].dice[0].results[0].result;
  const sword = gear(gm, "Ferry Sword");
  return [
    flat(await gm.actions.attack(sword, { targets: [] })),
    flat(await gm.actions.rollDamage(sword, { targets: [] })),
  ];
}

describe.each([13, 14])("quality in dnd5e on v%i", (generation) => {
  it.each([
    ["improvised", -2, 0, -2],
    ["poor", -1, 0, -1],
    ["fine", 0, 1, 0],
    ["excellent", 1, 0, 0],
    ["masterwork", 1, 1, 1],
  ])("%s adds %i to attack, %i to damage and %i to armour", async (quality, attack, damage, armour) => {
    const { gm } = await withQuality({ generation });
    const plain = await swordRolls(gm);
    for (const name of ["Ferry Sword", "Riveted Mail"])
      await setQuality(gm, gear(gm, name), { built: quality, current: quality });
    expect(await swordRolls(gm)).toEqual([plain[0] + attack, plain[1] + damage]);
    const mail = gear(gm, "Riveted Mail");
    expect([mail.system.armor.value, mail._source.system.armor.value]).toEqual([16 + armour, 16]);
    expect(gear(gm, "Ferry Sword").system.armor.value).toBe(10);
  });
});

describe("quality", () => {
  it("is off until it is ticked, follows the table, and goes when it is turned off", async () => {
    const { rig, gm } = await campaign();
    const armourAfter = async (section, values) => {
      await configure(gm, section, values);
      await rig.clock.pass(1000);
      return gear(gm, "Riveted Mail").system.armor.value;
    };
    await setQuality(gm, gear(gm, "Riveted Mail"), { current: "poor" });
    expect(gear(gm, "Riveted Mail").system.armor.value).toBe(16);
    expect(await armourAfter("world", { quality: true })).toBe(15);
    expect(await armourAfter("quality:ashen-age", { poorarmour: -3 })).toBe(13);
    expect(await armourAfter("world", { quality: false })).toBe(16);
    await undo(gm, BRAM);
    expect(gear(gm, "Riveted Mail").effects.size).toBe(0);
  });

  it("follows damage and repair, and the card says what changed", async () => {
    const { gm } = await withQuality();
    gm.scriptDice(...d6(6, 6, 6));
    await gm.do("wear", BRAM, { item: idFor("Riveted Mail"), event: { kind: "check" }, byHand: true });
    expect([gear(gm, "Riveted Mail").system.armor.value, cardsOf(gm).at(-1)]).toEqual([
      15,
      expect.stringMatching(/Armour \+?0 → [-−]1/),
    ]);
    await repair(gm, gear(gm, "Riveted Mail"));
    expect(gear(gm, "Riveted Mail").system.armor.value).toBe(16);
  });

  it("does not come back with an undo after it was turned off", async () => {
    const { rig, gm } = await withQuality();
    await setQuality(gm, gear(gm, "Riveted Mail"), { current: "poor" });
    await setQuality(gm, gear(gm, "Riveted Mail"), { current: "normal" });
    await configure(gm, "world", { quality: false });
    await undo(gm, BRAM);
    await rig.clock.pass(1000);
    expect([gear(gm, "Riveted Mail").name, gear(gm, "Riveted Mail").system.armor.value]).toEqual([
      "Riveted Mail (Poor)",
      16,
    ]);
  });

  it("raises no doubt about a player's item", async () => {
    const { gm, player1 } = await withQuality();
    await setQuality(gm, gear(gm, "Riveted Mail"), { current: "poor" });
    const id = await player1.do("start", BRAM, {
      item: gear(gm, "Riveted Mail").uuid,
      task: "repair",
      buyMissing: true,
    });
    expect(player1.api.projects(BRAM).find((project) => project.id === id).status).toBe("active");
  });

  it("in FuturePath counts the masterwork level once and each scar again", async () => {
    const { gm } = await withQuality();
    await configure(gm, "world", { wear: "futurepath" });
    await configure(gm, "quality:futurepath", { masterwork2armour: 3, scararmour: -1 });
    await setQuality(gm, gear(gm, "Riveted Mail"), { masterwork: 2, scars: 2 });
    expect(gear(gm, "Riveted Mail").system.armor.value).toBe(17);
  });

  it("in pf2e is a rule element beside the item's own, and leaves none behind", async () => {
    const { rig, gm } = await withQuality({ system: "pf2e" });
    const own = { key: "Note", text: "Hums." };
    const rules = () => gear(gm, "Ferry Sword")._source.system.rules;
    await setQuality(gm, gear(gm, "Ferry Sword"), { current: "poor" });
    expect(rules()).toMatchObject([{ key: "FlatModifier", selector: "{item|_id}-attack", value: -1 }]);
    await gear(gm, "Ferry Sword").update({ "system.rules": [...rules(), own] });
    await configure(gm, "world", { quality: false });
    await rig.clock.pass(1000);
    expect(rules()).toEqual([own]);
    await setQuality(gm, gear(gm, "Ferry Sword"), { current: "normal" });
    expect(rules()).toEqual([own]);
  });

  it("in another system is added to the field that the GM names, and taken off again", async () => {
    const { rig, gm } = await withQuality({ system: "worldbuilding" });
    const path = "system.attributes.toHit.value";
    const toHit = () => gear(gm, "Ferry Sword")._source.system.attributes.toHit.value;
    await gear(gm, "Ferry Sword").update({ [path]: 4 });
    await setQuality(gm, gear(gm, "Ferry Sword"), { current: "poor" });
    await configure(gm, "system", { attackBonus: path });
    await rig.clock.pass(1000);
    expect(toHit()).toBe(3);
    await repair(gm, gear(gm, "Ferry Sword"));
    expect(toHit()).toBe(4);
  });
});

describe("wear", () => {
  async function checksAfterShot(options) {
    const { rig, gm, player1 } = await campaign();
    await configure(gm, "world", options);
    await player1.actions.attack(itemsNamed(player1, WREN, "Clockwork Pistol")[0], { targets: [] });
    await rig.clock.pass(100);
    return owedBy(gm, WREN).length;
  }

  it.each([
    [{ ruleset: "ashen-age" }, 1],
    [{ ruleset: "assembly" }, 1],
    [{ ruleset: "ashen-age", wear: "none" }, 0],
    [{ ruleset: "futurepath", wear: "ashen-age" }, 1],
    [{ ruleset: "dnd-2024" }, 0],
    [{ ruleset: "dnd-2024", wear: "ashen-age" }, 1],
  ])("with %j calls for %i checks on a shot", async (options, count) => {
    expect(await checksAfterShot(options)).toBe(count);
  });

  it("that is turned off leaves damaged gear as it is, and repairable", async () => {
    const { gm } = await campaign();
    const bow = await drop(gm, "Marsh Bow", BRAM);
    await setQuality(gm, bow, { current: "poor" });
    await configure(gm, "world", { wear: "none" });
    expect(gm.api.condition(bow).current).toBe("poor");
    await repair(gm, inSeat(gm, bow));
    expect(gm.api.condition(bow).needsRepair).toBe(false);
  });
});
