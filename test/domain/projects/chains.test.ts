import { beforeEach, expect, it } from "vitest";
import { ISOLDE, ODO, Rig, WREN, type Player } from "../../rig";
import { pass, visit } from "../../rig/places";
import { cookbook, entry, hand, importText } from "../../rig/recipes";
import { screenOf } from "../../rig/screen";
import { configure, countOf, finish, itemsNamed, rule, undo, wealthOf, work } from "../../rig/steps";

let rig: Rig;
let gm: Player;
let player1: Player;

beforeEach(async () => {
  rig = new Rig();
  [gm, player1] = await rig.seats("gm", "player1");
  await cookbook(rig, gm);
  return () => expect(rig.errors).toEqual([]);
});

const counts = (...names: string[]) => names.map((name) => countOf(gm, WREN, name));
const revise = async (text: string) => expect((await importText(rig, gm, text)).bad).toEqual([]);
const queue = (name: string, more = {}, who = player1) =>
  who.do("queueChain", WREN, { item: entry(gm, name), ...more });
const steps = () => gm.api.projects(WREN).map(({ name, status }) => `${name} ${status}`);
const idOf = (name: string) => gm.api.projects(WREN).findLast((project) => project.name === name)!.id;

async function dialog(name: string): Promise<string> {
  const html = await (await screenOf(rig, player1)).look((all) => all.openCraft({ item: entry(gm, name) }, WREN));
  return html.replace(/<[^>]+>|\u2060/g, " ").replace(/\s+/g, " ");
}

it("shows the tree with its totals and what is lacking, and counts what one step has over for the next", async () => {
  await revise("name,minutes\nIron Bar,60\nRivet,30");
  await hand(gm, { Ore: 1, Coal: 2 });
  const shown = await dialog("Steel Helm");
  expect(shown).toMatch(
    /1 × Steel Bar Make 1.*1 × Iron Bar Make 2.*2 × Ore 1 missing.*2 × Rivet Make 4.*1 × Iron Bar In stock/,
  );
  expect(shown).toMatch(/Steps 4 Total cost 3 gp From the purse 3 gp Total time 1 h(ou)?r,? 30 min/);
  expect(shown).toContain("Still missing: 1 × Ore");
});

it("makes a chain of instant recipes in one click, which is one step to undo", async () => {
  await hand(gm, { Ore: 2, Coal: 2 });
  const before = wealthOf(gm, WREN);
  await queue("Steel Helm");
  expect(steps()).toEqual(["Iron Bar finished", "Steel Bar finished", "Rivet finished", "Steel Helm finished"]);
  expect(counts("Ore", "Coal", "Iron Bar", "Steel Bar", "Rivet", "Steel Helm")).toEqual([0, 0, 0, 0, 2, 1]);
  expect(before - wealthOf(gm, WREN)).toBe(300);
  await undo(gm, WREN);
  expect([steps(), counts("Ore", "Coal", "Rivet", "Steel Helm"), wealthOf(gm, WREN)]).toEqual([
    [],
    [2, 2, 0, 0],
    before,
  ]);
});

it("starts each step as the one before it ends, by hand or in downtime", async () => {
  await revise("name,minutes\nIron Bar,60\nSteel Bar,600\nSteel Helm,480");
  await hand(gm, { Ore: 2, Coal: 2 });
  await queue("Steel Helm");
  await work(player1, WREN, idOf("Iron Bar"));
  expect(steps().slice(0, 2)).toEqual(["Iron Bar finished", "Steel Bar active"]);
  await pass(gm, 2);
  expect(steps().at(-1)).toBe("Steel Helm active");
  await pass(gm, 1);
  expect(counts("Steel Helm")).toEqual([1]);
});

it("waits for raw things, and goes on once the queue has gathered them", async () => {
  await hand(gm, { Coal: 2 });
  await queue("Steel Helm");
  expect(counts("Coal")).toEqual([2]);
  const { source } = await visit(rig, gm, { finds: [{ item: entry(gm, "Ore"), count: 1 }] });
  await player1.do("gather", WREN, { source, until: { kind: "attempts", count: 2 } });
  await pass(gm, 1);
  expect(counts("Steel Helm")).toEqual([1]);
});

it("buys raw things on sale, and never for more than was quoted", async () => {
  await revise("name,minutes\nIron Bar,60");
  await hand(gm, { Ore: 9, Coal: 9 }, ODO);
  const { place } = await visit(rig, gm, {}, { merchants: [{ actor: ODO }] });
  expect(await dialog("Steel Bar")).toContain("From the purse 3 gp 2 sp");
  await expect(queue("Steel Bar", { agreed: { pays: 3.1 } })).rejects.toThrow();
  await queue("Steel Bar", { agreed: { pays: 3.2 } });
  await rig.clock.settle(gm.api.savePlace({ id: place.id, merchants: [{ actor: ODO, markup: 100 }] }));
  await work(player1, WREN, idOf("Iron Bar"));
  expect(steps()).toEqual(["Iron Bar finished", "Steel Bar awaiting-approval"]);
  await player1.do("proceed", WREN, { project: idOf("Steel Bar"), agreed: { pays: 0.2 } });
  expect(counts("Steel Bar")).toEqual([1]);
});

it("stops at a failed step having taken nothing for the rest, which one click cancels", async () => {
  await revise("name,dc\nIron Bar,15");
  await hand(gm, { Ore: 2, Coal: 2 });
  const before = wealthOf(gm, WREN);
  await queue("Steel Helm");
  await rule(gm, WREN, idOf("Iron Bar"), "failure");
  const board = await (await screenOf(rig, player1)).look((all) => all.openWorkshop(WREN), "Projects");
  expect(board).toContain("Missing ingredient: Iron Bar");
  await player1.do("cancel", WREN, { project: idOf("Steel Bar"), wholeChain: true });
  expect(steps()).toEqual(["Iron Bar ruined", "Steel Bar cancelled", "Rivet cancelled", "Steel Helm cancelled"]);
  expect([counts("Ore", "Coal"), wealthOf(gm, WREN)]).toEqual([[1, 1], before]);
});

it("asks the GM for each step that needs it, in any order", async () => {
  await configure(gm, "rules:recipe", { approval: "start" });
  await hand(gm, { Ore: 2, Coal: 2 });
  await queue("Steel Bar");
  await rig.clock.settle(gm.api.approve(WREN, idOf("Steel Bar")));
  expect(counts("Ore", "Steel Bar")).toEqual([2, 0]);
  await rig.clock.settle(gm.api.approve(WREN, idOf("Iron Bar")));
  expect(counts("Ore", "Steel Bar")).toEqual([0, 1]);
});

it("names a cycle, and takes another way where there is one", async () => {
  await revise("name,ingredients\nOre,1 x Steel Bar");
  await hand(gm, { Coal: 5 });
  expect(await dialog("Steel Helm")).toContain("Steel Bar → Iron Bar → Ore → Steel Bar");
  await revise("name,blueprint,ingredients\nOre,From coal,1 x Coal");
  await queue("Steel Bar");
  expect(counts("Steel Bar", "Coal")).toEqual([1, 1]);
});

it("does not let a tag take what a later step names", async () => {
  await revise("name,ingredients\nElixir,1 x Tea; 2 x Sage");
  await gm.do("saveBlueprint", null, { key: `${entry(gm, "Tea")}#2`, blueprint: null });
  await hand(gm, { Sage: 2, Saffron: 2 });
  await queue("Elixir");
  expect([steps(), counts("Sage", "Saffron")]).toEqual([
    ["Tea finished", "Elixir active"],
    [0, 0],
  ]);
});

it("neither shows nor makes what a hidden blueprint would", async () => {
  await revise("name,hidden\nIron Bar,yes");
  await hand(gm, { Ore: 2, Coal: 2 });
  expect(await dialog("Steel Helm")).not.toMatch(/\bOre\b/);
  await expect(queue("Steel Bar")).rejects.toThrow("None of its missing ingredients can be made");
  await expect(player1.do("queueChain", ISOLDE, { item: entry(gm, "Steel Helm") })).rejects.toThrow();
});

it("uses what an earlier step made under another ruleset, whatever its quality", async () => {
  await configure(gm, "world", { ruleset: "ashen-age" });
  await revise("name,ruleset,ingredients\nSteel Helm,recipe,1 x Ferry Sword");
  for (const sword of itemsNamed(gm, WREN, "Ferry Sword")) await sword.delete();
  await queue("Steel Helm");
  await rule(gm, WREN, idOf("Ferry Sword"), "critical-success");
  await finish(gm, WREN, idOf("Ferry Sword"));
  expect(counts("Ferry Sword", "Steel Helm")).toEqual([0, 1]);
});

it.each([
  ["left alone", {}, 0],
  ["renamed", { name: "Tidecutter" }, 1],
  ["equipped", { "system.equipped": true }, 1],
  ["made dearer", { "system.price.value": 900 }, 1],
])("uses up an earlier step's product only as it was made: %s", async (_how, edit, kept) => {
  await configure(gm, "world", { ruleset: "ashen-age" });
  await revise("name,ruleset,ingredients\nSteel Helm,recipe,1 x Ferry Sword; 1 x Ore");
  for (const sword of itemsNamed(gm, WREN, "Ferry Sword")) await sword.delete();
  await queue("Steel Helm");
  await rule(gm, WREN, idOf("Ferry Sword"), "critical-success");
  await finish(gm, WREN, idOf("Ferry Sword"));
  const [sword] = itemsNamed(player1, WREN, "Ferry Sword");
  await sword.update(edit);
  await hand(gm, { Ore: 1 });
  await pass(gm, 1);
  expect([countOf(gm, WREN, sword.name), ...counts("Steel Helm")]).toEqual([kept, 1 - kept]);
});

it("goes no further than twenty steps", async () => {
  const links = Array.from({ length: 30 }, (_, link) => `Link ${link},1 x ${link ? `Link ${link - 1}` : "Ore"}`);
  await revise(["name,ingredients", ...links].join("\n"));
  expect(await dialog("Link 29")).toMatch(/past 20 steps.*Steps 20/);
});
