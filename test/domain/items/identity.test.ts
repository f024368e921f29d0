import { describe, expect, it } from "vitest";
import { optionFor } from "../../../src/domain/blueprints/options";
import { keyToEdit } from "../../../src/domain/items/blueprint-for";
import { entryOf, loadEntries } from "../../../src/domain/items/identity";
import { optionFromName } from "../../../src/queries/blueprints/lists";
import { lister } from "../../../src/queries/catalogue";
import { demoWorld, idFor, type HostItem } from "../../host";
import { packItem, worldItem } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, WREN, type Player } from "../../rig";
import { campaign, drop, entry, inSeat, needOf, saveBlueprint, setQuality } from "../../rig/campaign";
import {
  actorAt,
  asSeen,
  cardsOf,
  countOf,
  finish,
  itemsNamed,
  parts,
  projectOf,
  start,
  stockOf,
  wealthOf,
} from "../../rig/steps";

const SWORD = "Ferry Sword";
const SABRE = "Boarding Sabre";
const LONE = { fromStash: false };

async function needing(...ingredients: object[]) {
  const table = await campaign();
  await saveBlueprint(table.gm, worldItem(table.gm, "Marsh Bow"), { ingredients });
  return table;
}

const dataOf = (seat: Player, item: HostItem) => seat.liveEnv().world.peek(item.uuid)!;
const entryUuid = (seat: Player, item: HostItem) => entryOf(seat.liveEnv(), dataOf(seat, item))?.uuid;

describe("an ingredient counts", () => {
  it("when it was handed out before the blueprint was written", async () => {
    const { gm, player1 } = await campaign();
    await drop(gm, SWORD, WREN);
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), { ingredients: [needOf(SWORD)] });
    await start(player1, WREN, "Marsh Bow");
    expect(countOf(gm, WREN, SWORD)).toBe(0);
  });

  it.each([
    ["is a compendium's namesake", { compendiumSource: `Compendium.other.gear.Item.${idFor("Elsewhere")}` }],
    ["names nothing", {}],
  ])("when it %s", async (_, _stats) => {
    const { gm, player1 } = await needing(needOf(SWORD));
    const sword = { ...worldItem(gm, SWORD).toObject(), name: "ferry\u00a0sword", _stats };
    await actorAt(player1, WREN).createEmbeddedDocuments("Item", [sword]);
    expect(projectOf(gm, WREN, await start(player1, WREN, "Marsh Bow")).status).toBe("active");
    expect(countOf(gm, WREN, "ferry")).toBe(0);
  });

  it("by a tag on the world's import of the compendium item that it came from", async () => {
    const { gm, player1 } = await needing({ count: 1, any: [{ tag: "steel" }] });
    await drop(player1, await packItem(player1, SABRE), WREN);
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow("needs 1, has 0");
    await saveBlueprint(gm, await gm.actions.importItem(await packItem(gm, SABRE)), { tags: ["steel"] });
    await start(player1, WREN, "Marsh Bow");
    expect(countOf(gm, WREN, SABRE)).toBe(0);
  });

  it("for everyone, when the GM dragged it from one character's sheet", async () => {
    const { gm, player1 } = await campaign();
    const option = optionFor(gm.liveEnv(), dataOf(gm, await drop(gm, await packItem(gm, SABRE), ISOLDE)));
    expect(option).toEqual({ uuid: (await packItem(gm, SABRE)).uuid, name: SABRE, type: "weapon" });
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), { ingredients: [{ count: 1, any: [option] }] });
    await drop(player1, await packItem(player1, SABRE), WREN);
    await start(player1, WREN, "Marsh Bow");
    expect([countOf(gm, WREN, SABRE), countOf(gm, ISOLDE, SABRE)]).toEqual([0, 1]);
  });

  it("after its entry is renamed, by which name it is then asked for", async () => {
    const { gm, player1 } = await needing(needOf(SWORD, 2));
    await drop(gm, SWORD, WREN);
    await worldItem(gm, SWORD).update({ name: "Cutlass" });
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow("Cutlass (needs 2, has 1)");
    await drop(gm, "Cutlass", WREN);
    await start(player1, WREN, "Marsh Bow");
    expect(countOf(gm, WREN, SWORD) + countOf(gm, WREN, "Cutlass")).toBe(0);
  });

  it("after its entry is deleted", async () => {
    const { gm, player1 } = await needing(needOf(SWORD));
    await drop(gm, SWORD, WREN);
    await worldItem(gm, SWORD).delete();
    await start(player1, WREN, "Marsh Bow");
    expect(countOf(gm, WREN, SWORD)).toBe(0);
  });

  it("when it is a material, beside the bill and never twice", async () => {
    const { gm, player1 } = await campaign();
    await gm.do("addStarters", null, { rulesets: ["ashen-age"] });
    const option = optionFor(gm.liveEnv(), dataOf(gm, worldItem(gm, "Parts (ML 1)")));
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), { ingredients: [{ count: 10, any: [option] }] });
    await gm.do("give", WREN, { material: parts(), worth: 15 });
    await expect(start(player1, WREN, "Marsh Bow", { buyMissing: false })).rejects.toThrow("7 gp 5 sp is missing");
    const before = wealthOf(gm, WREN);
    await start(player1, WREN, "Marsh Bow");
    expect([before - wealthOf(gm, WREN), stockOf(gm, WREN)]).toEqual([750, 0]);
  });
});

it("takes a feat as a tool", async () => {
  const { gm, player1 } = await campaign();
  const feat = await entry(gm, { name: "Bowyer", type: "feat" });
  await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), {
    tools: [{ count: 1, any: [optionFor(gm.liveEnv(), dataOf(gm, feat))] }],
  });
  await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow("Missing tool: Bowyer");
  await drop(gm, feat, WREN);
  await finish(gm, WREN, await start(player1, WREN, "Marsh Bow"));
  expect([countOf(gm, WREN, "Marsh Bow"), itemsNamed(gm, WREN, "Bowyer").length]).toEqual([1, 1]);
});

describe("what is not plain", () => {
  const SPECIAL: Record<string, (gm: Player, sword: HostItem) => Promise<unknown>> = {
    "of another quality": (gm, sword) => setQuality(gm, sword, { built: "fine", current: "fine" }),
    equipped: (_, sword) => sword.update({ "system.equipped": true }),
    attuned: (_, sword) => sword.update({ "system.attuned": true }),
    "renamed or changed": (_, sword) => sword.update({ name: "Ferry Sword of my Fathers" }),
  };

  it.each(Object.keys(SPECIAL))("(%s) gives way to a plain one, and goes only when picked", async (why) => {
    const { gm, player1 } = await needing(needOf(SWORD));
    const heirloom = await drop(gm, SWORD, WREN);
    await SPECIAL[why](gm, heirloom);
    const ids = () => itemsNamed(gm, WREN, SWORD).map(({ id }) => id);

    await drop(gm, SWORD, WREN);
    await start(player1, WREN, "Marsh Bow");
    expect(ids()).toEqual([heirloom.id]);
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow(new RegExp(`ordinary Ferry Sword.*${why}`));

    const plain = await drop(gm, SWORD, WREN);
    await start(player1, WREN, "Marsh Bow", { use: [heirloom.uuid] });
    expect(ids()).toEqual([plain.id]);
  });

  it("is not taken by its tag either", async () => {
    const { gm, player1 } = await needing({ count: 1, any: [{ tag: "martialm" }] });
    await (await drop(gm, SWORD, WREN)).update({ "system.price.value": 900 });
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow("Pick which");
  });

  it("comes back as it was, and not onto a plain stack", async () => {
    const { gm } = await needing(needOf(SWORD));
    const stack = await drop(gm, SWORD, WREN);
    await stack.update({ "system.quantity": 2 });
    const id = await start(gm, WREN, "Marsh Bow");
    await setQuality(gm, stack, { current: "poor" });
    await gm.do("cancel", WREN, { project: id });
    expect(itemsNamed(gm, WREN, SWORD).map(({ name }) => name)).toEqual([`${SWORD} (Poor)`, SWORD]);
  });

  it("can be picked only by its owner", async () => {
    const { player1 } = await needing(needOf("Balanced Dagger"));
    const use = [itemUuid("Balanced Dagger", ISOLDE)];
    await expect(start(player1, WREN, "Marsh Bow", { use })).rejects.toThrow("Only its owner");
  });

  it("needs the GM once when a player renamed it from something else", async () => {
    const { gm, player1 } = await needing(needOf("Tarred Rope"));
    const candles = await drop(player1, "Tallow Candle", WREN);
    await candles.update({ name: "Tarred Rope", "system.price": { value: 1, denomination: "gp" } });
    const id = await start(player1, WREN, "Marsh Bow", LONE);
    expect([projectOf(gm, WREN, id).status, countOf(gm, WREN, "Tarred Rope")]).toEqual(["awaiting-approval", 5]);
    expect(cardsOf(gm).at(-1)).toContain("Tarred Rope was renamed from Tallow Candle");
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect(projectOf(gm, WREN, await start(player1, WREN, "Marsh Bow", LONE)).status).toBe("active");
    expect(countOf(gm, WREN, "Tarred Rope")).toBe(3);
  });
});

describe.each([true, false])("a duplicate (sources recorded: %s)", (duplicateSource) => {
  async function homebrew(name: string) {
    const table = await campaign();
    const { gm } = table;
    const original = await gm.actions.importItem(await packItem(gm, SABRE));
    await saveBlueprint(gm, original, { fields: { price: 20, rarity: "common" } }, { allowed: true });
    const rare = await gm.actions.duplicateItem(original, { duplicateSource });
    await rare.update({
      name,
      "ownership.default": 2,
      system: { rarity: "rare", rarities: ["rare"], price: { value: 5000 } },
    });
    return { ...table, original, rare };
  }

  it.each(["Sabre of Storms", SABRE])("called %s is its own item, and so are its copies", async (name) => {
    const { gm, player1, rare } = await homebrew(name);
    await actorAt(gm, WREN).update({ "system.currency.gp": 9000 });
    const copy = await drop(player1, inSeat(player1, rare), WREN, { duplicateSource });
    for (const item of [rare, copy]) {
      const project = projectOf(gm, WREN, await start(player1, WREN, null, { item: item.uuid }));
      expect([project.job.price, project.job.rarity, project.status]).toEqual([5000, "rare", "awaiting-approval"]);
      expect(keyToEdit(gm.liveEnv(), dataOf(gm, item))).toBe(rare.uuid);
    }
  });

  it("does not serve for its ancestor", async () => {
    const { gm, player1, original, rare } = await homebrew("Sabre of Storms");
    await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), {
      ingredients: [{ count: 1, any: [{ uuid: original.uuid, name: SABRE }] }],
    });
    const copy = await drop(gm, rare, WREN, { duplicateSource });
    await expect(start(player1, WREN, "Marsh Bow", { use: [copy.uuid] })).rejects.toThrow("needs 1, has 0");
  });
});

describe("the entry of a carried item", () => {
  it("is the duplicate that it was dropped from, though it inherited the stamp of format 1", async () => {
    const { gm } = await campaign();
    const original = worldItem(gm, SWORD);
    await original.update({ "flags.make-and-mend.mark": { v: 1, source: original.uuid } });
    const duplicate = await gm.actions.duplicateItem(original);
    expect(entryUuid(gm, await drop(gm, duplicate, WREN))).toBe(duplicate.uuid);
  });

  it("is that of the carried item that it was duplicated from", async () => {
    const { gm } = await campaign();
    expect(entryUuid(gm, await gm.actions.duplicateItem(await drop(gm, SWORD, WREN)))).toBe(itemUuid(SWORD));
  });

  it("is by name the world's, then the edition's in use, and never a pack's contents", async () => {
    const torch = (id: string, rules: string, container: string | null = null) => ({
      _id: idFor(id),
      name: "Torch",
      type: "loot",
      system: { source: { rules }, container },
    });
    const documents = [torch("Packed", "2024", idFor("Kit")), torch("Old", "2014"), torch("New", "2024")];
    const { gm } = await campaign({ world: { packs: [{ ...demoWorld("dnd5e").packs[0], documents }] } });
    const [carried] = await actorAt(gm, WREN).createEmbeddedDocuments("Item", [{ name: "Torch", type: "loot" }]);
    await loadEntries(gm.liveEnv(), [dataOf(gm, carried)]);
    expect(entryUuid(gm, carried)).toBe(`Compendium.world.chandlery.Item.${idFor("New")}`);
    const own = await entry(gm, { name: "Torch", type: "loot" });
    expect(entryUuid(gm, carried)).toBe(own.uuid);
  });
});

describe("a hidden blueprint", () => {
  const listed = async (player: Player, actor: string) => {
    const env = player.liveEnv();
    return lister(
      env,
      player.me(),
      actor,
      await player.parts.catalogueItems(env, ["world.chandlery"]),
    )(Infinity).entries.map(({ item }) => item.source.name);
  };

  it("covers the compendium's namesake, and a character's copy of that", async () => {
    const { gm, player1 } = await campaign();
    const packed = await packItem(player1, SABRE);
    const carried = await drop(player1, packed, WREN);
    await saveBlueprint(gm, await entry(gm, { name: SABRE, type: "weapon" }), { hidden: true });
    for (const { uuid } of [packed, carried])
      await expect(start(player1, WREN, null, { item: uuid })).rejects.toThrow("does not know how");
    expect(await listed(player1, WREN)).not.toContain(SABRE);
  });

  it("on an item that only the GM sees is listed and made by who has learned it, and nobody else", async () => {
    const { gm, player1, player2 } = await campaign();
    const secret = (await gm.globals.Item.create({
      name: "Moon Key",
      type: "loot",
      system: { price: { value: 10 } },
    }))!;
    await saveBlueprint(gm, secret, { hidden: true }, { learnedBy: [WREN] });
    const lists = [await listed(player1, WREN), await listed(player1, BRAM), await listed(player2, ISOLDE)];
    expect(lists.map((names) => names.includes("Moon Key"))).toEqual([true, false, false]);
    await expect(start(player2, ISOLDE, null, { item: secret.uuid })).rejects.toThrow("not one that you can see");
    await finish(gm, WREN, await start(player1, WREN, null, { item: secret.uuid }));
    expect(countOf(gm, WREN, "Moon Key")).toBe(1);
  });
});

it("takes a typed name for the loose item, not its namesake in a pack", async () => {
  const { gm } = await campaign();
  const pack = await entry(gm, { name: "Sutler's Pack", type: "container" });
  await entry(gm, { name: "Hardtack", type: "consumable", system: { container: pack.id } });
  const loose = await entry(gm, { name: "Hardtack", type: "consumable" });
  expect(optionFromName(gm.liveEnv(), gm.liveEnv().world.worldItems(), "ingredients", "hardtack")).toMatchObject({
    value: { uuid: loose.uuid },
  });
  await entry(gm, { name: "Hardtack", type: "consumable" });
  expect(optionFromName(gm.liveEnv(), gm.liveEnv().world.worldItems(), "ingredients", "hardtack").ok).toBe(false);
});
