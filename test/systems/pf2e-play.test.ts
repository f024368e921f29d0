import { describe, expect, it } from "vitest";
import { coinSource } from "../host/systems/pf2e/data";
import { BRAM, WREN } from "../rig";
import { campaign, drop } from "../rig/campaign";
import { dentedShield, give, runeData, runedSword, worldEntry } from "../rig/products";
import { screenOf, windowsOf, wordsOf } from "../rig/screen";
import { actorAt, configure, countOf, finish, itemsNamed, projectOf, start, wealthOf, work } from "../rig/steps";

async function table(system: "pf2e" | "sf2e" = "pf2e", ruleset = "pathfinder-2e") {
  const seats = await campaign({ system });
  const { rig, gm, player1 } = seats;
  await configure(gm, "world", { ruleset, askMagic: false });
  await actorAt(gm, WREN).update({ "system.details.level.value": 10, "system.skills.crafting.rank": 3 });
  await give(gm, WREN, { name: "Magical Crafting", type: "feat" });
  await give(gm, WREN, { name: "Repair Toolkit", type: "equipment" });
  if (system === "pf2e") await give(gm, WREN, coinSource("gp", 9000));
  const begin = (item: { uuid: string }, choices: object = {}) =>
    start(player1, WREN, null, { item: item.uuid, ...choices });
  const made = async (item: { uuid: string }, choices?: object) => finish(gm, WREN, await begin(item, choices));
  const ware = (name: string, gp: number, system: object = {}) =>
    worldEntry(gm, { name, type: "equipment", system: { price: { value: { gp } }, ...system } });
  return { ...seats, ...(await windowsOf(rig, player1, WREN)), begin, made, ware };
}

const STRIKING = runeData("Striking", 4, 65);
const GHOST = runeData("Ghost Touch", 4, 75);

describe("a reinforced shield", () => {
  const steel = (reinforcing: number) => ({
    name: "Steel Shield",
    type: "shield",
    system: { price: { value: { gp: 2 } }, hp: { value: 20, max: 20 }, runes: { reinforcing } },
  });

  it("is whole when it is made", async () => {
    const { gm, made } = await table();
    await made(await worldEntry(gm, steel(1)));
    expect(itemsNamed(gm, WREN, "Steel Shield")[0].system.hp).toMatchObject({ value: 64, max: 64 });
  });

  it("is whole when its rune is etched", async () => {
    const { gm, made } = await table();
    const shield = await give(gm, WREN, steel(0));
    await made(await worldEntry(gm, runeData("Reinforcing Rune (Minor)", 4, 75, "etched-onto-a-shield")), {
      onto: shield.uuid,
    });
    expect(shield.system.hp).toMatchObject({ value: 64, max: 64 });
  });
});

describe("a rune", () => {
  it("that was made loose goes on an item for nothing, and is used up", async () => {
    const { gm, player1, made, dialog } = await table();
    const [rune, sword] = [await worldEntry(gm, STRIKING), await give(gm, WREN, runedSword())];
    await made(rune);
    const before = wealthOf(gm, WREN);
    gm.scriptDice([15, 20]);
    await dialog({ item: rune.uuid, onto: sword.uuid }, "Start");
    await finish(gm, WREN, player1.api.projects(WREN).at(-1).id);
    expect(sword.name).toBe("Striking Longsword");
    expect(countOf(gm, WREN, "Striking")).toBe(1);
    expect(wealthOf(gm, WREN)).toBe(before);
  });

  it("is named in the request to etch it", async () => {
    const { rig, gm, begin } = await table();
    await configure(gm, "world", { askMagic: true });
    await begin(await worldEntry(gm, STRIKING), { onto: (await give(gm, WREN, runedSword())).uuid });
    expect(wordsOf(await (await screenOf(rig, gm)).chat())).toContain("It puts Striking on Longsword");
  });

  it.each(["Automatic Bonus Progression", "orichalcum", "the GM"])(
    "goes on a weapon with no potency, given %s",
    async (given) => {
      const { gm, begin } = await table();
      const [rune, sword] = [await worldEntry(gm, GHOST), await give(gm, WREN, runedSword())];
      const order = { item: rune.uuid, onto: sword.uuid };
      await expect(begin(rune, order)).rejects.toThrow("no room for another property rune");
      if (given === "orichalcum") await sword.update({ "system.material.type": "orichalcum" });
      if (given.startsWith("Automatic"))
        await gm.globals.game.settings.set("pf2e", "automaticBonusVariant", "ABPRulesAsWritten");
      await finish(gm, WREN, await start(gm, WREN, null, { ...order, overrule: given === "the GM" }));
      expect(sword.system.runes.property).toEqual(["ghostTouch"]);
    },
  );

  it("is still etched after its item went to a friend and back", async () => {
    const { gm, begin } = await table();
    const sword = await give(gm, WREN, runedSword());
    const project = await begin(await worldEntry(gm, STRIKING), { onto: sword.uuid });
    const back = await drop(gm, await drop(gm, sword, BRAM), WREN);
    expect(back.id).not.toBe(sword.id);
    await finish(gm, WREN, project);
    expect(back.name).toBe("Striking Longsword");
  });
});

it("has a formula cover the stronger versions of its item, and lists what the formula book covers", async () => {
  const { gm, ware, workshop } = await table();
  const [minor, lesser, greater] = [
    await ware("Tonic (Minor)", 1),
    await ware("Tonic (Lesser)", 2),
    await ware("Tonic (Greater)", 3),
  ];
  await actorAt(gm, WREN).update({ "system.crafting.formulas": [{ uuid: lesser.uuid }] });
  expect([minor, lesser, greater].map((item) => gm.api.jobFor(WREN, item).formula)).toEqual([false, true, true]);
  const known = (await workshop("Known")).split("Workshop").at(-1);
  expect(known).toMatch(/Tonic \(Greater\).*Tonic \(Lesser\)/);
  expect(known).not.toContain("Tonic (Minor)");
});

it("shows the lead's check beside the lead, and Aid beside the helper", async () => {
  const { gm, ware, dialog } = await table();
  const { uuid } = await ware("Lamp", 10);
  const bonusOf = (actor: string) => actorAt(gm, actor).system.skills.crafting.totalModifier;
  const shown = await dialog({ item: uuid, crew: [{ uuid: BRAM }] });
  expect(shown).toMatch(new RegExp(`14 [^+]*\\+ ${bonusOf(WREN)}\\b.*Bram Ironwood [^+]*15 `));
});

it("pays up at once from the purse, and shows the whole cost beforehand", async () => {
  const { gm, player1, ware, begin, dialog } = await table();
  const [lamp, before] = [await ware("Lamp", 10), wealthOf(gm, WREN)];
  expect(await dialog({ item: lamp.uuid })).toContain("Cost 10 gp 5 gp of it after a success");
  await work(player1, WREN, await begin(lamp, { given: { finish: "pay" } }), { checks: 10 });
  expect(countOf(gm, WREN, "Lamp")).toBe(1);
  expect(before - wealthOf(gm, WREN)).toBe(10_00);
});

it.each(["ashen-age", "futurepath"])("repairs a shield's Hit Points in a world that plays %s", async (ruleset) => {
  const { gm, made } = await table("pf2e", ruleset);
  const shield = await give(gm, WREN, dentedShield(4));
  await made(shield, { task: "repair" });
  expect(shield.system.hp.value).toBe(12);
});

it("takes 10 plus proficiency with Assurance, with no die and no other modifier", async () => {
  const { gm, player1, ware, begin } = await table();
  await give(gm, WREN, {
    name: "Assurance (Crafting)",
    type: "feat",
    system: { slug: "assurance", rules: [{ key: "ChoiceSet", selection: "crafting" }] },
  });
  const [within, beyond] = [
    await ware("Lamp", 10, { level: { value: 9 } }),
    await ware("Clock", 10, { level: { value: 10 } }),
  ];
  const statusOf = async (item) => {
    const project = await begin(item, { given: { assurance: true, finish: "pay" } });
    await work(player1, WREN, project, { checks: 10 });
    return projectOf(gm, WREN, project).status;
  };
  // A master of level 10 has 26, which is the DC of level 9.
  expect(await statusOf(within)).toBe("finished");
  expect(await statusOf(beyond)).toBe("ruined");
});

describe("Starfinder 2e", () => {
  const credits = (gm) => itemsNamed(gm, WREN, "Credstick")[0].system.price.value.sp;

  it("pays from a credstick, then in UPBs, and works costs off in credits", async () => {
    const { gm, player1, ware, begin, dialog } = await table("sf2e");
    await itemsNamed(gm, WREN, "Credstick")[0].update({ "system.price.value.sp": 700 });
    await give(gm, WREN, {
      name: "UPB",
      type: "treasure",
      system: { slug: "upb", quantity: 400, price: { value: { sp: 1 } } },
    });
    const scanner = await ware("Scanner", 100);
    expect(await dialog({ item: scanner.uuid })).toMatch(/Cost 1,000 credits.* 60 credits/);
    await work(player1, WREN, await begin(scanner, { given: { finish: "pay" } }), { checks: 10 });
    expect(countOf(gm, WREN, "Scanner")).toBe(1);
    expect(credits(gm)).toBe(0);
    expect(countOf(gm, WREN, "UPB")).toBe(100);
  });

  it("gives a credstick to someone who has none", async () => {
    const { gm } = await table("sf2e");
    await itemsNamed(gm, WREN, "Credstick")[0].delete();
    await gm.do("fund", WREN, { worth: 25 });
    expect(credits(gm)).toBe(25);
  });
});
