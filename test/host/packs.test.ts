import { describe, expect, it } from "vitest";
import { createServer, demoWorld, idFor, type Generation, type Seat } from ".";
import { packItem, record, seatsOn } from "./testing";

const PACK = "world.chandlery";
const SPYGLASS = "Brass Spyglass";

const packOf = (seat: Seat) => seat.globals.game.packs.get(PACK);
const namesIn = (seat: Seat) => packOf(seat)?.index.map(({ name }) => name) ?? [];

describe.each<Generation>([13, 14])("a compendium on v%i", (generation) => {
  it("takes a GM's writes once unlocked, and on v14 tells only those who loaded the item", async () => {
    const [gm, reader, idle] = await seatsOn(createServer({ generation }), "gm", "player1", "player2");
    const [spyglass, loaded] = [await packItem(gm, SPYGLASS), await packItem(reader, SPYGLASS)];
    await expect(spyglass.update({ name: "Telescope" })).rejects.toThrow("locked");
    await packOf(gm)?.configure({ locked: false });
    await expect(loaded.update({ name: "Mine" })).rejects.toThrow("lacks permission");

    const heard = record(idle, "updateItem", "createItem", "updateCompendium");
    await spyglass.update({ name: "Telescope" });
    const nail = await gm.globals.Item.create({ name: "Nail", type: "loot" }, { pack: PACK });
    expect([loaded.name, nail?.pack]).toEqual(["Telescope", PACK]);
    expect(namesIn(gm)).toEqual(expect.arrayContaining(["Telescope", "Nail"]));
    expect([heard.length, namesIn(idle).includes("Telescope")]).toEqual(generation === 13 ? [4, true] : [0, false]);

    await spyglass.createEmbeddedDocuments("ActiveEffect", [{ name: "Polished" }]);
    expect(loaded.effects.map(({ name }) => name)).toEqual(["Polished"]);
    await spyglass.delete();
    expect(await reader.globals.fromUuid(spyglass.uuid)).toBeNull();
    expect(idle.globals.fromUuidSync(spyglass.uuid) === null).toBe(generation === 13);
  });

  it("can be read by a player from whom it is hidden", async () => {
    const packs = demoWorld("dnd5e").packs.map((pack) => ({ ...pack, gmOnly: true }));
    const [player] = await seatsOn(createServer({ generation, world: { packs } }), "player1");
    const index = await packOf(player)?.getIndex({ fields: ["system.price"] });
    expect(index?.get(idFor(SPYGLASS))).toHaveProperty("system.price.value", 200);
    expect([packOf(player)?.visible, (await packItem(player, SPYGLASS)).visible]).toEqual([false, false]);
  });
});
