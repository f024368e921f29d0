import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { settingMap } from "../../src/core/records";
import { Link, type World } from "../host";
import { ID, Rig, STASH, type Player } from "../rig";
import { everythingIn } from "../rig/everything";
import { configure } from "../rig/steps";

const run = (rig: Rig, gm: Player) => rig.clock.settle(gm.parts.runChecks());

async function notPassed(rig: Rig, gm: Player): Promise<string[]> {
  const results = (await run(rig, gm)).filter(({ status }) => status !== "passed");
  return results.map(({ name, status, detail }) => `${name.key} ${status} ${detail}`.trim());
}

describe.each([13, 14] as const)("the checks on v%i", (generation) => {
  it.each(["dnd5e", "pf2e", "worldbuilding"] as const)("all pass with %s, and leave nothing behind", async (system) => {
    const rig = new Rig({ system, generation });
    const [gm] = await rig.seats("gm", "player1");
    const before = everythingIn(rig.server);
    expect(await notPassed(rig, gm)).toEqual([]);
    expect(everythingIn(rig.server)).toEqual(before);
    expect(rig.errors).toEqual([]);
  });
});

it("passes whatever the world's settings, and keeps them", async () => {
  const rig = new Rig();
  const [gm] = await rig.seats("gm", "player1");
  const world = { ruleset: "futurepath", otherRulesets: "no", policy: "learned", reliability: "off" };
  await configure(gm, "world", { ...world, timeOnly: true, stash: STASH });
  await configure(gm, "rules:ashen-age", { approval: "every", partsOnSale: false, normalFactor: 3 });
  const before = everythingIn(rig.server);
  expect(await notPassed(rig, gm)).toEqual([]);
  expect(everythingIn(rig.server)).toEqual(before);
});

const METALS = "gp = 100, sp = 10, cp = 1";
const field = (name: string): string => `system.attributes.${name}.value`;

it.each([
  { coins: "crown = 1" },
  { coins: "crown = 240, shilling = 12, penny = 1" },
  { coins: METALS, coinItems: "gp = Gold Crown, sp = Silver Shilling, cp = Penny" },
  { coins: METALS, price: `gp = ${field("gp")}, sp = ${field("sp")}, cp = ${field("cp")}` },
  { coins: METALS, purse: field("cash") },
])("passes in an unknown system set up as %o", async (setup) => {
  const rig = new Rig({ system: "worldbuilding" });
  const [gm] = await rig.seats("gm", "player1");
  for (const name of ["Gold Crown", "Silver Shilling", "Penny"]) await gm.globals.Item.create({ name, type: "item" });
  await gm.globals.game.settings.set(ID, "system", settingMap.json({ system: setup }));
  expect(await notPassed(rig, gm)).toEqual([]);
});

it("opens every window", () => {
  const ui = new URL("../../src/applications/", import.meta.url);
  const read = (name: string): string => readFileSync(new URL(name, ui), "utf8");
  const files = (readdirSync(ui, { recursive: true }) as string[]).filter((name) => name.endsWith(".ts"));
  const functions = files.flatMap((name) =>
    read(name)
      .split(/^(?:export )?(?:async )?function /m)
      .slice(1),
  );
  const openers = functions.filter((body) => body.indexOf("showWindow(") > 0).map((body) => body.split("(")[0]);
  expect(openers).toContain("openCondition");
  expect(
    openers.filter((name) => !new RegExp(`import {[^}]*\\b${name}\\b`).test(read("../world-check/windows.ts"))),
  ).toEqual([]);
});

it("passes for an assistant GM who may not write settings, and skips that check", async () => {
  const rig = new Rig();
  const [gm, assistant] = await rig.seats("gm", "gm2");
  await gm.globals.game.settings.set("core", "permissions", { SETTINGS_MODIFY: [4] });
  expect(await notPassed(rig, assistant)).toEqual(["check.names.settings skipped"]);
});

it("shows players nothing, and tells other modules of no project", async () => {
  const rig = new Rig();
  const [gm, player] = await rig.seats("gm", "player1");
  const shown: string[] = [];
  for (const hook of ["createActor", "createItem", "createChatMessage"]) {
    player.globals.Hooks.on(hook, ({ visible, uuid }: any) => void (visible && shown.push(uuid)));
  }
  for (const hook of ["preStart", "projectStarted", "itemFinished", "itemDamaged"]) {
    gm.globals.Hooks.on(`${ID}.${hook}`, () => void shown.push(hook));
  }
  await run(rig, gm);
  expect(shown).toEqual([]);
});

it("reports a check that fails, and one that cannot run", async () => {
  const rig = new Rig();
  const gm = await rig.join("gm");
  gm.globals.Hooks.on("preCreateItem", () => false);
  const results = await run(rig, gm);
  const statusOf = (name: string) => results.find((result) => result.name.key === `check.names.${name}`)?.status;
  expect([statusOf("items"), statusOf("sender"), statusOf("flags")]).toEqual(["failed", "skipped", "passed"]);
});

describe("fails, with the values, when another module", () => {
  const inCopper = { price: { value: 2000, denomination: "cp" } };
  const rename = (_item: unknown, changes: any) => void (changes.name = "Scrap");
  const reprice = (_item: unknown, changes: any) => void (changes.system = { ...changes.system, ...inCopper });
  const disable = (effect: any) => void effect.updateSource({ disabled: true });

  it.each([
    ["renames an item", "preUpdateItem", rename, "check.life.damage", '"name":"Scrap"'],
    ["writes its price in other coins", "preUpdateItem", reprice, "check.life.repair", '"cp"'],
    ["keeps the price from following", "preCreateActiveEffect", disable, "check.life.damage", '"poor","price":20}'],
    ["keeps the name from following", "preCreateActiveEffect", disable, "systems.checks.shownName", "item (Poor)"],
  ])("%s", async (_, hook, meddle, check, detail) => {
    const rig = new Rig();
    const [gm] = await rig.seats("gm", "player1");
    gm.globals.Hooks.on(hook, meddle);
    expect((await notPassed(rig, gm)).find((line) => line.startsWith(`${check} failed`))).toContain(detail);
  });
});

describe("what an interrupted run left", () => {
  const isProbed = (document: any): boolean => document?.flags?.[ID]?.probe !== undefined;
  const cuts: [string, (world: World) => boolean][] = [
    ["a user's probe", ({ users }) => users.some(isProbed)],
    ["a token's probe", ({ scenes }) => scenes.some((scene: any) => scene.tokens.some((t: any) => isProbed(t.delta)))],
    ["the probe setting", ({ settings }) => Boolean(settings[`${ID}.probe`])],
    ["a message", ({ messages }) => messages.length > 0],
    ["half a step", ({ actors }) => actors.some((actor: any) => Object.keys(actor.flags[ID]?.cursors ?? {}).length)],
  ];

  it.each(cuts)("is removed by the next: %s", async (_, reached) => {
    const rig = new Rig();
    const player = await rig.join("player1");
    const before = everythingIn(rig.server);
    const link = new Link();
    const first = await rig.join("gm", link);
    const cut = new Promise<void>((resolve) => {
      for (const hook of ["updateUser", "updateActor", "createActor", "createChatMessage"]) {
        player.globals.Hooks.on(hook, () => {
          if (!link.connected || !reached(rig.server.dump())) return;
          link.cut();
          resolve();
        });
      }
    });
    void first.parts.runChecks();
    await rig.clock.settle(cut);
    expect(reached(rig.server.dump())).toBe(true);

    expect(await notPassed(rig, await rig.join("gm"))).toEqual([]);
    expect(everythingIn(rig.server)).toEqual(before);
  });
});
