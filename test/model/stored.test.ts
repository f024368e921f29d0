import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { parseJson } from "../../src/core/json";
import { recordKind, renaming } from "../../src/core/records";
import type { Text } from "../../src/core/text";
import { keptLoans } from "../../src/domain/projects/remains";
import { fromFlatJson, unpack } from "../../src/ledger/packing";
import { historyOf } from "../../src/ledger/steps";
import { SETTING_NAMES } from "../../src/model/ports/world";
import { worldFaults } from "../../src/queries/faults";
import fixture from "../fixtures/world-v1.json";
import secondFixture from "../fixtures/world-v2.json";
import thirdFixture from "../fixtures/world-v3.json";
import type { World } from "../host";
import { actorUuid, BRAM, ID, ISOLDE, itemUuid, ODO, Rig, STASH, WREN, type Player } from "../rig";
import { pass, usesLeft } from "../rig/places";
import { entry, hand } from "../rig/recipes";
import { recover } from "../rig/recovery";
import {
  actorAt,
  asSeen,
  configure,
  countOf,
  finish,
  itemsNamed,
  owedBy,
  parts,
  projectOf,
  start,
  stockOf,
  undo,
  wealthOf,
} from "../rig/steps";
import { freshTable } from "../rig/table";

const faults = (player: Player) => worldFaults(player.liveEnv(), player.reader).map(player.say);

// The fixtures are never rewritten: they are what released versions stored.
describe("a world stored in format 1", () => {
  it("opens whole, and all that was under way in it can be finished or undone", async () => {
    const rig = new Rig({ world: structuredClone(fixture) as World });
    const gm = await rig.join("gm");
    expect(faults(gm)).toEqual([]);
    const statuses = (actor: string) => gm.api.projects(actor).map(({ name, status }) => `${name}: ${status}`);
    expect(statuses(WREN)).toEqual([
      "Ferry Sword: finished",
      "Clockwork Pistol: active",
      "Robotic Arm: awaiting-approval",
      "Copper Ingot: awaiting-approval",
    ]);
    expect(statuses(BRAM)).toEqual(["Pulse Carbine: active", "Marsh Bow (repair): active"]);
    expect(gm.api.condition(itemUuid("Marsh Bow", ISOLDE))).toMatchObject({ built: "normal", current: "poor" });
    expect(gm.api.condition(itemsNamed(gm, WREN, "Ferry Sword")[0])).toMatchObject({
      current: "fine",
      maker: "Wren Tallow",
    });

    // Odo's purchase was cut off half-way.
    await recover(rig, gm, () => false);
    expect(stockOf(gm, ODO)).toBe(12.5);
    await undo(gm, ODO);
    expect([stockOf(gm, ODO), historyOf(gm.reader, WREN).length > 5]).toEqual([0, true]);

    for (const actor of [WREN, BRAM]) {
      for (const { id, status } of gm.api.projects(actor)) {
        if (status === "awaiting-approval") await gm.do("approve", actor, asSeen(gm, actor, id));
        await finish(gm, actor, id);
      }
    }
    expect([
      countOf(gm, WREN, "Clockwork Pistol"),
      countOf(gm, WREN, "Robotic Arm"),
      countOf(gm, WREN, "Copper Ingot"),
      countOf(gm, BRAM, "Pulse Carbine"),
    ]).toEqual([2, 1, 1, 1]);
    expect([gm.api.condition(itemUuid("Marsh Bow", ISOLDE)).current, faults(gm), rig.errors]).toEqual([
      "normal",
      [],
      [],
    ]);
  });
});

describe("a world stored in format 2", () => {
  const world = () => structuredClone(secondFixture) as World;

  it("has every kind of record", () => {
    const { actors, users, messages, settings } = world();
    const documents = [...actors, ...actors.flatMap(({ items }) => items), ...users, ...messages];
    const flags = documents.flatMap((document) => Object.keys(document.flags?.[ID] ?? {}));
    const maps = Object.keys(settings).map((name) => name.replace(`${ID}.`, "").replace(/-\d+$/, ""));
    const onActors =
      "allowance calendar consents crafter cursors fatigue goods harvest history offers planned plans pool projects prompts receipts salvages";
    const elsewhere = "believed condition formula lot mark material owed voided favourites card journal";
    expect([...flags, ...maps]).toEqual(
      expect.arrayContaining([
        ...`${onActors} ${elsewhere}`.split(" "),
        ...SETTING_NAMES.filter((name) => name !== "activities"),
      ]),
    );
  });

  it("opens whole, and all that was under way in it can be finished or undone", async () => {
    const rig = new Rig({ world: world() });
    const [gm, player1, player2] = await rig.seats("gm", "player1", "player2");
    // A gift to the stash was cut off half-way.
    await recover(rig, gm, () => false);
    const gifted = stockOf(gm, STASH);
    await undo(gm, STASH);
    expect([faults(gm), gifted - stockOf(gm, STASH)]).toEqual([[], 12.5]);
    expect([usesLeft(gm, "mine"), keptLoans(gm.liveEnv()).length, owedBy(gm, ISOLDE), owedBy(gm, BRAM)]).toEqual([
      4,
      1,
      ["shotTwo"],
      ["punch"],
    ]);
    expect(gm.api.condition(itemUuid("Clockwork Pistol", WREN)).jammed).toBe(true);

    await player2.do("learn", ISOLDE, { item: itemsNamed(gm, ISOLDE, "Old Notes")[0].id });
    await player2.do("gather", ISOLDE, { source: actorUuid("Rust Raider"), now: true });
    await gm.do("saveBlueprint", null, { key: entry(gm, "Slag"), restore: true });
    await hand(gm, { "Red Saffron": 1, Sage: 2 });
    for (const blueprint of ["Strong", ""])
      await rig.clock.settle(player1.api.craft(WREN, entry(gm, "Tea"), { blueprint }));
    for (const actor of [WREN, BRAM]) {
      for (const { id } of gm.api.projects(actor)) {
        if (projectOf(gm, actor, id).status === "awaiting-approval")
          await gm.do("approve", actor, asSeen(gm, actor, id));
        await finish(gm, actor, id);
      }
    }
    await pass(gm, 30);
    const statuses = [WREN, BRAM, ISOLDE].flatMap((actor) => gm.api.projects(actor).map(({ status }) => status));
    expect(new Set(statuses)).toEqual(new Set(["finished"]));
    expect(["Tea", "Steel Bar", "Marsh Bow"].map((name) => countOf(gm, WREN, name))).toEqual([4, 1, 1]);
    expect(["Copper Ingot", "Tarred Rope", "Hatch Shield"].map((name) => countOf(gm, ISOLDE, name))).toEqual([3, 2, 1]);
    expect([faults(gm), rig.errors]).toEqual([[], []]);
  });
});

it("opens a world stored in format 3, and finishes all that was under way in it", async () => {
  const rig = new Rig({ world: structuredClone(thirdFixture) as World });
  const gm = await rig.join("gm");
  const statuses = () =>
    [WREN, BRAM, ISOLDE].flatMap((actor) => gm.api.projects(actor).map(({ name, status }) => `${name}: ${status}`));
  expect(faults(gm)).toEqual([]);
  expect(statuses()).toEqual([
    "Hatch Shield: active",
    "Ferry Sword: awaiting-approval",
    "Robotic Arm: active",
    "Fishing: active",
  ]);
  expect(gm.api.places()[0].sources[0]).toMatchObject({ name: "Slag heap", mode: "every" });

  const [rope, wealth] = [countOf(gm, ISOLDE, "Tarred Rope"), wealthOf(gm, ISOLDE)];
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
  await pass(gm, 7);
  expect(statuses()).toEqual(
    expect.arrayContaining(["Hatch Shield: finished", "Ferry Sword: finished", "Fishing: finished"]),
  );
  expect(countOf(gm, ISOLDE, "Tarred Rope")).toBe(rope + 1);
  // Three more days of fishing at 1 gp, its 9 gp, and four leftover days of work.
  expect(wealthOf(gm, ISOLDE) - wealth).toBe(1000);
  expect(faults(gm)).toEqual([]);
});

describe("data that cannot be read", () => {
  const table = freshTable();

  it.each([
    ["damaged", '{"v":1,"id":'],
    ["newer version", '{"v":99,"shape":"unknown"}'],
  ])("(%s) is reported and left untouched, while other projects go on", async (words, raw) => {
    const { gm, player1 } = table;
    const id = await start(player1, WREN, "Ferry Sword");
    await actorAt(gm, WREN).update({ [`flags.${ID}.projects.broken`]: raw, [`flags.${ID}.planned`]: raw });
    await finish(gm, WREN, id);
    await expect(gm.do("cancel", WREN, { project: "broken" })).rejects.toThrow(words);
    await expect(gm.do("addToShoppingList", WREN, { item: itemUuid("Ferry Sword") })).rejects.toThrow(words);
    expect(faults(gm)).toEqual([expect.stringContaining(words), expect.stringContaining(words)]);
    expect([actorAt(gm, WREN).flags[ID], countOf(gm, WREN, "Ferry Sword")]).toMatchObject([
      { projects: { broken: raw }, planned: raw },
      1,
    ]);
  });

  it("on an item is not written over or spent", async () => {
    const { gm } = table;
    await gm.do("give", WREN, { material: parts(), worth: 50 });
    await itemsNamed(gm, WREN, "Parts")[0].update({ [`flags.${ID}.material.v`]: 3 });
    const [pistol] = itemsNamed(gm, WREN, "Clockwork Pistol");
    await pistol.update({ [`flags.${ID}.condition`]: { v: 1, ruleset: "ashen-age", current: "splendid" } });
    await expect(gm.do("editCondition", WREN, { item: pistol.id, values: {} })).rejects.toThrow("damaged");
    await start(gm, WREN, "Ferry Sword");
    expect([countOf(gm, WREN, "Parts"), faults(gm).length]).toEqual([50, 2]);
  });

  it("in a setting gives way to the defaults, and is not written over", async () => {
    const { gm } = table;
    await gm.globals.game.settings.set(ID, "options", '{"v":7}');
    await finish(gm, WREN, await start(gm, WREN, "Ferry Sword"));
    await expect(configure(gm, "world", { timeOnly: true })).rejects.toThrow("newer version");
    expect(gm.reader.setting("options")).toBe('{"v":7}');
  });
});

it("passes an older record through its migration before checking it", () => {
  const schema = v.object({ coins: v.number() });
  const purse = recordKind(schema, renaming("gp", "gold"), ({ gold }) => ({ coins: 100 * Number(gold) }));
  const stored = [{ v: 1, gp: 2 }, { v: 2, gold: 2 }, purse.json({ coins: 200 })];
  expect(stored.map(purse.read)).toEqual(Array(3).fill({ value: { coins: 200 } }));
  expect([{ v: 0 }, { v: 3, gold: 2 }, { v: 4, coins: 1 }].map((raw) => purse.read(raw).fault)).toEqual([
    "damaged",
    "damaged",
    "newer",
  ]);
  // Each kind counts its own versions.
  expect(recordKind(schema).fields({ coins: 1 })).toEqual({ coins: 1, v: 1 });
});

/** Every text in some stored data, however it is wrapped: as JSON in a string, flattened or packed. */
function textsIn(stored: unknown): Text[] {
  if (typeof stored === "string") return textsIn(parseJson(stored) ?? fromFlatJson(unpack(stored)) ?? null);
  if (typeof stored !== "object" || !stored) return [];
  const isText = "key" in stored && Object.keys(stored).every((name) => ["key", "values"].includes(name));
  return isText ? [stored as Text] : Object.values(stored).flatMap(textsIn);
}

it.each([
  [1, fixture],
  [2, secondFixture],
])("has words, with every blank filled, for all the texts that format %i stored", async (_format, world) => {
  const rig = new Rig({ world: structuredClone(world) as World });
  const gm = await rig.join("gm");
  // Steps are packed against each other, so they are read as the module reads them.
  const steps = world.actors.flatMap(({ _id }) => historyOf(gm.reader, `Actor.${_id}`));
  const said = textsIn([world, steps]).map((words) => gm.say(words));
  expect(said.length).toBeGreaterThan(90);
  expect([said.filter((words) => /\{\w+\}/.test(words)), rig.errors]).toEqual([[], []]);
});

it("reads what 1.0.0 said of a salvage", async () => {
  const gm = await new Rig().join("gm");
  const values = { count: 1, name: "Marsh Bow", worth: { money: 6 }, material: "Parts" };
  expect(gm.say({ key: "salvage.done", values })).toBe("Salvaged Marsh Bow for 6 gp of Parts.");
});
