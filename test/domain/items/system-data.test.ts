import { describe, expect, it } from "vitest";
import { demoWorld, type Data, type HostItem } from "../../host";
import { getProperty } from "../../host/common/data";
import { actorOf, packItem, tokenActor, worldItem } from "../../host/testing";
import { BRAM, ISOLDE, WREN, type Player } from "../../rig";
import { campaign, drop, entry, inSeat, repair, saveBlueprint, setQuality, template } from "../../rig/campaign";
import {
  actorAt,
  countOf,
  d6,
  finish,
  itemsNamed,
  parts,
  projectOf,
  quantityOf,
  start,
  stockOf,
  undo,
  wealthOf,
} from "../../rig/steps";

const SWORD = "Ferry Sword";

const shownPrice = (seat: Player, item: HostItem) => {
  const { system, world } = seat.liveEnv();
  return system.facts(world.peek(item.uuid)!)?.price;
};
const written = (item: HostItem) =>
  structuredClone({ name: item._source.name, system: item._source.system, effects: item._source.effects });

async function wearOneOut(gm: Player, item: HostItem): Promise<HostItem> {
  const before = item.parent!.items.map(({ id }) => id);
  gm.scriptDice(...d6(6, 6, 6));
  await gm.do("wear", item.parent!.uuid, { item: item.id, event: { kind: "thrown" }, byHand: true });
  return item.parent!.items.find(({ id }) => !before.includes(id)) ?? item;
}

describe.each([13, 14] as const)("on v%i", (generation) => {
  it.each(["dnd5e", "pf2e", "worldbuilding"] as const)(
    "%s has name and price back exactly after a repair",
    async (system) => {
      const { gm } = await campaign({ system, generation });
      const bow = await drop(gm, "Marsh Bow", WREN);
      const before = written(bow);
      await setQuality(gm, bow, { current: "improvised" });
      expect([bow._source.name, shownPrice(gm, bow), gm.api.jobFor(WREN, bow).price]).toEqual(["Marsh Bow", 6.25, 25]);
      await repair(gm, bow);
      await repair(gm, bow);
      expect(written(bow)).toEqual(before);
      expect(getProperty(bow._source, "flags.item-piles.item.canStack")).toBeUndefined();
    },
  );

  it("dnd5e shows the condition in the inventory, keeps the hotbar's macro, and undoes both", async () => {
    const { gm, player1 } = await campaign({ generation });
    const [pistol] = itemsNamed(gm, WREN, "Clockwork Pistol");
    await setQuality(gm, pistol, { current: "poor" });
    await setQuality(gm, pistol, { current: "improvised" });
    expect(pistol.name).toBe("Clockwork Pistol (Improvised)");
    await undo(gm, WREN);
    expect([pistol.name, shownPrice(gm, pistol)]).toEqual(["Clockwork Pistol (Poor)", 300]);
    await undo(gm, WREN);
    expect([pistol.name, pistol.effects.size]).toEqual(["Clockwork Pistol", 0]);
    await setQuality(gm, pistol, { current: "poor" });
    expect(await player1.actions.runItemMacro("Clockwork Pistol")).toBeDefined();
  });

  it.each([
    ["its own price", { added: 400 }],
    ["its template's price", { price: 400 }],
  ])("an enchantment with %s is crafted, repaired and salvaged at 415 gp", async (_, figures) => {
    const { gm } = await campaign({ generation });
    const sword = await drop(gm, SWORD, WREN);
    await gm.actions.enchant(await template(gm, "+1", figures), sword);
    let before = wealthOf(gm, WREN);
    await finish(gm, WREN, await start(gm, WREN, null, { item: sword.uuid }));
    expect([before - wealthOf(gm, WREN), countOf(gm, WREN, `${SWORD} +1`)]).toEqual([20750, 2]);

    await setQuality(gm, sword, { current: "poor" });
    expect(sword.name).toBe(`${SWORD} +1 (Poor)`);
    before = wealthOf(gm, WREN);
    await repair(gm, sword);
    await gm.do("salvage", WREN, { item: sword.id, count: 1 });
    expect([before - wealthOf(gm, WREN), stockOf(gm, WREN)]).toEqual([4150, 103.75]);
  });

  it("a temporary enchantment is neither priced nor copied", async () => {
    const { gm, player1 } = await campaign({ generation });
    const sword = await drop(player1, SWORD, WREN);
    await player1.actions.enchant(
      inSeat(player1, await template(gm, "of the Hour", { added: 400, seconds: 3600 })),
      sword,
    );
    const id = await start(player1, WREN, null, { item: sword.uuid });
    expect([projectOf(gm, WREN, id).status, projectOf(gm, WREN, id).job.price]).toEqual(["active", 15]);
    await finish(gm, WREN, id);
    expect(itemsNamed(gm, WREN, SWORD).map(({ name }) => name)).toEqual([`${SWORD} of the Hour`, SWORD]);
  });
});

it("leaves a price that someone edited while the item was damaged", async () => {
  const { gm } = await campaign({ system: "pf2e" });
  const bow = await drop(gm, "Marsh Bow", WREN);
  await setQuality(gm, bow, { current: "improvised" });
  await bow.update({ "system.price.value": { gp: 40, sp: 0, cp: 0 } });
  await repair(gm, bow);
  expect(shownPrice(gm, bow)).toBe(40);
});

it("keeps worldbuilding's formulas working", async () => {
  const { gm } = await campaign({ system: "worldbuilding" });
  const [pistol] = itemsNamed(gm, WREN, "Clockwork Pistol");
  await pistol.update({ "system.attributes.aim": { value: 4, dtype: "Number" } });
  await setQuality(gm, pistol, { current: "poor" });
  expect(await gm.actions.rollFormula(actorAt(gm, WREN), "1 + @items.clockwork-pistol.aim")).toBe(5);
});

describe("a damaged unit", () => {
  it.each(["dnd5e", "pf2e"] as const)("is not merged with sound ones by a drop in %s", async (system) => {
    const { gm } = await campaign({ system });
    const draught = await packItem(gm, "Fog Draught");
    const spoiled = await drop(gm, draught, WREN);
    await drop(gm, draught, BRAM);
    await setQuality(gm, spoiled, { current: "poor" });
    await drop(gm, spoiled, BRAM);
    const found = itemsNamed(gm, BRAM, "Fog Draught").map((item) => [gm.api.condition(item).current, quantityOf(item)]);
    expect(found).toEqual([
      ["normal", 1],
      ["poor", 1],
    ]);
  });

  it.each(["dnd5e", "pf2e", "worldbuilding"] as const)(
    "rejoins its stack in %s once it is repaired",
    async (system) => {
      const { gm } = await campaign({ system });
      const [stack] = itemsNamed(gm, WREN, "Balanced Dagger");
      const worn = await wearOneOut(gm, stack);
      expect(itemsNamed(gm, WREN, "Balanced Dagger").map(quantityOf)).toEqual([2, 1]);
      await repair(gm, worn);
      expect(itemsNamed(gm, WREN, "Balanced Dagger").map(quantityOf)).toEqual([3]);
    },
  );

  it("stays apart after its repair when it has been renamed", async () => {
    const { gm } = await campaign();
    const worn = await wearOneOut(gm, itemsNamed(gm, WREN, "Balanced Dagger")[0]);
    await worn.update({ name: "Balanced Dagger the Lucky" });
    await repair(gm, worn);
    expect(itemsNamed(gm, WREN, "Balanced Dagger").map(quantityOf)).toEqual([2, 1]);
  });
});

it("keeps remnants of 1 and 9 gp apart in Item Piles", async () => {
  const { gm } = await campaign();
  const material = { ruleset: "futurepath", kind: "mechanical", grade: 1 };
  await gm.do("give", BRAM, { material, worth: 1 });
  await gm.do("give", WREN, { material, worth: 9 });
  await gm.actions.pileTransfer(itemsNamed(gm, WREN, "Mechanical")[0], actorAt(gm, BRAM));
  expect(stockOf(gm, BRAM)).toBe(10);
  await gm.do("give", ISOLDE, { material: parts(), worth: 0.3 });
  await gm.do("give", ISOLDE, { material: parts(), worth: 0.2 });
  expect(itemsNamed(gm, ISOLDE, "Parts").map(({ name }) => name)).toEqual(["Parts (ML 1), remnant worth 5 sp"]);
});

describe("in pf2e", () => {
  const gear = (name: string, type: string, baseItem: string, gp: number, system: Data = {}): Data => ({
    name,
    type,
    system: { baseItem, price: { value: { gp } }, ...system },
  });

  async function bossed(quantity = 1) {
    const table = await campaign({ system: "pf2e" });
    const { gm } = table;
    const original = await entry(gm, gear("Steel Shield", "shield", "steel-shield", 2));
    const shield = await drop(gm, original, WREN);
    await shield.update({ "system.quantity": quantity });
    await gm.actions.attachItem(
      await drop(gm, await entry(gm, gear("Boss", "weapon", "shield-boss", 1)), WREN),
      shield,
    );
    const attached = () =>
      actorAt(gm, WREN)
        .items.map(({ _source }) => (getProperty(_source, "system.subitems") ?? []) as unknown[])
        .flat();
    const bosses = () => ({ loose: countOf(gm, WREN, "Boss"), attached: attached().length });
    return { ...table, original, shield, bosses };
  }

  it("a damaged weapon keeps the name that its runes give it", async () => {
    const { gm } = await campaign({ system: "pf2e" });
    const runes = { potency: 1, striking: 1, property: [] };
    const sword = await drop(gm, await entry(gm, gear("Longsword", "weapon", "longsword", 1, { runes })), WREN);
    await setQuality(gm, sword, { current: "improvised" });
    expect([sword.name, gm.api.jobFor(WREN, sword).price]).toEqual(["+1 Striking Longsword", 100]);
  });

  it("a shield does not gain its rune's price from damage and repair", async () => {
    const { gm } = await campaign({ system: "pf2e" });
    const shield = await drop(
      gm,
      await entry(gm, gear("Steel Shield", "shield", "steel-shield", 2, { runes: { reinforcing: 1 } })),
      WREN,
    );
    const before = written(shield);
    for (let round = 0; round < 2; round++) {
      await setQuality(gm, shield, { current: "improvised" });
      expect(gm.api.jobFor(WREN, shield).price).toBe(77);
      await repair(gm, shield);
      await repair(gm, shield);
    }
    expect([written(shield), shownPrice(gm, shield)]).toEqual([before, 77]);
  });

  it("salvage leaves the boss, and undo puts it back on", async () => {
    const { gm, shield, bosses } = await bossed();
    await gm.do("salvage", WREN, { item: shield.id, count: 1 });
    expect([bosses(), countOf(gm, WREN, "Steel Shield")]).toEqual([{ loose: 1, attached: 0 }, 0]);
    await undo(gm, WREN);
    expect(bosses()).toEqual({ loose: 0, attached: 1 });
  });

  it("an ingredient leaves the boss, and does not bring a second one back", async () => {
    const { gm, player1, original, shield, bosses } = await bossed();
    await saveBlueprint(gm, worldItem(gm, SWORD), {
      ingredients: [{ count: 1, any: [{ uuid: original.uuid, name: "" }] }],
    });
    await expect(start(player1, WREN, SWORD)).rejects.toThrow("ordinary Steel Shield");
    await player1.do("cancel", WREN, { project: await start(player1, WREN, SWORD, { use: [shield.uuid] }) });
    expect([bosses(), countOf(gm, WREN, "Steel Shield")]).toEqual([{ loose: 1, attached: 0 }, 1]);
  });

  it("neither a split nor a copy doubles the boss", async () => {
    const { gm, shield, bosses } = await bossed(2);
    await wearOneOut(gm, shield);
    await finish(gm, WREN, await start(gm, WREN, null, { item: shield.uuid }));
    expect([bosses(), itemsNamed(gm, WREN, "Steel Shield").length]).toEqual([{ loose: 0, attached: 1 }, 3]);
  });

  it("undo does not take a product that has been given a boss", async () => {
    const { gm, original, shield } = await bossed();
    await finish(gm, WREN, await start(gm, WREN, null, { item: original.uuid }));
    const made = itemsNamed(gm, WREN, "Steel Shield").find(({ id }) => id !== shield.id)!;
    await gm.actions.attachItem(await drop(gm, "Boss", WREN), made);
    await expect(undo(gm, WREN)).rejects.toThrow("Steel Shield has been changed since");
  });

  it("what is temporary is not salvaged, copied or used up, whatever its blueprint says", async () => {
    const { gm, player1 } = await campaign({ system: "pf2e" });
    const tonic = worldItem(gm, "Ember Tonic");
    await saveBlueprint(gm, tonic, { fields: { price: 50 } });
    await saveBlueprint(gm, worldItem(gm, SWORD), {
      ingredients: [{ count: 1, any: [{ uuid: tonic.uuid, name: "" }] }],
    });
    const infused = await drop(gm, tonic, BRAM);
    await infused.update({ "system.traits.value": ["consumable", "infused"] });
    await expect(player1.do("salvage", BRAM, { item: infused.id, count: 1 })).rejects.toThrow("is a temporary item");
    await expect(start(player1, BRAM, null, { item: infused.uuid })).rejects.toThrow("is a temporary item");
    await expect(start(player1, BRAM, SWORD, { use: [infused.uuid] })).rejects.toThrow("needs 1, has 0");
  });
});

describe("a project lives once", () => {
  it("through a Wild Shape, and after a player's revert leaves the shape behind", async () => {
    const settings = { "dnd5e.allowPolymorphing": true, "core.permissions": { ACTOR_CREATE: [1, 2, 3, 4] } };
    const { gm, player1 } = await campaign({ world: { settings: { ...demoWorld("dnd5e").settings, ...settings } } });
    const id = await start(player1, WREN, SWORD);
    const ask = projectOf(gm, WREN, id).asks[0].id;
    const shape = await player1.actions.transform(actorAt(player1, WREN), actorOf(player1, "Rust Raider"));
    const tryShape = async () => {
      expect(gm.api.projects(shape.uuid)).toEqual([]);
      await expect(player1.do("work", shape.uuid, { project: id, ask })).rejects.toThrow("does not exist");
      await expect(start(gm, shape.uuid, SWORD)).rejects.toThrow("is transformed");
    };
    await tryShape();
    await player1.actions.revertForm(shape);
    await tryShape();
    await finish(gm, WREN, id);
    expect(countOf(gm, WREN, SWORD)).toBe(1);
  });

  it("on an unlinked token, whose data goes back when it reverts", async () => {
    const { gm } = await campaign();
    const raider = tokenActor(gm, "Rust Raider A");
    const id = await start(gm, raider.uuid, "Balanced Dagger");
    await gm.actions.transform(raider, actorAt(gm, BRAM));
    await expect(gm.do("cancel", raider.uuid, { project: id })).rejects.toThrow("does not exist");
    const reverted = await gm.actions.revertForm(raider);
    expect(projectOf(gm, reverted.uuid, id).status).toBe("active");
  });
});
