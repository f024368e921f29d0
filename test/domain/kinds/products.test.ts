import { describe, expect, it } from "vitest";
import { valueAt } from "../../../src/core/paths";
import { idFor, type HostItem } from "../../host";
import { BRAM, ID, ISOLDE, itemUuid, WREN, type Player } from "../../rig";
import { campaign, drop, inSeat, saveBlueprint, setQuality } from "../../rig/campaign";
import { substanceOf } from "../../rig/compare";
import {
  blankScroll,
  dentedShield,
  give,
  kitData,
  runeData,
  runedSword,
  spellData,
  tidalTemplate,
  worldEntry,
} from "../../rig/products";
import { actorAt, configure, countOf, finish, itemsNamed, projectOf, rule, start, undo } from "../../rig/steps";

const begin = (seat: Player, item: { uuid: string }, choices: object = {}) =>
  start(seat, WREN, null, { item: item.uuid, ...choices });

const made = async (gm: Player, item: { uuid: string }, choices?: object) =>
  finish(gm, WREN, await begin(gm, item, choices));

const stored = (item: HostItem, path: string) => valueAt(item._source, path);

const priceOf = (gm: Player, item: HostItem, choices: object) => gm.api.jobFor(WREN, item, { ...choices }).price;

async function table(options: Parameters<typeof campaign>[0] = {}) {
  const seats = await campaign(options);
  if (options.system === "pf2e")
    await give(seats.gm, WREN, { ...seats.gm.liveEnv().system.coinItem!("gp"), "system.quantity": 9000 });
  else await actorAt(seats.gm, WREN).update({ "system.currency.gp": 9000 });
  return seats;
}

describe("a dnd5e scroll", () => {
  it("has the scribe's DC and attack, is used up, and goes with undo", async () => {
    const { gm } = await table();
    await actorAt(gm, WREN).update({ "system.attributes.spellcasting": "int", "system.abilities.int.value": 18 });
    const spell = await worldEntry(gm, spellData("Sea Spray", 1));
    expect(priceOf(gm, spell, {})).toBe(50);
    await made(gm, spell);
    const [scroll] = itemsNamed(gm, WREN, "Spell Scroll: Sea Spray");
    expect(stored(scroll, `system.activities.${idFor("Dodge")}`)).toMatchObject({
      save: { dc: { calculation: "", formula: "14" } },
      range: { value: "60", override: true },
      duration: { concentration: true },
      consumption: { targets: [{ type: "itemUses", value: "1" }] },
    });
    expect(stored(scroll, `system.activities.${idFor("Hurl")}.attack`)).toEqual({ flat: true, bonus: "6" });
    await undo(gm, WREN);
    expect(itemsNamed(gm, WREN, "Spell Scroll")).toEqual([]);
  });

  it("holds a cantrip at the scribe's level", async () => {
    const { gm } = await table();
    await actorAt(gm, WREN).items.getName("Wayfarer")!.update({ "system.levels": 11 });
    await made(gm, await worldEntry(gm, spellData("Cold Snap", 0)));
    const [scroll] = itemsNamed(gm, WREN, "Spell Scroll");
    expect(stored(scroll, "flags.dnd5e")).toMatchObject({ scaling: 2, spellLevel: { value: 2, base: 0 } });
  });

  it("is made from a blank of the spell's level, at the blank's price", async () => {
    const { gm } = await table();
    const blank = await worldEntry(gm, blankScroll(2, 80));
    const [third, second] = [
      await worldEntry(gm, spellData("Sea Spray", 3)),
      await worldEntry(gm, spellData("Rip Tide", 2)),
    ];
    await expect(begin(gm, blank, { spell: third.uuid })).rejects.toThrow(
      "Spell Scroll, Level 2 cannot hold Sea Spray.",
    );
    await expect(begin(gm, blank, { spell: blank.uuid })).rejects.toThrow("is not a spell");
    expect(priceOf(gm, blank, { spell: second })).toBe(80);
    await made(gm, blank, { spell: second.uuid });
    expect(countOf(gm, WREN, "Spell Scroll: Rip Tide")).toBe(1);
  });

  it("needs the GM once a player has changed the spell", async () => {
    const { gm, player1 } = await table();
    await configure(gm, "world", { askMagic: false });
    const own = inSeat(player1, await drop(gm, await worldEntry(gm, spellData("Rip Tide", 2)), WREN));
    expect(projectOf(gm, WREN, await begin(player1, own)).status).toBe("active");
    const given = await give(gm, WREN, spellData("Homebrew", 1));
    expect(projectOf(gm, WREN, await begin(player1, given)).status).toBe("active");
    const invented = await give(player1, WREN, spellData("Invented", 1));
    expect(projectOf(gm, WREN, await begin(player1, invented)).status).not.toBe("active");
    await own.update({ "system.level": 0 });
    expect(projectOf(gm, WREN, await begin(player1, own)).status).not.toBe("active");
  });

  it("is not made of a spell that is hidden, and no spell is repaired or salvaged", async () => {
    const { gm, player1 } = await table();
    const blank = await worldEntry(gm, blankScroll(1, 50));
    const unseen = await worldEntry(gm, { ...spellData("Drown", 1), ownership: { default: 0 } });
    await expect(begin(player1, blank, { spell: unseen.uuid })).rejects.not.toThrow("Drown");
    const own = await drop(gm, await worldEntry(gm, spellData("Sea Spray", 1)), WREN);
    await expect(begin(gm, own, { task: "repair" })).rejects.toThrow("Sea Spray");
    await expect(gm.do("salvage", WREN, { item: own.id, count: 1 })).rejects.toThrow("Sea Spray");
    await saveBlueprint(gm, gm.globals.game.items.getName("Sea Spray")!, { hidden: true });
    await expect(begin(player1, blank, { spell: own.uuid })).rejects.toThrow("Sea Spray");
  });
});

describe.each([13, 14] as const)("a dnd5e enchantment (v%i)", (generation) => {
  it("goes on one's own item with its riders, and undo puts that back exactly", async () => {
    const { rig, gm } = await table({ generation });
    const template = await tidalTemplate(gm, await worldEntry(gm, spellData("Sea Spray", 1)));
    const sword = await drop(gm, "Ferry Sword", WREN);
    await sword.update({ name: "Gull" });
    await setQuality(gm, sword, { current: "fine", original: "fine" });
    const choices = { enchantment: "storm", onto: sword.uuid };
    expect(priceOf(gm, template, choices)).toBe(60);
    const project = await begin(gm, template, choices);
    let before = rig.server.dump();
    while (projectOf(gm, WREN, project).asks.length) {
      before = rig.server.dump();
      await rule(gm, WREN, project, "success");
    }
    await rig.clock.pass(100);
    expect([stored(sword, "name"), sword.name]).toEqual(["Gull", "Storm Gull (Fine)"]);
    expect(sword.effects.map(({ name }) => name)).toEqual(expect.arrayContaining(["Storm", "Grounded"]));
    expect(stored(itemsNamed(gm, WREN, "Spark")[0], "flags.dnd5e.dependentOn")).toBe(
      `${sword.uuid}.ActiveEffect.${idFor("Storm")}`,
    );
    expect(itemsNamed(gm, WREN, "Sea Spray")).toHaveLength(1);
    await undo(gm, WREN);
    await rig.clock.pass(100);
    expect(substanceOf(rig.server.dump(), before)).toEqual(substanceOf(before, before));
  });

  it("goes on a bought item, which is paid for too", async () => {
    const { gm } = await table({ generation });
    const template = await tidalTemplate(gm);
    const choices = { enchantment: "Storm", onto: itemUuid("Ferry Sword") };
    const plain = Number(gm.api.jobFor(WREN, choices.onto).price);
    expect(priceOf(gm, template, choices)).toBe(60 + plain);
    await made(gm, template, choices);
    const [sword] = itemsNamed(gm, WREN, "Storm Ferry Sword");
    expect(stored(itemsNamed(gm, WREN, "Spark")[0], "flags.dnd5e.dependentOn")).toContain(sword.uuid);
  });
});

describe("enchanting", () => {
  it("names what is missing or wrong in the choices", async () => {
    const { gm, player1 } = await table();
    const template = await tidalTemplate(gm);
    const sword = await drop(gm, "Ferry Sword", WREN);
    const refusal = (choices: object, item = template) => expect(begin(player1, item, choices)).rejects;
    await refusal({ onto: sword.uuid }).toThrow("Choose an enchantment: Tidal, Storm.");
    await refusal({ onto: sword.uuid, enchantment: "Fog" }).toThrow("no enchantment called “Fog”");
    await refusal({ enchantment: "Tidal" }).toThrow("Choose the item that Tidal goes on.");
    await refusal({ enchantment: "Tidal", onto: itemUuid("Riveted Mail") }).toThrow("Tidal does not fit Riveted Mail.");
    const two = { enchantment: "Tidal", onto: sword.uuid, given: { quantity: 2 }, overrule: true };
    await expect(begin(gm, template, two)).rejects.toThrow(/only.*Ferry Sword/i);
    await refusal({ onto: sword.uuid }, sword).toThrow("is not an enchantment or a rune");
    await made(gm, template, { enchantment: "Tidal", onto: sword.uuid });
    await refusal({ enchantment: "Storm", onto: sword.uuid }).toThrow("Tidal Ferry Sword is already magical.");
  });

  it("is no cheaper for aiming low at an item that keeps its quality", async () => {
    const { gm } = await table();
    const [template, sword] = [await tidalTemplate(gm), await drop(gm, "Ferry Sword", WREN)];
    const choices = { enchantment: "Tidal", onto: sword, quality: "improvised", pace: "slow" };
    expect(gm.api.jobFor(WREN, template, choices)).toMatchObject({ quality: "normal", pace: "slow" });
    expect(gm.api.jobFor(WREN, template, { ...choices, onto: itemUuid("Ferry Sword") }).quality).toBe("improvised");
  });

  it("takes one off a stack, which is then believed", async () => {
    const { gm, player1 } = await table();
    const stack = await drop(gm, "Ferry Sword", WREN);
    await stack.update({ "system.quantity": 3 });
    await made(gm, await tidalTemplate(gm), { enchantment: "Tidal", onto: stack.uuid });
    expect([countOf(gm, WREN, "Ferry Sword"), countOf(gm, WREN, "Tidal Ferry Sword")]).toEqual([2, 1]);
    const [sword] = itemsNamed(gm, WREN, "Tidal");
    await player1.do("salvage", WREN, { item: sword.id, count: 1 });
    expect(countOf(gm, WREN, "Tidal")).toBe(0);
  });

  it("stops while its item is changed by a player, or gone", async () => {
    const { gm, player1 } = await table();
    const sword = inSeat(player1, await drop(gm, "Ferry Sword", WREN));
    const price = stored(sword, "system.price.value");
    const project = await begin(gm, await tidalTemplate(gm), { enchantment: "Tidal", onto: sword.uuid });
    await sword.update({ "system.price.value": 5000 });
    await expect(finish(gm, WREN, project)).rejects.toThrow("Ferry Sword has changed since the work began.");
    await sword.update({ "system.price.value": price });
    await sword.delete();
    await expect(finish(gm, WREN, project)).rejects.toThrow("Ferry Sword is no longer there");
    await player1.do("cancel", WREN, { project });
  });

  it("waits for the GM over a doubted item, and for its owner over another's", async () => {
    const { gm, player1 } = await table();
    await configure(gm, "world", { askMagic: false });
    const template = await tidalTemplate(gm);
    const statusOn = async ({ uuid }: HostItem) =>
      projectOf(gm, WREN, await begin(player1, template, { enchantment: "Tidal", onto: uuid })).status;
    const edited = inSeat(player1, await drop(gm, "Ferry Sword", WREN));
    await edited.update({ "system.price.value": 5000 });
    expect(await statusOn(await drop(gm, "Ferry Sword", WREN))).toBe("active");
    expect(await statusOn(edited)).not.toBe("active");
    expect(await statusOn(await drop(gm, "Ferry Sword", ISOLDE))).not.toBe("active");
  });

  it("gives nothing away of an unidentified item", async () => {
    const { gm, player1 } = await table();
    const sword = await drop(gm, "Ferry Sword", WREN);
    await sword.update({ system: { identified: false, unidentified: { name: "Odd Blade" }, properties: ["mgc"] } });
    const refused = await begin(player1, await tidalTemplate(gm), { enchantment: "Tidal", onto: sword.uuid }).catch(
      String,
    );
    expect(refused).toContain("Odd Blade");
    expect(refused).not.toMatch(/Ferry|magical/);
  });
});

describe("in pf2e", () => {
  const spell = (name: string, rank: number, traits: string[] = []) => ({
    name,
    type: "spell",
    system: { level: { value: rank }, traits: { value: traits, rarity: "uncommon" }, location: { value: "entry" } },
  });

  it("a spell gives its scroll, and a wand holds a spell of its rank or lower", async () => {
    const { gm } = await table({ system: "pf2e" });
    const spray = await worldEntry(gm, spell("Sea Spray", 2, ["water"]));
    await made(gm, spray);
    const [scroll] = itemsNamed(gm, WREN, "Scroll of Sea Spray (Rank 2)");
    expect(stored(scroll, "system")).toMatchObject({
      level: { value: 3 },
      price: { value: { gp: 12 } },
      traits: { rarity: "uncommon", value: ["consumable", "magical", "scroll", "water"] },
      spell: { name: "Sea Spray", system: { location: { value: null, heightenedLevel: 2 } } },
    });
    const system = { category: "wand", level: { value: 7 }, price: { value: { gp: 36 } } };
    const wand = await worldEntry(gm, { name: "Magic Wand (3rd-Rank Spell)", type: "consumable", system });
    await made(gm, wand, { spell: spray.uuid });
    expect(countOf(gm, WREN, "Wand of Sea Spray (Rank 3)")).toBe(1);
    await expect(begin(gm, wand, { spell: (await worldEntry(gm, spell("Flood", 4))).uuid })).rejects.toThrow(
      "cannot hold",
    );
    await expect(begin(gm, await worldEntry(gm, spell("Drip", 1, ["cantrip"])))).rejects.toThrow(
      "cannot be put on a scroll",
    );
  });

  it("a kit gives the things that it stands for", async () => {
    const { gm } = await table({ system: "pf2e" });
    const names = ["Wharf Kit", "Delver's Pack", "Tarred Rope", "Balanced Dagger"];
    const before = names.map((name) => countOf(gm, WREN, name));
    await made(gm, await worldEntry(gm, kitData()), { given: { quantity: 2 }, overrule: true });
    expect(names.map((name, place) => countOf(gm, WREN, name) - before[place])).toEqual([0, 2, 4, 6]);
    const pack = itemsNamed(gm, WREN, "Delver's Pack").at(-1)!;
    expect(stored(itemsNamed(gm, WREN, "Tarred Rope").at(-1)!, "system.containerId")).toBe(pack.id);
  });

  it("runes are etched, made stronger and moved", async () => {
    const { gm } = await table({ system: "pf2e" });
    const [sword, spare] = [await give(gm, WREN, runedSword()), await give(gm, WREN, runedSword({ potency: 1 }))];
    const potency = await worldEntry(gm, runeData("Weapon Potency (+1)", 2, 35));
    const ghost = await worldEntry(gm, runeData("Ghost Touch", 4, 75));
    const onto = sword.uuid;
    await expect(begin(gm, ghost, { onto })).rejects.toThrow("no room for another property rune");
    await expect(begin(gm, ghost, { onto: itemUuid("Ferry Sword") })).rejects.toThrow(
      "goes on an item that a character carries",
    );
    await made(gm, potency, { onto });
    await expect(begin(gm, potency, { onto })).rejects.toThrow("already has");
    await expect(begin(gm, await worldEntry(gm, runeData("Salted", 4, 75)), { onto })).rejects.toThrow(
      "does not recognise Salted",
    );
    await made(gm, ghost, { onto });
    expect(sword.name).toBe("+1 Ghost Touch Longsword");
    expect(priceOf(gm, await worldEntry(gm, runeData("Weapon Potency (+2)", 10, 935)), { onto })).toBe(900);

    const moving = { onto: spare.uuid, from: onto };
    expect(priceOf(gm, ghost, moving)).toBe(7.5);
    const theirs = await give(gm, BRAM, runedSword({ potency: 1, property: ["ghostTouch"] }));
    await expect(begin(gm, ghost, { ...moving, from: theirs.uuid })).rejects.toThrow(
      "only from an item that Wren Tallow carries",
    );
    await made(gm, ghost, moving);
    expect([sword.name, spare.name]).toEqual(["+1 Longsword", "+1 Ghost Touch Longsword"]);
    expect(stored(spare, `flags.${ID}.mark.story`)).toHaveLength(1);
  });

  it("a mythic rune is the strongest of its kind", async () => {
    const { gm } = await table({ system: "pf2e" });
    const sword = await give(gm, WREN, runedSword({ potency: 4, striking: 3 }));
    const onto = sword.uuid;
    const weaker = await worldEntry(gm, runeData("Weapon Potency (+1)", 2, 35));
    await expect(begin(gm, weaker, { onto })).rejects.toThrow("already has");
    const mythic = await worldEntry(gm, runeData("Mythic Striking", 20, 70_000));
    expect(priceOf(gm, mythic, { onto })).toBe(70_000 - 31_065);
    await made(gm, mythic, { onto, overrule: true });
    expect(stored(sword, "system.runes")).toMatchObject({ potency: 4, striking: 4 });
  });

  it("a renamed rune is stored under whichever key the system knows", async () => {
    const { gm } = await table({ system: "pf2e" });
    const sword = await give(gm, WREN, runedSword({ potency: 2 }));
    await made(gm, await worldEntry(gm, runeData("Vitalizing", 5, 150)), { onto: sword.uuid });
    await made(gm, await worldEntry(gm, runeData("Animated", 13, 2700)), { onto: sword.uuid });
    expect(stored(sword, "system.runes.property")).toEqual(["vitalizing", "dancing"]);
  });
});

describe("by the books", () => {
  const quoteOf = (gm: Player, item: HostItem, choices: object = {}) =>
    gm.api.quote(gm.api.jobFor(WREN, item, { overrule: true, ...choices }));

  it("D&D 2024 prices a scroll by its level and an enchantment by its rarity, with any bought base", async () => {
    const { gm } = await table();
    await configure(gm, "world", { ruleset: "dnd-2024" });
    const template = await tidalTemplate(gm);
    const sword = await drop(gm, "Ferry Sword", WREN);
    const spell = await worldEntry(gm, spellData("Rip Tide", 2));
    expect(quoteOf(gm, spell)).toMatchObject({ materials: 100 });
    expect(quoteOf(gm, template, { enchantment: "Tidal", onto: sword })).toMatchObject({ materials: 200 });
    expect(quoteOf(gm, template, { enchantment: "Tidal", onto: itemUuid("Ferry Sword") })).toMatchObject({
      materials: 215,
    });
    expect([quoteOf(gm, template).ok, quoteOf(gm, await worldEntry(gm, blankScroll(2, 80))).ok]).toEqual([
      false,
      false,
    ]);
    await made(gm, template, { enchantment: "Tidal", onto: sword.uuid, overrule: true });
    await made(gm, spell, { overrule: true });
    expect([sword.name, countOf(gm, WREN, "Spell Scroll: Rip Tide")]).toEqual(["Tidal Ferry Sword", 1]);
  });

  it("Pathfinder 2e repairs a shield's own Hit Points, from what it has by then and up to its maximum", async () => {
    const { gm } = await table({ system: "pf2e" });
    await configure(gm, "world", { ruleset: "pathfinder-2e" });
    await actorAt(gm, WREN).update({ "system.skills.crafting.rank": 0 });
    const shield = await give(gm, WREN, dentedShield(3));
    const repairing = { task: "repair", overrule: true };
    const project = await begin(gm, shield, repairing);
    await shield.update({ "system.hp.value": 0 });
    await expect(finish(gm, WREN, project)).rejects.toThrow("Oak Shield is destroyed");
    await shield.update({ "system.hp.value": 2 });
    await finish(gm, WREN, project);
    expect(stored(shield, "system.hp.value")).toBe(7);
    await shield.update({ "system.hp.value": 10 });
    await made(gm, shield, repairing);
    expect(stored(shield, "system.hp.value")).toBe(12);
    await expect(begin(gm, shield, repairing)).rejects.toThrow();
    await undo(gm, WREN);
    expect(stored(shield, "system.hp.value")).toBe(10);
  });

  it("Pathfinder 2e takes half the difference for a stronger rune", async () => {
    const { gm } = await table({ system: "pf2e" });
    await configure(gm, "world", { ruleset: "pathfinder-2e" });
    const sword = await give(gm, WREN, runedSword({ potency: 1 }));
    const rune = await worldEntry(gm, runeData("Weapon Potency (+2)", 10, 935));
    expect(quoteOf(gm, rune, { onto: sword })).toMatchObject({ materials: 450, difficulty: 27 });
  });
});
