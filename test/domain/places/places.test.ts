import { describe, expect, it } from "vitest";
import { toJson } from "../../../src/domain/exchange/files";
import { placesFileOf } from "../../../src/domain/exchange/places-file";
import { readFinds } from "../../../src/domain/places/tables";
import { idFor } from "../../host";
import { ODO, WREN } from "../../rig";
import { campaign } from "../../rig/campaign";
import { attempts, gather, INGOT, PARTY, pass, ROPE, savePlace, usesLeft, visit } from "../../rig/places";
import { screenOf } from "../../rig/screen";
import { configure, countOf, parts, undo, wealthOf } from "../../rig/steps";

const DAY = 86_400;

describe("places", () => {
  it("begin with the stored world's market, and each keeps its own", async () => {
    const { rig, gm, player1 } = await campaign();
    await configure(gm, "rules:ashen-age", { commonMl: 2, highestMl: 3, markup: 50 });
    expect(player1.api.places()).toMatchObject([
      {
        name: "Town",
        here: true,
        rules: { "ashen-age": { commonMl: 2, highestMl: 3 }, futurepath: { workshopFee: 5 } },
      },
    ]);
    const buy = async () => {
      const before = wealthOf(gm, WREN);
      await player1.do("buy", WREN, { material: parts(3), worth: 10 });
      return before - wealthOf(gm, WREN);
    };

    const { place } = await visit(rig, gm);
    await expect(buy()).rejects.toThrow(/ML 3/);
    await configure(gm, "rules:ashen-age", { highestMl: 3 });
    expect(await buy()).toBe(2000);
    await gm.do("goTo", null, { place: "first" });
    expect(await buy()).toBe(1500);
    expect(gm.api.places().find(({ id }) => id === place.id)!.rules).toEqual({ "ashen-age": { highestMl: 3 } });
  });

  it("follow the scene that is activated, and name one that is deleted", async () => {
    const { rig, gm, player1 } = await campaign();
    const scene = (await gm.globals.Scene.create({ name: "Deep Mine" }))!;
    await savePlace(rig, gm, { name: "Mine", scene });
    const here = () => player1.api.places().find((place) => place.here)!.name;
    expect(here()).toBe("Town");
    await scene.activate();
    await rig.clock.pass(1000);
    expect(here()).toBe("Mine");
    await scene.delete();
    expect(here()).toBe("Mine");
    expect(await (await screenOf(rig, gm)).look((all) => all.openPlaces())).toContain(
      "Mine is tied to the scene Deep Mine, which has been deleted.",
    );
  });

  it("are unknown to players while hidden, unless the party is there", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, {}, { hidden: true });
    expect(player1.api.places().map(({ name }) => name)).toEqual(["Rust Hills", "Town"]);
    await gm.do("goTo", null, { place: "first" });
    expect(player1.api.places().map(({ name }) => name)).toEqual(["Town"]);
    await expect(gather(player1, WREN, source)).rejects.toThrow("There is no such source.");
  });

  it("are for GMs to change", async () => {
    const { rig, player1 } = await campaign();
    await expect(savePlace(rig, player1, { name: "Mine" })).rejects.toThrow(/GM/);
    await expect(rig.clock.settle(player1.api.goTo("first"))).rejects.toThrow(/GM/);
  });

  it("keep their ids and spent uses when they are saved again, as the API gave them or by name", async () => {
    const { rig, gm, player1 } = await campaign();
    const { place, source } = await visit(
      rig,
      gm,
      { tool: "#tool", finds: [{ item: INGOT, count: "1D4 + 1" }, { hazard: "Gas" }, { materials: parts(2) }] },
      { merchants: [{ actor: ODO }], artisans: [{ name: "Smith" }] },
    );
    expect(await savePlace(rig, gm, place)).toEqual({ ...place, here: true });
    await gather(player1, WREN, source);
    await savePlace(rig, gm, { name: "rust hills", sources: [{ name: "Old Mine", uses: 5, finds: [{ item: ROPE }] }] });
    expect([gm.api.places().length, usesLeft(gm, source)]).toEqual([2, 4]);
    const copy = await savePlace(rig, gm, { name: "Copy", sources: place.sources });
    expect(copy.sources[0]).toMatchObject({ id: expect.not.stringMatching(source), usesLeft: 3 });
  });

  const find = { item: INGOT };
  it.each([
    [{ name: " " }, "Enter a name"],
    [{ sources: [{ name: "x", minutes: -1 }] }, "minutes for an attempt"],
    [{ sources: [{ name: "x", uses: NaN }] }, "Uses must be a whole number"],
    [{ sources: [{ name: "x", finds: [{ ...find, weight: 0.5 }] }] }, "Weights must be whole"],
    [{ sources: [{ name: "x", finds: [{ ...find, count: "1d4[@x]" }] }] }, "is not an amount"],
    [{ sources: [{ name: "x", finds: [{ ...find, count: 0 }] }] }, "is not an amount"],
    [{ sources: [{ name: "x", finds: [{ ...find, count: "9999d9999" }] }] }, "is not an amount"],
    [{ sources: [{ name: "x", finds: [{ item: "Item.none" }] }] }, "“Item.none” is none"],
    [{ sources: [{ name: "x", finds: Array(1001).fill(find) }] }, "1,000 finds at most"],
    [{ sources: Array(1_000_000).fill({ name: "x" }) }, "50 sources at most"],
    [{ rules: { "ashen-age": { commonMl: 3 } } }, "Highest ML"],
    [{ merchants: [{ actor: ODO, markup: -80 }] }, "markup"],
  ])("refuse bad input %#, naming the cause", async (place, cause) => {
    const { rig, gm } = await campaign();
    await expect(savePlace(rig, gm, { name: "Mine", ...place } as never)).rejects.toThrow(cause);
    expect(gm.api.places()).toHaveLength(1);
  });

  it("go to another world with the blueprints, where their things are found by name", async () => {
    const { rig, gm } = await campaign();
    await gm.do("addPlaces", null, {});
    await visit(rig, gm, {}, { merchants: [{ actor: ODO, markup: 20 }], scene: idFor("Rusted Wharf") });
    const file = toJson([], placesFileOf(gm.liveEnv()));
    expect(await rig.clock.settle(gm.api.importBlueprints(file))).toEqual({ imported: 0, harvestRules: 0, bad: [] });

    const foreign = [INGOT, ODO, idFor("Rusted Wharf")].reduce(
      (text, id) => text.replaceAll(id, id.slice(0, -4) + "else"),
      file,
    );
    const other = await campaign();
    expect(await other.rig.clock.settle(other.gm.api.importBlueprints(foreign))).toEqual({
      imported: 0,
      places: 5,
      harvestRules: 1,
      bad: [],
    });
    const hills = other.gm.api.places().find(({ name }) => name === "Rust Hills")!;
    expect(hills).toMatchObject({ here: true, merchants: [{ actor: ODO, markup: 20 }] });
    await gather(other.player1, WREN, hills.sources[0].id);
    expect(countOf(other.gm, WREN, "Copper Ingot")).toBe(1);
  });
});

describe("a roll table", () => {
  const result = (low: number, high: number, what: string) =>
    /^(Item|RollTable)\./.test(what)
      ? { type: "document", documentUuid: what, name: "Lost", range: [low, high] }
      : { description: what, range: [low, high] };
  const table = async (gm, name: string, formula: string, ...results: object[]) =>
    gm.globals.RollTable.create({ name, formula, results });
  const rowsOf = async (gm, { uuid }) =>
    (await readFinds(gm.liveEnv(), uuid)).finds.map(({ kind, name, text, count, weight }) => [
      name ?? text ?? kind,
      count,
      weight,
    ]);

  it("finds an item whose name the editor has escaped", async () => {
    const { gm } = await campaign();
    await gm.globals.Item.create({ name: "Flint & Steel", type: "loot" });
    const tinder = await table(gm, "Tinder", "1d1", result(1, 1, "<p>2&nbsp;Flint &amp; Steel</p>"));
    expect(await rowsOf(gm, tinder)).toEqual([["Flint & Steel", "2", 1]]);
  });

  it("fills the rows with the exact chances of its formula, its gaps and the tables in it", async () => {
    const { gm } = await campaign();
    const inner = await table(gm, "Inner", "", result(1, 1, ROPE), result(2, 3, "<p>2d4 x copper ingot</p>"));
    const outer = await table(
      gm,
      "Outer",
      "2d6",
      result(2, 6, INGOT),
      result(7, 7, inner.uuid),
      result(8, 10, "<b>Wolves</b> howl"),
      result(11, 11, `[[/r 1d6]] @UUID[${ROPE}]{Rope}`),
    );
    expect(await rowsOf(gm, outer)).toEqual([
      ["nothing", undefined, 1],
      ["Copper Ingot", "1", 15],
      ["Tarred Rope", "1", 2],
      ["Copper Ingot", "2d4", 4],
      ["Wolves howl", undefined, 12],
      ["Tarred Rope", "1d6", 2],
    ]);
  });

  it("is refused, by name, when it leads back to itself, lies too deep or has too many rows", async () => {
    const { gm } = await campaign();
    const first = await table(gm, "T0", "1d1", result(1, 1, INGOT));
    let last = first;
    for (let depth = 1; depth <= 5; depth++) last = await table(gm, `T${depth}`, "1d1", result(1, 1, last.uuid));
    await expect(rowsOf(gm, last)).rejects.toThrow("places.table.tooDeep");
    await first.update({ results: [result(1, 1, first.uuid)] });
    await expect(rowsOf(gm, first)).rejects.toThrow("places.table.cycle");
    const rows = Array.from({ length: 1001 }, (_, row) => result(row + 1, row + 1, `Row ${row}`));
    await expect(rowsOf(gm, await table(gm, "Long", "1d1001", ...rows))).rejects.toThrow("places.invalid.finds");
  });
});

describe("the world clock", () => {
  async function followed() {
    const table = await campaign();
    const { rig, gm, player1 } = table;
    const { source } = await visit(rig, gm, { uses: null, minutes: 480 });
    await gm.globals.game.time.advance(400 * DAY);
    await configure(gm, "world", { followClock: true });
    await gm.do("grantTime", null, { days: 0.1, actors: PARTY });
    await gm.do("resetClockMark", null, {});
    await gather(player1, WREN, source, { ...attempts(500), now: false });
    const advance = async (days: number) => {
      await gm.globals.game.time.advance(days * DAY);
      await rig.clock.pass(5000);
      return countOf(gm, WREN, "Copper Ingot");
    };
    return { ...table, advance };
  }

  it("passes a working day for each whole day, and none twice", async () => {
    const { advance } = await followed();
    const found: number[] = [];
    for (const days of [0.6, 0.6, 3, -4, 4, 0.8]) found.push(await advance(days));
    expect(found).toEqual([0, 1, 4, 4, 4, 5]);
  });

  it("gives nothing for the module's own advance, or for its undoing", async () => {
    const { gm, advance } = await followed();
    await pass(gm, 40, true);
    expect(await advance(0.5)).toBe(40);
    await undo(gm, WREN);
    expect(await advance(0.6)).toBe(1);
  });

  it("asks about more than 30 days, which the GM passes or skips", async () => {
    const { rig, gm, advance } = await followed();
    const screen = await screenOf(rig, gm);
    expect(await advance(31)).toBe(0);
    expect(await screen.look(async () => undefined, "Pass 31 days")).toContain("The world clock is 31 days ahead");
    expect(await advance(0)).toBe(31);
    await advance(365);
    await screen.look(async () => undefined, "Count from now");
    expect(await advance(1)).toBe(32);
  });

  it("passes nothing unless the GM so chooses", async () => {
    const { gm, advance } = await followed();
    await configure(gm, "world", { followClock: false });
    expect(await advance(5)).toBe(0);
    await configure(gm, "world", { followClock: true });
    expect(await advance(1)).toBe(1);
  });
});
