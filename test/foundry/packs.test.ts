import { describe, expect, it } from "vitest";
import { valueAt } from "../../src/core/paths";
import type { HostItem } from "../host";
import { Rig, WREN, type Player } from "../rig";
import { countOf, finish } from "../rig/steps";

const PACK = "world.chandlery";

/** The assistant edits the compendium. The GM and the player have read its index, and loaded none of its items. */
async function table(generation: 13 | 14) {
  const rig = new Rig({ generation });
  const [gm, editor, player] = await rig.seats("gm", "gm2", "player1");
  const pack = editor.globals.game.packs.get(PACK)!;
  await pack.configure({ locked: false });
  const add = async (data: object) => (await editor.globals.Item.create({ ...data }, { pack: PACK })) as HostItem;
  async function listed(seat: Player): Promise<Record<string, unknown>> {
    await rig.clock.pass(0);
    const items = await rig.clock.settle(seat.parts.catalogueItems(seat.liveEnv(), [PACK]));
    const packed = items.filter(({ uuid }) => uuid.startsWith("Compendium."));
    return Object.fromEntries(packed.map(({ source }) => [source.name, valueAt(source, "system.price.value")]));
  }
  return { rig, gm, player, pack, add, listed };
}

describe.each([13, 14] as const)("on v%i, when another user edits a compendium", (generation) => {
  it("the catalogue, which an import also matches against, follows", async () => {
    const { rig, gm, player, pack, add, listed } = await table(generation);
    const before = await listed(player);
    await listed(gm);
    const [changed, deleted] = await pack.getDocuments();
    const { [changed!.name]: _changed, [deleted!.name]: _deleted, ...kept } = before;
    await changed!.update({ name: "Tarred Rope", "system.price.value": 77 });
    await deleted!.delete();
    await add({ name: "Sextant", type: "loot", system: { price: { value: 40 } } });

    const after = { ...kept, "Tarred Rope": 77, Sextant: 40 };
    expect([await listed(player), await listed(gm), rig.errors]).toEqual([after, after, []]);
  });

  it("a container is made with what it holds now", async () => {
    const { gm, add, listed } = await table(generation);
    await listed(gm);
    const bag = await add({ name: "Sea Chest", type: "container", system: { price: { value: 4 } } });
    await add({ name: "Spyglass", type: "loot", system: { container: bag.id } });

    await finish(gm, WREN, String(await gm.do("start", WREN, { item: bag.uuid, buyMissing: true })));
    expect([countOf(gm, WREN, "Sea Chest"), countOf(gm, WREN, "Spyglass")]).toEqual([1, 1]);
  });
});
