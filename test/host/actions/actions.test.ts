import { describe, expect, it } from "vitest";
import { createServer, idFor, type HostItem, type ServerOptions } from "..";
import { getProperty } from "../common/data";
import { actorOf, effectData, itemOf, packItem, record, seatsOn, tokenActor, tokenOf, worldItem } from "../testing";

const WREN = "Wren Tallow";
const BRAM = "Bram Ironwood";
const PISTOL = "Clockwork Pistol";

async function table(options?: ServerOptions) {
  const [gm, player] = await seatsOn(createServer(options), "gm", "player1");
  return { gm, player, wren: actorOf(gm, WREN), bram: actorOf(gm, BRAM) };
}

describe("copies", () => {
  it("name their nearest original, and inherit flags and the compendium source", async () => {
    const { gm, player, wren, bram } = await table();
    const original = await packItem(gm, gm.globals.game.packs.contents[0]?.index.contents[0]?.name ?? "");
    const imported = await gm.actions.importItem(original);
    await imported.setFlag("world", "mark", 1);
    const duplicate = await gm.actions.duplicateItem(imported);
    const dropped = (await gm.actions.dropItem(duplicate, wren)) as HostItem;
    const passed = (await gm.actions.dropItem(dropped, bram)) as HostItem;

    const chain = [imported, duplicate, dropped, passed];
    const stored = chain.map(({ uuid }) => player.globals.fromUuidSync(uuid) as HostItem);
    expect(stored.map(({ _stats }) => _stats.duplicateSource)).toEqual([
      null,
      imported.uuid,
      duplicate.uuid,
      dropped.uuid,
    ]);
    for (const { _stats, flags } of stored)
      expect([_stats.compendiumSource, flags]).toEqual([original.uuid, { world: { mark: 1 } }]);
    expect(new Set([original, ...chain].map(({ id }) => id)).size).toBe(5);
    expect(stored.map(({ visible }) => visible)).toEqual([false, false, true, true]);
    expect([duplicate.name, duplicate._stats.duplicateSource]).toEqual([`${original.name} (Copy)`, duplicate.uuid]);
  });

  it("name only an ancestor in a build that sets no duplicateSource", async () => {
    const { gm, wren } = await table({ generation: 14 });
    const duplicate = await gm.actions.duplicateItem(worldItem(gm, PISTOL));
    const dropped = await gm.actions.dropItem(duplicate, wren, { duplicateSource: false });
    expect(dropped?._stats.duplicateSource).toBe(worldItem(gm, PISTOL).uuid);
  });

  it("are a player's to make only on their own actor", async () => {
    const { player } = await table();
    expect((await player.actions.duplicateItem(itemOf(player, WREN, PISTOL))).actor?.name).toBe(WREN);
    await expect(player.actions.duplicateItem(worldItem(player, PISTOL))).rejects.toThrow("lacks permission");
  });
});

describe("dnd5e", () => {
  it("merges dropped consumables by compendium source, name and container", async () => {
    const { gm, bram } = await table();
    const arrows = worldItem(gm, "Reed Arrows");
    const drop = async (container?: HostItem) => (await gm.actions.dropItem(arrows, bram, { container })) as HostItem;
    expect(await drop()).not.toBe(await drop());

    await arrows.update({ "_stats.compendiumSource": `Compendium.world.gone.Item.${arrows.id}`, "system.quantity": 5 });
    const stack = await drop();
    await arrows.setFlag("world", "bent", true);
    expect(await drop()).toBe(stack);
    expect([stack.system.quantity, stack.flags]).toEqual([10, {}]);
    const [bag] = await bram.createEmbeddedDocuments("Item", [{ name: "Bag", type: "container" }]);
    expect((await drop(bag)).system.container).toBe(bag?.id);
    await stack.update({ name: "Bent Arrows" });
    expect(await drop()).not.toBe(stack);
  });

  it.each([13, 14] as const)(
    "enchants from a template on v%i, and macros go by the stored name",
    async (generation) => {
      const { gm, player } = await table({ generation });
      const [plus, glow] = [idFor("Plus"), idFor("Glow")];
      const activity = {
        type: "enchant",
        effects: [{ _id: plus, riders: { effect: [glow] } }],
        restrictions: { type: "weapon" },
      };
      const effects = [
        effectData(13, [["name", "override", "{} +1"]], { _id: plus, type: "enchantment", disabled: true }),
        { _id: glow, name: "Glow" },
      ];
      const data = {
        name: "Oil",
        type: "consumable",
        effects,
        system: { activities: { [idFor("Enchant")]: activity } },
      };
      const oil = (await gm.globals.Item.create(data)) as HostItem;
      const pistol = itemOf(gm, WREN, PISTOL);
      const effect = await gm.actions.enchant(oil, pistol);
      expect([pistol.name, effect?.id, effect?.origin]).toEqual([
        `${PISTOL} +1`,
        plus,
        `${oil.uuid}.Activity.${idFor("Enchant")}`,
      ]);
      expect(pistol.effects.getName("Glow")?.flags).toEqual({ dnd5e: { dependentOn: plus } });
      const mail = itemOf(gm, BRAM, "Riveted Mail");
      await expect(gm.actions.enchant(oil, mail)).rejects.toThrow("cannot be applied");
      expect(await mail.createEmbeddedDocuments("ActiveEffect", [effect?.toObject() ?? {}])).toEqual([]);

      expect(await player.actions.runItemMacro(PISTOL)).toBeDefined();
      await pistol.update({ name: `${PISTOL} (Worn)` });
      expect(await player.actions.runItemMacro(PISTOL)).toBeUndefined();
      expect(player.notifications).toMatchObject([{ type: "warn" }]);
    },
  );

  it("copies every flag in a Wild Shape, and a GM's revert deletes the copy", async () => {
    const { gm, wren } = await table();
    await wren.setFlag("world", "project", "sword");
    const shaped = await gm.actions.transform(wren, actorOf(gm, "Rust Raider"));
    expect(shaped.flags).toMatchObject({
      world: { project: "sword" },
      dnd5e: { originalActor: wren.id, isPolymorphed: true },
    });
    expect([getProperty(shaped.system, "currency.gp"), shaped.items.has(idFor(PISTOL))]).toEqual([0, false]);
    expect(tokenActor(gm, WREN)).toBe(shaped);
    await shaped.update({ "system.attributes.hp.value": 3 });

    expect(await gm.actions.revertForm(shaped)).toBe(wren);
    expect([gm.globals.game.actors.has(shaped.id), getProperty(wren.system, "attributes.hp.value")]).toEqual([
      false,
      3,
    ]);
    expect(tokenActor(gm, WREN)).toBe(wren);
  });

  it("lets a player transform once allowed, and their revert leaves the copy", async () => {
    const { gm, player } = await table({ generation: 14 });
    const shape = () => player.actions.transform(actorOf(player, WREN), actorOf(player, "Rust Raider"));
    await expect(shape()).rejects.toThrow("may not transform");
    await gm.globals.game.settings.set("dnd5e", "allowPolymorphing", true);
    await expect(shape()).rejects.toThrow("lacks permission");
    await gm.globals.game.settings.set("core", "permissions", { ACTOR_CREATE: [1, 2, 3, 4] });
    const shaped = await shape();
    await player.actions.revertForm(shaped);
    expect(actorOf(gm, shaped.name).flags.dnd5e).toEqual({ originalActor: idFor(WREN) });
  });

  it("makes an unlinked token anew from its earlier delta", async () => {
    const { gm, bram } = await table();
    const raider = tokenActor(gm, "Rust Raider A");
    const carried = raider.items.map(({ id }) => id);
    await raider.setFlag("world", "project", "begun");
    await gm.actions.transform(raider, bram);
    await raider.setFlag("world", "project", "done");
    const reverted = await gm.actions.revertForm(raider);
    expect([reverted.getFlag("world", "project"), reverted.items.map(({ id }) => id)]).toEqual(["begun", carried]);
    expect(gm.globals.fromUuidSync(raider.uuid)).toBeNull();
  });
});

describe("others", () => {
  it("worldbuilding finds an item in a formula by its name", async () => {
    const { gm, wren } = await table({ system: "worldbuilding" });
    const pistol = itemOf(gm, WREN, PISTOL);
    await pistol.update({ "system.attributes.aim": { value: 4, dtype: "Number" } });
    expect(await gm.actions.rollFormula(wren, "1 + @items.clockwork-pistol.aim")).toBe(5);
    await pistol.update({ name: `${PISTOL} (Worn)` });
    expect(await gm.actions.rollFormula(wren, "1 + @items.clockwork-pistol.aim")).toBe(1);
  });

  it.each([
    { there: "default", quantity: 1, arriving: "default", stacks: true },
    { there: "no", quantity: 1, arriving: "default", stacks: false },
    { there: "default", quantity: 1, arriving: "no", stacks: true },
    { there: "no", quantity: 2, arriving: "no", stacks: true },
  ])("Item Piles stacks by name: %o", async ({ there, quantity, arriving, stacks }) => {
    const { gm, wren, bram } = await table();
    const remnants = (canStack: string, quantity: number, value: number) => [
      { name: "Remnants", type: "loot", system: { quantity, price: { value } }, "flags.item-piles.item": { canStack } },
    ];
    const [stack] = await bram.createEmbeddedDocuments("Item", remnants(there, quantity, 1));
    const [given] = await wren.createEmbeddedDocuments("Item", remnants(arriving, 1, 9));
    expect((await gm.actions.pileTransfer(given as HostItem, bram)) === stack).toBe(stacks);
    expect(wren.items.getName("Remnants")).toBeUndefined();
  });

  it.each([false, true])(
    "midi-qol works damage out for the attacker and applies it as the GM, namesCard %s",
    async (namesCard) => {
      const { gm, player, bram } = await table();
      const hooks = ["dnd5e.calculateDamage", "midi-qol.isDamaged", "dnd5e.applyDamage", "midi-qol.RollComplete"];
      const [attacker, applier] = [record(player, ...hooks), record(gm, ...hooks)];
      player.scriptDice([7, 10]);
      await player.actions.midiDamage(itemOf(player, WREN, PISTOL), [actorOf(player, BRAM)], { namesCard });

      expect(attacker.map(({ hook }) => hook)).toEqual(hooks.toSpliced(2, 1));
      expect(applier).toMatchObject([
        { hook: "dnd5e.applyDamage", args: [{ id: bram.id }, 10, { midi: { isHit: true } }] },
      ]);
      expect(getProperty(applier, "0.args.2.origin.flags.dnd5e.item.id")).toBe(namesCard ? idFor(PISTOL) : undefined);
      expect(getProperty(bram.system, "attributes.hp.value")).toBe(22);
    },
  );

  it("the selected token speaks, even a hidden one, unless an actor is given", async () => {
    const { gm, wren } = await table();
    const token = tokenOf(gm, "Rust Raider A");
    expect([token.hidden, token.displayName]).toEqual([false, gm.globals.CONST.TOKEN_DISPLAY_MODES.NONE]);
    await token.update({ hidden: true });
    gm.actions.controlToken(token);
    expect(gm.globals.ChatMessage.getSpeaker({ actor: null })).toMatchObject({ token: token.id, alias: token.name });
    expect(gm.globals.ChatMessage.getSpeaker({ actor: wren })).toMatchObject({ token: null, alias: WREN });
  });
});
