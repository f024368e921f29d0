import { describe, expect, it } from "vitest";
import { blueprintKeys } from "../../src/domain/items/blueprint-for";
import { followItem } from "../../src/queries/followed-item";
import { BRAM, ODO, WREN } from "../rig";
import { repair } from "../rig/campaign";
import { cookbook, entry, hand, importText } from "../rig/recipes";
import { screenOf, windowsOf, wordsOf } from "../rig/screen";
import { asSeen, configure, countOf, d6, itemsNamed, start, undo, work } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();
const windows = (player = table.player1, actor = WREN) => windowsOf(table.rig, player, actor);

/** Without the demo's blueprints, which bring in other rulesets. */
async function playOnly(ruleset: string) {
  await configure(table.gm, "world", { ruleset });
  for (const key of blueprintKeys(table.gm.liveEnv()))
    await table.gm.do("saveBlueprint", null, { key, blueprint: null });
}

describe("the Workshop", () => {
  it("lists what is nearest, and what it lacks, when nothing is craftable", async () => {
    await playOnly("recipe");
    const csv = "name,ingredients\nOre,\nCoal,\nHelm,Ore; Coal\nNail,Ore";
    await importText(table.rig, table.gm, csv);
    const shown = await (await windows()).workshop();
    expect(shown).toMatch(/Nothing here is craftable yet.*Gather Downtime.*Nail Needs Ore.*Helm Needs Ore, Coal/);
  });

  it("lists trade goods last", async () => {
    expect(await (await windows()).workshop()).toMatch(/Marsh Bow.*Copper Ingot/);
  });

  it("has the Gear and Crafter tabs only where the rules use them", async () => {
    const { workshop } = await windows();
    await configure(table.gm, "world", { ruleset: "futurepath" });
    expect(await workshop()).toContain("Supplies Gear Crafter History");
    await playOnly("dnd-2024");
    expect(await (await windows(table.gm, ODO)).workshop()).toContain("Supplies History");
  });

  it("tells each step of the history in a sentence, with its receipt folded under it", async () => {
    await start(table.player1, WREN, "Ferry Sword");
    expect(await (await windows()).workshop("History")).toMatch(/Started Ferry Sword .* Details Wren Tallow pays/);
  });
});

it("shows no chance where nothing is rolled", async () => {
  await cookbook(table.rig, table.gm);
  const shown = await (await windows()).dialog({ item: entry(table.gm, "Rivet") });
  expect(shown).toContain("Check No roll");
  expect(shown).not.toContain("100%");
});

describe("a chain", () => {
  const recipes =
    "name,ruleset,ingredients,toolsNeeded,dc\nOre,,,,\nTongs,recipe,Ore,,\nBar,recipe,Ore,Tongs,25\nHelm,recipe,Bar,Tongs,25";

  it("shows each step's check, and the chance of them all", async () => {
    await importText(table.rig, table.gm, recipes);
    const shown = await (await windows()).dialog({ item: entry(table.gm, "Helm") });
    const [, each] = /Bar Check \(25 or more\): (\d+)% chance/.exec(shown)!;
    expect(shown).toContain(`Chance ${Math.round(Number(each) ** 2 / 100)}% for all steps`);
  });

  it("makes a missing tool, once for all its steps", async () => {
    const { rig, gm, player1 } = table;
    await importText(rig, gm, recipes.replaceAll("25", ""));
    await hand(gm, { Ore: 2 });
    await player1.do("queueChain", WREN, { item: entry(gm, "Helm") });
    expect(["Tongs", "Helm", "Ore"].map((name) => countOf(gm, WREN, name))).toEqual([1, 1, 0]);
  });
});

describe("a card", () => {
  it("is marked as void once its roll is rejected, until that is undone", async () => {
    const { rig, gm, player1 } = table;
    const id = await start(gm, BRAM, "Robotic Arm", { given: { cost: 10 } });
    await work(player1, BRAM, id);
    const { chat } = await screenOf(rig, gm);
    expect(wordsOf(await chat())).toMatch(
      /Bram Ironwood: Assembly check.*If approved.*Approve Change Reject .*left of/,
    );
    await gm.do("reject", BRAM, asSeen(gm, BRAM, id));
    expect(await chat()).toContain(">Void<");
    await undo(gm, BRAM);
    expect(await chat()).not.toContain(">Void<");
  });

  it("of a team leads with a roll that went the way the work did", async () => {
    const { rig, gm, player2 } = table;
    const id = await start(gm, WREN, "Pulse Carbine", { given: { help: "share", hirelings: 1 } });
    gm.scriptDice([19, 20], [2, 20]);
    await work(gm, WREN, id, { checks: 2 });
    const html = await (await screenOf(rig, player2)).chat();
    expect(wordsOf(/mm-card-roll.*?<\/p>/s.exec(html)![0])).toContain("Success");
  });
});

it("follows an item as it is split from its stack, repaired and salvaged", async () => {
  const { gm } = table;
  const [stack] = itemsNamed(gm, WREN, "Balanced Dagger");
  let seen = followItem(gm.liveEnv(), stack.uuid)!;
  const follow = () => (seen = followItem(gm.liveEnv(), seen.item.uuid, seen)!)?.item.uuid;

  gm.scriptDice(...d6(6, 6, 6));
  await gm.do("wear", WREN, { item: stack.id, event: { kind: "check" }, byHand: true });
  const damaged = itemsNamed(gm, WREN, "Balanced Dagger").find(({ uuid }) => uuid !== stack.uuid)!;
  expect(follow()).toBe(damaged.uuid);
  await repair(gm, damaged);
  expect(follow()).toBe(stack.uuid);
  await gm.do("salvage", WREN, { item: stack.id, count: countOf(gm, WREN, "Balanced Dagger") });
  expect(follow()).toBeUndefined();
});
