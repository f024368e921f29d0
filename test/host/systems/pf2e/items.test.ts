import { describe, expect, it } from "vitest";
import { createServer, type Data, type HostItem } from "../..";
import { getProperty } from "../../common/data";
import { actorOf, seatsOn } from "../../testing";

const price = (gp: number) => ({ value: { gp } });
const gear = (name: string, type: string, baseItem: string, system: Data): Data => ({
  name,
  type,
  system: { baseItem, ...system },
});
const sword = (system: Data = {}, name = "Longsword") =>
  gear(name, "weapon", "longsword", { price: price(1), ...system });
const mail = (system: Data) => gear("Chain Mail", "armor", "chain-mail", { price: price(6), ...system });
const shield = (system: Data) => gear("Steel Shield", "shield", "steel-shield", { price: price(2), ...system });
const STRIKING = { runes: { potency: 1, striking: 1, property: [] } };

async function table() {
  const [gm] = await seatsOn(createServer({ system: "pf2e" }), "gm");
  const enter = async (data: Data) => (await gm.globals.Item.create(data)) as HostItem;
  return { gm, enter, wren: actorOf(gm, "Wren Tallow"), bram: actorOf(gm, "Bram Ironwood") };
}

describe("pf2e's items", () => {
  it.each<[string, number, Data]>([
    ["+1 Striking Longsword", 100, sword(STRIKING)],
    ["Longsword (Worn)", 100, sword(STRIKING, "Longsword (Worn)")],
    ["Longsword", 1, sword({ ...STRIKING, specific: STRIKING })],
    [
      "+1 Flaming Silver Longsword",
      579,
      sword({ runes: { potency: 1, property: ["flaming"] }, material: { type: "silver", grade: "low" } }),
    ],
    ["+1 Resilient Chain Mail", 500, mail({ runes: { potency: 1, resilient: 1 } })],
    ["Minor Reinforcing Steel Shield", 77, shield({ runes: { reinforcing: 1 } })],
    ["Longsword", 0.5, sword({ traits: { otherTags: ["shoddy"] } })],
    ["Longsword", 0, sword({ traits: { value: ["infused"] } })],
    ["Longsword", 0, sword({ temporary: true })],
  ])("shows %s at %d gp", async (name, gold, data) => {
    const item = await (await table()).enter(data);
    expect([item.name, getProperty(item.system, "price.value.goldValue")]).toEqual([name, gold]);
    expect(item._source).toMatchObject(data);
  });

  it("derives a reinforced shield's level, hardness and hit points", async () => {
    const data = shield({ runes: { reinforcing: 1 }, hardness: 5, hp: { value: 20, max: 20 } });
    const { system } = await (await table()).enter(data);
    expect(system).toMatchObject({ level: { value: 4 }, hardness: 8, hp: { value: 20, max: 64, brokenThreshold: 32 } });
  });

  it("keeps an attachment inside its holder", async () => {
    const { gm, wren } = await table();
    const data = [shield({}), { name: "Shield Boss", type: "weapon" }];
    const [holder, boss] = (await wren.createEmbeddedDocuments("Item", data)) as [HostItem, HostItem];
    await gm.actions.attachItem(boss, holder);
    expect(wren.items.has(boss.id)).toBe(false);
    expect(getProperty(holder, "subitems.contents.0.name")).toBe("Shield Boss");
  });

  it("stacks by name and system data, whatever the flags", async () => {
    const { gm, enter, wren, bram } = await table();
    const stack = (await gm.actions.dropItem(await enter(sword()), wren)) as HostItem;
    const stacks = async (data: Data) => (await gm.actions.dropItem(await enter(data), wren)) === stack;
    expect(await stacks({ ...sword({ price: { value: { sp: 10 } } }), flags: { world: { worn: true } } })).toBe(true);
    expect(await stacks(sword({ traits: { otherTags: ["worn"] } }))).toBe(false);
    expect(await stacks(sword({}, "Old Longsword"))).toBe(false);
    await stack.update({ "system.equipped": { carryType: "held", handsHeld: 1 } });
    expect(await stacks(sword())).toBe(false);

    const moved = await gm.actions.dropItem(stack, bram, { quantity: 1 });
    expect([stack.system.quantity, moved?.system.quantity, moved?.flags]).toEqual([1, 1, {}]);
  });
});
