import { describe, expect, it } from "vitest";
import { gearOf } from "../../../src/domain/items/plain";
import { idFor } from "../../host";
import { BRAM, WREN } from "../../rig";
import { campaign, repair, setQuality } from "../../rig/campaign";
import { pass, savePlace } from "../../rig/places";
import { actorAt, cardsOf, configure, itemsNamed, quantityOf } from "../../rig/steps";

const daggers = (gm) => itemsNamed(gm, WREN, "Balanced Dagger");
const mail = (gm) => itemsNamed(gm, BRAM, "Riveted Mail")[0];
const isWorn = (gm) => gm.liveEnv().system.gear(gm.liveEnv().world.peek(mail(gm).uuid)).equipped;

it("the penalty of poor armour leaves its PV alone", async () => {
  const { gm } = await campaign();
  await configure(gm, "world", { quality: true });
  const pv = () => gearOf(gm.liveEnv(), gm.liveEnv().world.peek(mail(gm).uuid)).pv;
  const sound = pv();
  await setQuality(gm, mail(gm), { current: "poor" });
  expect(pv()).toBe(sound);
  expect(gm.liveEnv().system.gear(gm.liveEnv().world.peek(mail(gm).uuid)).pv).toBe(sound - 1);
});

describe("units are one stack again", () => {
  it("when three poor ones are repaired one at a time", async () => {
    const { gm } = await campaign();
    await setQuality(gm, daggers(gm)[0], { current: "poor" });
    const stacks: number[][] = [];
    for (let left = 3; left > 0; left--) {
      await repair(
        gm,
        daggers(gm).find(({ uuid }) => gm.api.condition(uuid).needsRepair),
      );
      stacks.push(daggers(gm).map(quantityOf));
    }
    expect(stacks).toEqual([[2, 1], [1, 2], [3]]);
  });

  it("when a scar from combat is repaired", async () => {
    const { gm } = await campaign();
    await configure(gm, "world", { ruleset: "futurepath" });
    const [combat] = gm.globals.game.combats.contents;
    await combat.update({ round: 1 });
    await gm.do("wear", WREN, { item: idFor("Balanced Dagger"), event: { kind: "aimed", damage: 9 }, byHand: true });
    await combat.delete();
    expect(gm.api.condition(daggers(gm)[1].uuid).scarredIn).toMatch(/:1$/);
    await repair(gm, daggers(gm)[1]);
    expect(daggers(gm).map(quantityOf)).toEqual([3]);
  });

  it("when a misfire is cleared", async () => {
    const { gm, player1 } = await campaign();
    const pistols = () => itemsNamed(gm, WREN, "Clockwork Pistol");
    await pistols()[0].update({ "system.quantity": 2 });
    await configure(gm, "world", { reliability: "auto" });
    await gm.globals.game.combats.contents[0].update({ round: 1 });
    gm.scriptDice([6, 6], [5, 6], [5, 6]);
    await gm.do("wear", WREN, { item: pistols()[0].id, event: { kind: "fired" }, byHand: true });
    expect(gm.api.condition(pistols()[1].uuid).jammed).toBe(true);
    await player1.do("wearAction", WREN, { item: pistols()[1].id, action: "clearJam" });
    expect(pistols().map(quantityOf)).toEqual([2]);
  });
});

describe.each(["dnd5e", "pf2e"] as const)("armour that the module unequipped in %s", (system) => {
  const broken = async () => {
    const table = await campaign({ system });
    await configure(table.gm, "world", { ruleset: "futurepath" });
    await setQuality(table.gm, mail(table.gm), { scars: 3 });
    expect(isWorn(table.gm)).toBe(false);
    return table;
  };

  it("is put back on after its repair, and the card says so", async () => {
    const { gm } = await broken();
    await repair(gm, mail(gm));
    expect([isWorn(gm), cardsOf(gm).at(-1)]).toEqual([true, expect.stringContaining("is equipped again")]);
  });

  it("stays off under other armour", async () => {
    const { gm } = await broken();
    const { _id, ...worn } = itemsNamed(gm, "Actor.RustRaider000000", "Riveted Mail")[0].toObject();
    const [spare] = await actorAt(gm, BRAM).createEmbeddedDocuments("Item", [{ ...worn, name: "Spare" }]);
    await spare.update({ "system.equipped": worn.system.equipped });
    await repair(gm, mail(gm));
    expect([isWorn(gm), cardsOf(gm).at(-1)]).toEqual([false, expect.stringContaining("stays unequipped")]);
  });

  it.each(["collected", "cancel", "discard"] as const)("is put back on when an artisan's job ends: %s", async (how) => {
    const { rig, gm } = await campaign({ system });
    await savePlace(rig, gm, { name: "Town", artisans: [{ name: "Smith" }] });
    await setQuality(gm, mail(gm), { current: "poor" });
    const { id } = await rig.clock.settle(gm.api.commission(BRAM, mail(gm).uuid, { task: "repair" }));
    expect(isWorn(gm)).toBe(false);
    await (how === "collected" ? pass(gm, 30) : gm.do(how, BRAM, { project: id }));
    expect(isWorn(gm)).toBe(true);
  });
});
