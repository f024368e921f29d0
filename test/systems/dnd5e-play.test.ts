import { describe, expect, it } from "vitest";
import { componentsOf } from "../../src/systems/dnd5e/components";
import { idFor } from "../host/common/data";
import { effectData } from "../host/testing";
import { BRAM, ID, ISOLDE, itemUuid, RAIDER, WREN } from "../rig";
import { campaign, drop, inSeat, setQuality } from "../rig/campaign";
import { pass, savePlace } from "../rig/places";
import { blankScroll, give, spellData, tidalTemplate, worldEntry } from "../rig/products";
import { windowsOf } from "../rig/screen";
import { actorAt, asSeen, cardsOf, configure, countOf, finish, itemsNamed, start, wealthOf } from "../rig/steps";

const SWORD = { type: { value: "martialM", baseItem: "longsword" }, price: { value: 15 }, properties: ["ver"] };

async function table(options: Parameters<typeof campaign>[0] = {}) {
  const seats = await campaign(options);
  const { rig, gm, player1 } = seats;
  await configure(gm, "world", { ruleset: "dnd-2024", askMagic: false });
  const skills = { "system.skills.arc.value": 1, "system.tools.smith.value": 1 };
  await actorAt(gm, WREN).update({ "system.currency.gp": 9000, ...skills });
  const spell = (level: number, materials: object = {}, more: object = {}) => {
    const data = spellData("Sea Spray", level);
    return give(gm, WREN, { ...data, system: { ...data.system, properties: ["material"], materials, ...more } });
  };
  const made = async (item: { uuid: string }, choices: object = {}) =>
    finish(gm, WREN, await start(gm, WREN, null, { item: item.uuid, overrule: true, ...choices }));
  return { ...seats, ...(await windowsOf(rig, player1, WREN)), spell, made };
}

describe("a spell's components", () => {
  it.each([
    ["powdered coral worth 200+ GP, which the spell consumes", true, 200, 0],
    ["salt worth 1,500+ GP, which the spell consumes", false, 1500, 0],
    ["a pearl worth 100+ GP", false, 0, 100],
    ["oil worth 250+ GP, which the spell consumes, and four shells worth 50+ GP each", true, 250, 200],
    ["a gem worth 1,000+ GP and a bar worth 100+ GP, all of which the spell consumes", true, 1100, 0],
    ["a drop of brine", false, 0, 0],
  ])("are priced from their text: %s", (value, consumed, cost, kept) => {
    const source = { system: { properties: ["material"], materials: { value, consumed, cost: 0 } } };
    expect(componentsOf({ source })).toMatchObject({ cost, kept, isUnread: false });
  });

  it("are paid for when they are consumed", async () => {
    const { gm, spell, made } = await table();
    const before = wealthOf(gm, WREN);
    await made(await spell(3, { value: "coral worth 200+ GP, which the spell consumes", consumed: true, cost: 0 }));
    expect(before - wealthOf(gm, WREN)).toBe(350_00);
  });

  it("are put to the GM when their text cannot be read", async () => {
    const { spell, dialog } = await table();
    const { uuid } = await spell(1, { value: "Korallenstaub im Wert von 200 GM", consumed: true });
    expect(await dialog({ item: uuid })).toMatch(/could not be read: “Korallenstaub im Wert von 200 GM”.*Ask the GM/);
  });

  it("may be a pouch or a focus, as a spellbook is for a wizard alone", async () => {
    const { gm, spell, dialog } = await table();
    const { uuid } = await spell(1, { value: "a drop of brine" });
    await give(gm, WREN, { name: "Spellbook", type: "loot" });
    expect(await dialog({ item: uuid })).toContain("needs a Component Pouch, a spellcasting focus");
    await give(gm, WREN, { name: "Wizard", type: "class", system: { levels: 1 } });
    expect(await dialog({ item: uuid })).not.toContain("needs a Component Pouch");
  });
});

describe("a scroll", () => {
  it("is in the Workshop for each of the character's spells", async () => {
    const { gm, workshop } = await table();
    await give(gm, WREN, spellData("Sea Spray", 1));
    expect(await workshop()).toContain("Spell Scroll: Sea Spray");
  });

  it("is scribed at a higher level, for that level's cost", async () => {
    const { gm, spell, made } = await table();
    const [blank, before] = [await worldEntry(gm, blankScroll(3, 300)), wealthOf(gm, WREN)];
    await made(blank, { spell: (await spell(1)).uuid });
    expect(before - wealthOf(gm, WREN)).toBe(150_00);
    expect(itemsNamed(gm, WREN, "Spell Scroll")[0].flags.dnd5e).toMatchObject({
      scaling: 2,
      spellLevel: { value: 3, base: 1 },
    });
  });

  it("keeps its DC when it is handed to someone who has another's", async () => {
    const blank = { ...blankScroll(1, 50), _id: "dmgSpellScroll1s" };
    const { gm, spell, made } = await table({
      world: { packs: [{ id: "dnd5e.equipment24", title: "Equipment", type: "Item", documents: [blank] }] },
    });
    const spray = await spell(1);
    await made(spray);
    await actorAt(gm, WREN).update({ "system.attributes.spellcasting": "int", "system.abilities.int.value": 20 });
    await made(spray);
    for (const scroll of itemsNamed(gm, WREN, "Spell Scroll")) await drop(gm, scroll, BRAM);
    const dcs = itemsNamed(gm, BRAM, "Spell Scroll").map(
      ({ system }) => system.activities.get(idFor("Dodge")).save.dc.formula,
    );
    expect(dcs).toEqual(["10", "15"]);
  });

  it("gives what it summons the scribe's attack bonus and DC, and can be salvaged", async () => {
    const { gm, player1, spell, made } = await table();
    await made(await spell(2, {}, { activities: { [idFor("Call")]: { _id: idFor("Call"), type: "summon" } } }));
    const [scroll] = itemsNamed(gm, WREN, "Spell Scroll");
    expect(scroll.system.activities.get(idFor("Call")).flat).toEqual({ attack: "2", save: "10" });
    await player1.do("salvage", WREN, { item: scroll.id, count: 1 });
    expect(cardsOf(gm).at(-1)).toContain("50 gp of Raw materials");
  });
});

describe("a character's own sword", () => {
  const magicSword = (gm) =>
    worldEntry(gm, {
      name: "Longsword +1",
      type: "weapon",
      system: { ...SWORD, price: { value: 415 }, rarity: "uncommon", magicalBonus: 1, properties: ["ver", "mgc"] },
    });

  it("is the base of a whole magic item, and keeps its name", async () => {
    const { gm, made } = await table();
    const [own, before] = [
      await give(gm, WREN, { name: "Oathkeeper", type: "weapon", system: SWORD }),
      wealthOf(gm, WREN),
    ];
    await made(await magicSword(gm), { onto: own.uuid });
    expect(own.name).toBe("Oathkeeper +1");
    expect(own.system).toMatchObject({
      rarity: "uncommon",
      magicalBonus: "1",
      price: { value: 415 },
      magicAvailable: true,
    });
    expect(before - wealthOf(gm, WREN)).toBe(200_00);
  });

  it("is enchanted by an artisan, once the GM approves", async () => {
    const { rig, gm, player2 } = await table();
    await actorAt(gm, ISOLDE).update({ "system.currency.gp": 900 });
    const own = await give(gm, ISOLDE, { name: "Oathkeeper", type: "weapon", system: SWORD });
    const { artisans } = await savePlace(rig, gm, { name: "Town", artisans: [{ name: "Hale", markup: 0 }] });
    const order = { item: (await magicSword(gm)).uuid, onto: own.uuid, artisan: artisans[0].id };
    const project = String(await player2.do("commission", ISOLDE, order));
    expect(cardsOf(gm).at(-1)).toContain("An artisan would enchant the character’s own item.");
    await gm.do("approve", ISOLDE, asSeen(gm, ISOLDE, project));
    await pass(gm, 10);
    expect(own.name).toBe("Oathkeeper +1");
    expect(own.flags[ID].mark.story.map(gm.say).join()).toContain("Hale");
  });
});

describe("a missing tool", () => {
  async function withoutTools() {
    const seats = await table();
    const { uuid } = await worldEntry(seats.gm, { name: "Longsword", type: "weapon", system: SWORD });
    return { ...seats, item: uuid };
  }

  it("is listed with the needs, and can be bought where it is sold", async () => {
    const { rig, gm, dialog, item } = await withoutTools();
    await give(gm, RAIDER, {
      name: "Smith's Tools",
      type: "tool",
      system: { type: { baseItem: "smith" }, price: { value: 20 } },
    });
    await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER, markup: 0 }] });
    expect(await dialog({ item }, "Buy for 20 gp")).toContain("Smith's Tools Not carried");
    expect(countOf(gm, WREN, "Smith's Tools")).toBe(1);
  });

  it("can be borrowed, if the GM approves", async () => {
    const { gm, player1, dialog, item } = await withoutTools();
    await dialog({ item }, "Ask the GM to borrow it", "Ask the GM");
    const [{ id, status }] = player1.api.projects(WREN);
    expect(status).toBe("awaiting-approval");
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    await finish(gm, WREN, id);
    expect(countOf(gm, WREN, "Longsword")).toBe(1);
  });
});

it("starts the dialog at a bundle of arrows, and the API at one", async () => {
  const { gm, screen } = await table();
  const system = { identifier: "arrows", type: { value: "ammo" }, price: { value: 1 }, quantity: 20 };
  const arrows = await worldEntry(gm, { name: "Arrows", type: "consumable", system });
  expect(await screen.look((windows) => windows.openCraft({ item: arrows.uuid }, WREN))).toMatch(
    /name="craft.job.quantity"[^>]*value="20"/,
  );
  expect(gm.api.jobFor(WREN, arrows).quantity).toBe(1);
});

it("keeps the damage of gear that is dragged off an NPC", async () => {
  const { rig, gm } = await campaign();
  const [entry] = await rig.clock.settle(gm.globals.game.packs.get("world.chandlery").getDocuments({ type: "weapon" }));
  const carried = await drop(gm, entry, RAIDER);
  await setQuality(gm, carried, { current: "poor" });
  await rig.clock.pass(100);
  expect((await drop(gm, carried, BRAM)).name).toBe(`${entry.name} (Poor)`);
});

it("sells a filled pack with its contents, and not the contents alone", async () => {
  const { rig, gm, player1 } = await table();
  const pack = await give(gm, RAIDER, { name: "Camp Pack", type: "container", system: { price: { value: 10 } } });
  const rope = await give(gm, RAIDER, {
    name: "Cord",
    type: "loot",
    system: { price: { value: 1 }, quantity: 3, container: pack.id },
  });
  await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER, markup: 0 }] });
  await expect(player1.do("buyFromMerchant", WREN, { ware: rope.uuid, count: 1 })).rejects.toThrow("not for sale");
  await player1.do("buyFromMerchant", WREN, { ware: pack.uuid, count: 1 });
  expect(itemsNamed(gm, WREN, "Cord")[0].system).toMatchObject({
    quantity: 3,
    container: itemsNamed(gm, WREN, "Camp Pack")[0].id,
  });
  expect(countOf(gm, RAIDER, "Cord")).toBe(0);
});

describe("under dnd5e 6", () => {
  it("an item that was enchanted and damaged under 5.3 is still right, and a project still delivers", async () => {
    const { rig, gm } = await campaign({ generation: 14 });
    await configure(gm, "world", { quality: true });
    await actorAt(gm, WREN).update({ "system.currency.gp": 9000 });
    const [template, sword, dagger] = [
      await tidalTemplate(gm),
      await drop(gm, "Ferry Sword", WREN),
      await drop(gm, "Balanced Dagger", WREN),
    ];
    const enchanting = (onto) => start(gm, WREN, null, { item: template.uuid, enchantment: "Tidal", onto: onto.uuid });
    await finish(gm, WREN, await enchanting(sword));
    await setQuality(gm, sword, { built: "fine", current: "fine" });
    const [open, bonus] = [await enchanting(dagger), Number(sword.system.damageBonus ?? sword.system.damage.bonus)];

    const later = await campaign({ system: "dnd5e-6", world: rig.server.dump() });
    await later.rig.clock.pass(100);
    const migrated = inSeat(later.gm, sword);
    expect(migrated.name).toBe("Tidal Ferry Sword (Fine)");
    expect(bonus).toBe(1);
    expect(Number(migrated.system.damage.bonus)).toBe(bonus);
    expect(later.gm.liveEnv().system.facts(later.gm.liveEnv().world.peek(sword.uuid)).rarity).toBe("uncommon");
    await finish(later.gm, WREN, open);
    expect(inSeat(later.gm, dagger).name).toBe("Tidal Balanced Dagger");
    expect(inSeat(later.gm, dagger).system.rarity).toBe("uncommon");
  });

  it("a template names its enchantment in a compendium of effects", async () => {
    const effect = effectData(
      14,
      [
        ["name", "override", "Briny {}"],
        ["system.rarities", "add", "rare"],
      ],
      { _id: idFor("Briny"), name: "Briny", type: "enchantment", transfer: false },
    );
    const { gm, made } = await table({
      system: "dnd5e-6",
      world: { packs: [{ id: "world.effects", title: "Effects", type: "ActiveEffect", documents: [effect] }] },
    });
    const enchant = {
      _id: idFor("Enchant"),
      type: "enchant",
      effects: [{ uuid: `Compendium.world.effects.ActiveEffect.${effect._id}` }],
    };
    const template = await worldEntry(gm, {
      name: "Briny Weapon",
      type: "weapon",
      system: { activities: { [enchant._id]: enchant } },
    });
    await made(template, { onto: itemUuid("Ferry Sword") });
    expect(itemsNamed(gm, WREN, "Briny Ferry Sword")[0].system.rarity).toBe("rare");
  });

  it("a check has the bonuses from their new places", async () => {
    const { gm } = await campaign({ system: "dnd5e-6" });
    const rollOf = () => gm.liveEnv().system.talent(gm.liveEnv().world.actor(WREN), "Survival");
    const { modifier } = rollOf();
    await actorAt(gm, WREN).update({ "system.skills.sur.roll.bonus": "2", "system.rolls.ability.skill.bonus": "1d4" });
    expect(rollOf().formula).toBe(`1d20 + ${modifier + 2} + 1d4`);
  });
});
