import { describe, expect, it } from "vitest";
import { createServer, idFor, type Data, type Generation } from ".";
import { actorOf, effectData, itemOf, record, seatsOn, tokenActor } from "./testing";

const BRAM = "Bram Ironwood";
const MAIL = "Riveted Mail";
const ELSEWHERE = `Item.${idFor("Elsewhere")}`;

describe.each<Generation>([13, 14])("effects on v%i", (generation) => {
  const enchantment = (changes: Parameters<typeof effectData>[1], fields: Data = {}) =>
    effectData(generation, changes, { type: "enchantment", origin: ELSEWHERE, ...fields });
  const DENTED = enchantment([["name", "override", "{} (Dented)"]], { _id: idFor("Dented") });

  it("are written by an owner, and reach every client with their own hooks only", async () => {
    const [owner, other] = await seatsOn(createServer({ generation }), "player1", "player2");
    const [mail, seen] = [itemOf(owner, BRAM, MAIL), itemOf(other, BRAM, MAIL)];
    const before = record(owner, "preCreateActiveEffect", "preUpdateActiveEffect", "preDeleteActiveEffect");
    const after = record(other, "createActiveEffect", "updateActiveEffect", "deleteActiveEffect", "updateItem");

    const [effect] = await mail.createEmbeddedDocuments("ActiveEffect", [DENTED], { keepId: true });
    expect(effect?.uuid).toBe(`${mail.uuid}.ActiveEffect.${idFor("Dented")}`);
    expect([seen.name, seen._source.name]).toEqual([`${MAIL} (Dented)`, MAIL]);
    await expect(mail.createEmbeddedDocuments("ActiveEffect", [DENTED], { keepId: true })).rejects.toThrow("exists");
    await expect(seen.deleteEmbeddedDocuments("ActiveEffect", [idFor("Dented")])).rejects.toThrow("lacks permission");
    await effect?.update({ disabled: true });
    expect(seen.name).toBe(MAIL);
    await effect?.delete();

    expect(seen.effects.size).toBe(0);
    expect(before).toHaveLength(4);
    expect(after.map(({ hook }) => hook)).toEqual(["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"]);
    for (const { args } of after) expect((args[0] as Data).parent).toBe(seen);
  });

  it("stay on the one token, and go on world items", async () => {
    const [gm, player] = await seatsOn(createServer({ generation }), "gm", "player1");
    const [first, second] = [tokenActor(gm, "Rust Raider A"), tokenActor(gm, "Rust Raider B")];
    await first.items.contents[0]?.createEmbeddedDocuments("ActiveEffect", [DENTED]);
    const dented = [first, second, actorOf(gm, "Rust Raider")].map(({ items }) => items.contents[0]?.effects.size);
    expect(dented).toEqual([1, 0, 0]);
    expect(first.items.contents[0]?.name).toMatch(/Dented/);

    const entry = player.globals.game.items.getName(MAIL);
    await expect(entry?.createEmbeddedDocuments("ActiveEffect", [DENTED])).rejects.toThrow("lacks permission");
    await gm.globals.game.items.getName(MAIL)?.createEmbeddedDocuments("ActiveEffect", [DENTED]);
    expect(entry?.name).toBe(`${MAIL} (Dented)`);
  });

  it("fire no hook inside an item's data, and an item's update removes none", async () => {
    const [seat] = await seatsOn(createServer({ generation }), "player1");
    const calls = record(seat, "createActiveEffect", "updateActiveEffect");
    const data = { name: "Pot", type: "loot", effects: [DENTED] };
    const [pot] = await actorOf(seat, BRAM).createEmbeddedDocuments("Item", [data]);
    await pot?.update({ effects: [] });
    expect(pot?.name).toBe("Pot (Dented)");
    await pot?.update({ effects: [{ _id: idFor("Dented"), disabled: true }] });
    expect([pot?.name, calls]).toEqual(["Pot", []]);
  });

  it("enchant an unsaved item in order of priority", async () => {
    const [seat] = await seatsOn(createServer({ generation }), "player1");
    const effects = [
      enchantment([
        ["system.price.value", "add", "400"],
        ["system.price.value", "multiply", "2"],
        ["system.price.value", "add", "1", 5],
        ["system.price.denomination", "override", "gp"],
        ["system.rarity", "override", "rare"],
        ["system.properties", "add", "mgc"],
        ["system.properties", "add", "-ada"],
        ["system.armor.magicalBonus", "upgrade", "2"],
        ["system.armor.value", "downgrade", "14"],
      ]),
      enchantment([["name", "override", "Disabled"]], { disabled: true }),
      enchantment([["name", "override", "Template"]], { origin: null }),
      enchantment([["name", "override", "Its own"]], { origin: `Item.${idFor("Mail")}` }),
      enchantment([["name", "override", "For the wearer"]], { type: "base" }),
    ];
    const armor = { value: 16, magicalBonus: "1" };
    const system = { price: { value: 15, denomination: "sp" }, properties: ["ada"], armor };
    const data = { _id: idFor("Mail"), name: "Mail", type: "equipment", system, effects };
    const item = new seat.globals.Item.implementation(data);

    expect([item.name, item.parent, seat.link.writes]).toEqual(["Mail", null, 0]);
    expect(item.system).toMatchObject({
      price: { value: 432, denomination: "gp" },
      rarity: "rare",
      properties: new Set(["mgc"]),
      armor: { base: 16, value: 16, magicalBonus: "max(1, 2)" },
    });
    expect(item.toObject().system).toMatchObject(system);
  });

  it("do nothing, or throw, in the other generation's shape", async () => {
    const [seat] = await seatsOn(createServer({ generation }), "player1");
    const mail = itemOf(seat, BRAM, MAIL);
    const fields = { type: "enchantment", origin: ELSEWHERE };
    const foreign = effectData(generation === 13 ? 14 : 13, [["name", "override", "Odd"]], fields);
    const outcome = await mail.createEmbeddedDocuments("ActiveEffect", [foreign]).then(() => mail.name, String);
    expect(outcome).toMatch(generation === 13 ? MAIL : "system.changes");
  });
});

describe("what an item says of its source", () => {
  it("can be updated", async () => {
    const [seat] = await seatsOn(createServer(), "player1");
    const mail = itemOf(seat, BRAM, MAIL);
    const compendiumSource = seat.globals.game.packs.contents[0]?.index.contents[0]?.uuid;
    await mail.update({ "_stats.compendiumSource": compendiumSource });
    expect(mail._stats).toEqual({ compendiumSource, duplicateSource: null });
    expect(seat.globals.game.settings.get("dnd5e", "rulesVersion")).toBe("modern");
  });
});
