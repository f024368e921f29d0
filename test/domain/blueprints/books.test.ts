import { describe, expect, it } from "vitest";
import { daysLeft, downtimeOf } from "../../../src/domain/crafters/calendar";
import { offeredRulesets } from "../../../src/domain/settings/offered";
import type { Data } from "../../host";
import { BRAM, ISOLDE, WREN, type Player } from "../../rig";
import { campaign, entry } from "../../rig/campaign";
import { substanceOf } from "../../rig/compare";
import { actorAt, asSeen, cardsOf, configure, countOf, projectOf, start, undo, wealthOf, work } from "../../rig/steps";

// The rulesets that are a game system's own, from the sheet to the product.

const give = (gm: Player, actor: string, ...items: Data[]) => actorAt(gm, actor).createEmbeddedDocuments("Item", items);
const daysOf = (gm: Player, actor: string) => daysLeft(gm.liveEnv(), downtimeOf(gm.liveEnv())!, actor);
const tool = (baseItem: string, system: Data = {}) => ({
  name: `Kit of the ${baseItem}`,
  type: "tool",
  system: { type: { value: "art", baseItem }, ...system },
});

async function playing(system: "dnd5e" | "pf2e", ruleset: string) {
  const table = await campaign({ system });
  await configure(table.gm, "world", { ruleset, askMagic: false });
  return table;
}

it.each([
  ["dnd5e", ["dnd-2024"]],
  ["pf2e", ["pathfinder-2e"]],
  ["worldbuilding", []],
] as const)("offers %s its own ruleset alone", async (system, own) => {
  const { gm } = await campaign({ system });
  const offered = offeredRulesets(gm.liveEnv().system).filter((ruleset) => ruleset.system);
  expect(offered.map(({ id }) => id)).toEqual(own);
});

describe("D&D 2024", () => {
  const BLADE = {
    name: "Broad Blade",
    type: "weapon",
    system: { type: { value: "martialM", baseItem: "greatsword" }, price: { value: 60 } },
  };

  async function smithy() {
    const table = await playing("dnd5e", "dnd-2024");
    const { gm } = table;
    for (const actor of [WREN, ISOLDE]) {
      await actorAt(gm, actor).update({ "system.tools.smith.value": 1, "system.currency.gp": 5000 });
    }
    const [tools] = await give(gm, WREN, tool("smith"));
    return { ...table, tools, item: (await entry(gm, BLADE)).uuid };
  }

  it("is played with a helper through downtime, and undone", async () => {
    const { rig, gm, player1, player2, item } = await smithy();
    await gm.do("grantTime", null, { days: 5, actors: [WREN, ISOLDE] });
    const wealth = wealthOf(gm, WREN);
    const project = await start(player1, WREN, null, { item, crew: [{ uuid: ISOLDE }] });
    await player2.do("consent", WREN, { project, member: ISOLDE, agree: true });
    const before = rig.server.dump();
    await player1.do("runOwn", WREN, {});
    expect([countOf(gm, WREN, BLADE.name), wealth - wealthOf(gm, WREN)]).toEqual([1, 3000]);
    expect([daysOf(gm, WREN), daysOf(gm, ISOLDE)]).toEqual([2, 2]);
    await undo(gm, WREN);
    expect(substanceOf(rig.server.dump(), before)).toEqual(substanceOf(before, before));
  });

  it("names what the sheet lacks, and the GM can overrule it", async () => {
    const { gm, player1, item } = await smithy();
    await actorAt(gm, BRAM).update({ "system.tools.smith.value": 0 });
    await expect(start(gm, BRAM, null, { item })).rejects.toThrow(
      "Bram Ironwood needs proficiency with Smith's Tools.",
    );
    await expect(start(gm, ISOLDE, null, { item })).rejects.toThrow("Isolde Marsh needs Smith's Tools at hand.");
    await expect(start(player1, WREN, null, { item, crew: [{ uuid: BRAM }] })).rejects.toThrow("Bram Ironwood needs");
    await work(gm, ISOLDE, await start(gm, ISOLDE, null, { item, overrule: true }));
    expect(countOf(gm, ISOLDE, BLADE.name)).toBe(1);
    expect(cardsOf(gm).join()).toContain("The GM overruled: Isolde Marsh needs");
  });

  it("reads the world's tables, and a tool of the world's own", async () => {
    const { gm } = await smithy();
    const config = gm.globals.CONFIG.DND5E as { crafting: { mundane: Data } };
    config.crafting.mundane = { days: 0.05, gold: 0.25 };
    const item = await entry(gm, { name: "Wind Chime", type: "loot", system: { price: { value: 40 } } });
    const description = { value: "<p><strong>Craft:</strong> Bell, @UUID[Item.x]{Wind Chime}</p>" };
    await give(gm, WREN, tool("mason", { description, proficient: 1 }));
    const quote = gm.api.quote(gm.api.jobFor(WREN, item.uuid));
    expect(quote).toMatchObject({ materials: 10, duration: { value: 960 } });
    expect(JSON.stringify(quote)).toContain("Mason's Tools");
  });

  async function wandmaker() {
    const table = await smithy();
    const { gm } = table;
    const web = { name: "Snare", type: "spell", system: { level: 2, method: "spell", prepared: 0 } };
    const activities = { cast: { _id: "cast", type: "cast", spell: { uuid: (await entry(gm, web)).uuid } } };
    const system = { type: { value: "wand" }, rarity: "uncommon", properties: ["mgc"], activities };
    const item = (await entry(gm, { name: "Snare Wand", type: "equipment", system })).uuid;
    await actorAt(gm, WREN).update({ "system.tools.woodcarver.value": 1, "system.skills.arc.value": 1 });
    const [spell] = await give(gm, WREN, web, tool("woodcarver"));
    return { ...table, item, spell };
  }

  it("wants the spell prepared, and lets the GM roll for the materials", async () => {
    const { gm, player1, item, spell } = await wandmaker();
    await expect(start(player1, WREN, null, { item })).rejects.toThrow("Wren Tallow must have Snare prepared.");
    await spell.update({ "system.prepared": 1 });
    const project = await start(player1, WREN, null, { item });
    expect(cardsOf(gm).at(-1)).toContain("whether the raw materials are available");
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, project), given: { sourceOfMaterials: "city" } });
    gm.scriptDice([76, 100], [75, 100]);
    await work(player1, WREN, project, { checks: 100 });
    expect(projectOf(gm, WREN, project).checks).toBe(2);
    expect(countOf(gm, WREN, "Snare Wand")).toBe(1);
  });

  it("stops on a day when the spell is not prepared", async () => {
    const { gm, player1, item, spell } = await wandmaker();
    await spell.update({ "system.prepared": 1 });
    const project = await start(gm, WREN, null, { item });
    await work(player1, WREN, project, { minutes: 480 });
    await spell.update({ "system.prepared": 0 });
    await expect(work(player1, WREN, project)).rejects.toThrow("must have Snare prepared");
    await spell.update({ "system.prepared": 2 });
    await work(player1, WREN, project);
    expect(countOf(gm, WREN, "Snare Wand")).toBe(1);
  });

  it("takes a job back as choices", async () => {
    const { gm, item } = await smithy();
    const job = gm.api.jobFor(WREN, item);
    expect(gm.api.jobFor(WREN, item, job)).toEqual(job);
  });
});

describe("Pathfinder 2e", () => {
  const ELIXIR = {
    name: "Bright Elixir",
    type: "consumable",
    system: { level: { value: 1 }, price: { value: { gp: 3 } }, traits: { value: ["alchemical", "consumable"] } },
  };
  const feat = (name: string, system: Data) => ({ name, type: "feat", system });
  const ALCHEMY = feat("Alchimie", { slug: "alchemical-crafting" });

  it("is played with a helper through downtime, and undone", async () => {
    const { rig, gm, player1, player2 } = await playing("pf2e", "pathfinder-2e");
    const item = (await entry(gm, ELIXIR)).uuid;
    const jobInput = { item, given: { quantity: 4 }, crew: [{ uuid: ISOLDE }] };
    await expect(start(player1, WREN, null, jobInput)).rejects.toThrow("needs the Alchemical Crafting feat");
    await give(gm, WREN, ALCHEMY);
    await gm.do("grantTime", null, { days: 6, actors: [WREN, ISOLDE] });
    const wealth = wealthOf(gm, WREN);
    const project = await start(player1, WREN, null, jobInput);
    await player2.do("consent", WREN, { project, member: ISOLDE, agree: true });
    await work(gm, WREN, project, { entered: { outcome: "success" } });
    gm.globals.CONFIG.Dice.randomUniform = () => 0.5;
    await player1.do("runOwn", WREN, {});
    await work(player1, WREN, project, { value: "work" });
    await player1.do("runOwn", WREN, {});
    expect([daysOf(gm, WREN), daysOf(gm, ISOLDE)]).toEqual([0, 4]);
    const decide = projectOf(gm, WREN, project).asks.find(({ kind }) => kind === "choice");
    await work(player1, WREN, project, { ask: decide?.id, value: "pay" });
    const before = rig.server.dump();
    await work(player1, WREN, project, { buyMissing: true });
    // Four days at 5 sp came off the 12 gp.
    expect([countOf(gm, WREN, ELIXIR.name), wealth - wealthOf(gm, WREN)]).toEqual([4, 1000]);
    await undo(gm, WREN);
    expect(substanceOf(rig.server.dump(), before)).toEqual(substanceOf(before, before));
  });

  it("reads the formula, the level and the bonuses from the sheet", async () => {
    const { gm } = await playing("pf2e", "pathfinder-2e");
    const { uuid } = await entry(gm, ELIXIR);
    const plain = gm.api.jobFor(WREN, uuid);
    const bonus = { key: "FlatModifier", selector: "crafting", type: "circumstance" };
    await give(
      gm,
      WREN,
      feat("Steady", { rules: [{ ...bonus, value: 1 }] }),
      feat("Maker", { rules: [{ ...bonus, value: 3, predicate: ["action:craft"] }] }),
      feat("Smithing", { rules: [{ ...bonus, value: 9, predicate: ["action:craft", "speciality"] }] }),
    );
    await actorAt(gm, WREN).update({ "system.crafting.formulas": [{ uuid }] });
    expect(plain).toMatchObject({ level: 1, crafterLevel: 3, rank: 1, formula: false, withoutLevel: false });
    expect(gm.api.jobFor(WREN, uuid)).toMatchObject({ formula: true, modifier: Number(plain.modifier) + 3 });
    await gm.globals.game.settings.set("pf2e", "proficiencyVariant", true);
    expect(gm.api.quote(gm.api.jobFor(WREN, uuid, { overrule: true }))).toMatchObject({ difficulty: 14 });
  });
});
