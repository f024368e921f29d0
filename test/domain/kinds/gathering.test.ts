import { describe, expect, it } from "vitest";
import { tokenActor, tokenOf } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, RAIDER, STASH, WREN } from "../../rig";
import { campaign, drop, entry } from "../../rig/campaign";
import { attempts, gather, INGOT, PARTY, pass, ROPE, usesLeft, visit } from "../../rig/places";
import { screenOf } from "../../rig/screen";
import {
  actorAt,
  asSeen,
  cardsOf,
  configure,
  countOf,
  itemsNamed,
  projectOf,
  stockOf,
  undo,
  wealthOf,
  work,
} from "../../rig/steps";

const d20 = (...faces: number[]): [number, number][] => faces.map((face) => [face, 20]);
const ingots = (seat, actor = WREN) => countOf(seat, actor, "Copper Ingot");

describe("an attempt", () => {
  it("is a project that the API starts and works, and spends its use by the roll", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { finds: [{ item: INGOT, count: 2 }] });
    const project = await rig.clock.settle(player1.api.gather(WREN, source));
    expect([project.status, usesLeft(player1, source)]).toEqual(["active", 3]);
    const done = await rig.clock.settle(player1.api.work(WREN, project.id));
    expect([done.status, done.minutes, ingots(gm), usesLeft(player1, source)]).toEqual(["finished", 60, 2, 2]);
    expect(cardsOf(player1).at(-1)).toContain("Found 2 × Copper Ingot");
    await undo(gm, WREN);
    expect([ingots(gm), usesLeft(player1, source)]).toEqual([0, 3]);
  });

  it("draws nothing on a failure, once on a success and twice on a critical success", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { skill: "Investigation", dc: 12, finds: [{ item: INGOT, count: "1d4" }] });
    const found: [string, number][] = [];
    for (const dice of [d20(8), [...d20(9), [1, 1], [3, 4]], [...d20(19), [1, 1], [4, 4], [1, 1], [1, 4]]]) {
      gm.scriptDice(...(dice as [number, number][]));
      const id = await gather(player1, WREN, source);
      found.push([projectOf(gm, WREN, id).status, ingots(gm)]);
    }
    expect(found).toEqual([
      ["ruined", 0],
      ["finished", 3],
      ["finished", 8],
    ]);
    expect(itemsNamed(gm, WREN, "Copper Ingot")).toHaveLength(1);
    await expect(gather(player1, WREN, source)).rejects.toThrow("Old Mine is used up.");
  });

  it("rolls the system's own check, with advantage, dice bonuses and a helper", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { skill: "Survival", dc: 12 });
    await actorAt(gm, WREN).update({ "system.skills.sur": { value: 1, roll: { mode: 1 }, bonuses: { check: "1d4" } } });
    const id = await gather(player1, WREN, source, { now: false, crew: [{ uuid: BRAM }] });
    const quote = player1.api.quote(projectOf(player1, WREN, id).job);
    expect(quote.ok && quote.lines.map(({ text }) => player1.say(text))).toContain(
      "It succeeds on 12 or more on 2d20kh + 2 + 1d4 + 2.",
    );
  });

  it("rolls the GM's formula, under the skill's own target, in a system with no roll of its own", async () => {
    const { rig, gm, player1 } = await campaign({ system: "worldbuilding" });
    await configure(gm, "rules:gathering", { checkFormula: "3d6", checkUnder: true, criticalMargin: 5 });
    await gm.do("setCrafter", WREN, { skills: [{ name: "Foraging", target: 11 }] });
    const { source } = await visit(rig, gm, { skill: "Foraging" });
    const { job } = projectOf(gm, WREN, await gather(player1, WREN, source, { now: false }));
    expect(player1.api.forecast(job)).toMatchObject({
      finish: expect.closeTo(135 / 216),
      expectedOutputs: { 0: expect.closeTo(155 / 216) },
    });
  });

  it("gives the last use to only one of two who began it", async () => {
    const { rig, gm, player1, player2 } = await campaign();
    const { source } = await visit(rig, gm, { uses: 1 });
    const [first, second] = [
      await gather(player1, WREN, source, { now: false }),
      await gather(player2, ISOLDE, source, { now: false }),
    ];
    const results = await Promise.allSettled([work(player1, WREN, first), work(player2, ISOLDE, second)]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(ingots(gm) + ingots(gm, ISOLDE)).toBe(1);
  });

  it("can be undone after another character has gathered at the same source", async () => {
    const { rig, gm, player1, player2 } = await campaign();
    const { source } = await visit(rig, gm);
    await gather(player1, WREN, source);
    await gather(player2, ISOLDE, source);
    await undo(gm, WREN);
    expect([ingots(gm), ingots(gm, ISOLDE), usesLeft(gm, source)]).toEqual([0, 1, 2]);
  });

  it("stops when the party leaves, and goes on when it is back", async () => {
    const { rig, gm, player1 } = await campaign();
    const { place, source } = await visit(rig, gm);
    const id = await gather(player1, WREN, source, { now: false });
    await gm.do("goTo", null, { place: "first" });
    await expect(work(player1, WREN, id)).rejects.toThrow("The party is not where Old Mine is.");
    await pass(gm, 1);
    expect(ingots(gm)).toBe(0);
    await gm.do("goTo", null, { place: place.id });
    await work(player1, WREN, id);
    expect(ingots(gm)).toBe(1);
  });

  it("needs its tool, and delivers to the stash if asked", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { tool: itemUuid("Tinker's Roll") });
    await expect(gather(player1, BRAM, source)).rejects.toThrow(/Tinker's Roll/);
    await gather(player1, WREN, source, { toStash: true });
    expect([ingots(gm), ingots(gm, STASH), countOf(gm, WREN, "Tinker's Roll")]).toEqual([0, 5, 1]);
  });

  it("is refused before the dice while no GM can record the use", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { dc: 10 });
    gm.disconnect();
    await rig.clock.pass(100);
    await expect(gather(player1, WREN, source)).rejects.toMatchObject({ reasons: [{ code: "needs-gm" }] });
    expect([ingots(player1), player1.api.projects(WREN)]).toEqual([0, []]);
  });

  it("tells a hazard to the GM alone", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { finds: [{ hazard: "A cave bear" }] });
    await gather(player1, WREN, source);
    expect(await (await screenOf(rig, gm)).chat()).toContain("A cave bear");
    const seen =
      (await (await screenOf(rig, player1)).chat()) +
      JSON.stringify([player1.api.places(), player1.api.projects(WREN)]);
    expect([/the GM has been told/.test(seen), /bear/.test(seen)]).toEqual([true, false]);
  });

  it("makes a hundred attempts with the writes of one, and one more for each distinct find", async () => {
    const writesFor = async (count: number) => {
      const { rig, gm, player1 } = await campaign();
      const finds = [{ item: INGOT, count: "1d2" }, { item: ROPE }, { materials: true as const, count: "1d4" }];
      const { source } = await visit(rig, gm, { uses: 200, dc: 5, finds });
      await gather(player1, WREN, source, attempts(30));
      const before = gm.link.writes;
      gm.scriptDice(...d20(10));
      await gather(player1, WREN, source, attempts(count));
      expect(usesLeft(gm, source)).toBe(170 - count);
      return gm.link.writes - before;
    };
    const [one, hundred] = [await writesFor(1), await writesFor(100)];
    expect(hundred).toBeLessThanOrEqual(one + 2);
  });
});

describe("a source with no limit", () => {
  it("needs the GM's leave, for so many attempts", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { uses: null });
    const id = await gather(player1, WREN, source, attempts(2));
    expect([projectOf(gm, WREN, id).status, ingots(gm)]).toEqual(["awaiting-approval", 0]);
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    await work(player1, WREN, id, { checks: 100 });
    expect([projectOf(gm, WREN, id).status, ingots(gm)]).toEqual(["finished", 2]);
  });

  it("or granted time, and gives no more than that covers", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { uses: null });
    await gm.do("grantTime", null, { days: 1, actors: PARTY });
    const id = await gather(player1, WREN, source, attempts(100));
    expect(ingots(gm)).toBe(8);
    await expect(work(player1, WREN, id)).rejects.toThrow("already been asked for the days");
  });

  it("needs granted time once the GM has lifted its limit", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm);
    const id = await gather(player1, WREN, source, { now: false });
    await visit(rig, gm, { uses: null });
    await work(player1, WREN, id);
    expect(projectOf(gm, WREN, id).status).toBe("awaiting-approval");
    expect(ingots(gm)).toBe(0);
  });
});

describe("in the queue", () => {
  it("gathers until the time runs out, and then ends", async () => {
    const { rig, gm, player1 } = await campaign();
    const { source } = await visit(rig, gm, { uses: null, minutes: 180 });
    const id = await gather(player1, WREN, source, { until: { kind: "time" }, now: false });
    await pass(gm, 2);
    expect([projectOf(gm, WREN, id).status, ingots(gm)]).toEqual(["finished", 5]);
  });

  it("waits for uses that come back within the days, and never takes more than do", async () => {
    const { rig, gm, player1, player2 } = await campaign();
    const { source } = await visit(rig, gm, { uses: 2, renewDays: 3 });
    await gather(player1, WREN, source, { until: { kind: "time" }, now: false });
    await gather(player2, ISOLDE, source, { until: { kind: "time" }, now: false });
    await pass(gm, 7);
    expect([ingots(gm), ingots(gm, ISOLDE), usesLeft(gm, source)]).toEqual([6, 0, 0]);
    await gm.do("cancel", ISOLDE, { project: gm.api.projects(ISOLDE)[0].id });
    await pass(gm, 1);
    expect(usesLeft(gm, source)).toBe(0);
    await pass(gm, 1);
    expect(usesLeft(gm, source)).toBe(2);
  });

  it("gathers until there is enough, counting what is carried", async () => {
    const { rig, gm, player1 } = await campaign();
    const { place, source } = await visit(rig, gm, { uses: null });
    const until = { kind: "enough" as const, find: place.sources[0].finds[0].id!, count: 9 };
    const id = await gather(player1, WREN, source, { until, now: false });
    await drop(gm, "Copper Ingot", WREN);
    await pass(gm, 5);
    // The stash has four.
    expect([projectOf(gm, WREN, id).status, ingots(gm)]).toEqual(["finished", 5]);
    await expect(gather(player1, WREN, source, { until })).rejects.toThrow("already has that much");
  });
});

describe("with every check approved", () => {
  it("holds the use while the roll waits, and gives it back if the GM voids that", async () => {
    const { rig, gm, player1, player2 } = await campaign();
    const { source } = await visit(rig, gm, { uses: 1, dc: 1, finds: [{ item: INGOT, count: "1d2" }] });
    const [id, rival] = [
      await gather(player1, WREN, source, { now: false }),
      await gather(player2, ISOLDE, source, { now: false }),
    ];
    await configure(gm, "rules:gathering", { approval: "every" });
    await work(player1, WREN, id);
    await expect(work(player2, ISOLDE, rival)).rejects.toThrow("used up");
    await gm.do("reject", WREN, asSeen(gm, WREN, id));
    expect([usesLeft(gm, source), ingots(gm)]).toEqual([1, 0]);

    gm.scriptDice(...d20(2), [1, 1], [2, 2]);
    await work(player1, WREN, id);
    await gm.do("goTo", null, { place: "first" });
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect([projectOf(gm, WREN, id).status, usesLeft(gm, source), ingots(gm)]).toEqual(["finished", 0, 2]);
  });
});

describe("a secret source", () => {
  it("shows a player a find once it has been found, and no other", async () => {
    const { rig, gm, player1, player2 } = await campaign();
    const { source } = await visit(rig, gm, {
      secret: true,
      dc: 17,
      finds: [
        { item: ROPE, weight: 6 },
        { item: itemUuid("Ship Hull"), weight: 7 },
      ],
    });
    const screen = await screenOf(rig, player2);
    const seen = async () =>
      (await screen.look((all) => all.openGather({ source, lead: ISOLDE }))) + JSON.stringify(player2.api.places());
    expect(await seen()).not.toMatch(/Rope|Hull|\b17\b/);
    gm.scriptDice(...d20(18), [1, 13]);
    await gather(player1, WREN, source);
    expect(await seen()).toContain("Tarred Rope");
    expect((await seen()) + (await screen.chat()) + JSON.stringify(player1.api.projects(WREN))).not.toMatch(
      /Hull|1d13/,
    );
  });
});

describe("what is deleted", () => {
  it("is still found by a project that was begun before, and is not drawn after", async () => {
    const { rig, gm, player1 } = await campaign();
    const herb = await entry(gm, { name: "Bloodgrass", type: "loot" });
    const { source } = await visit(rig, gm, { finds: [{ item: herb.uuid, weight: 1000 }, { item: INGOT }] });
    const id = await gather(player1, WREN, source, { now: false });
    await herb.delete();
    gm.scriptDice([1, 1001]);
    await work(player1, WREN, id);
    await gather(player1, WREN, source);
    expect([countOf(gm, WREN, "Bloodgrass"), ingots(gm)]).toEqual([1, 1]);
    expect(await (await screenOf(rig, gm)).look((all) => all.openBoard())).toContain(
      "Old Mine has Bloodgrass among its finds, which has been deleted.",
    );
  });

  it("stops a project whose place is gone, which keeps its finds", async () => {
    const { rig, gm, player1 } = await campaign();
    const { place, source } = await visit(rig, gm);
    const id = await gather(player1, WREN, source, { ...attempts(2), now: false });
    await work(player1, WREN, id);
    await gm.do("goTo", null, { place: "first" });
    await gm.do("deletePlace", null, { place: place.id });
    await expect(work(player1, WREN, id)).rejects.toThrow("no longer there");
    await player1.do("cancel", WREN, { project: id });
    expect([projectOf(gm, WREN, id).status, ingots(gm)]).toEqual(["finished", 1]);
  });
});

describe("harvesting", () => {
  const rule = (name: string, kinds: string[], uuid: string) => ({
    source: { name, kinds, finds: [{ kind: "item", uuid, name }] },
    before: null,
  });
  const fell = (seat, name: string) => tokenActor(seat, name).update({ "system.attributes.hp.value": 0 });

  it.each(["dnd5e", "pf2e"] as const)("is once for each fallen token, in %s", async (system) => {
    const { gm, player1, player2 } = await campaign({ system });
    await gm.do("saveHarvest", null, rule("Any", [], INGOT));
    const [a, b] = ["Rust Raider A", "Rust Raider B"].map((name) => tokenActor(gm, name).uuid);
    await expect(gather(player1, WREN, a)).rejects.toThrow("There is no such source.");
    await fell(gm, "Rust Raider A");
    await fell(gm, "Rust Raider B");
    await gather(player1, WREN, a);
    await expect(gather(player2, ISOLDE, a)).rejects.toThrow("Defeated creature has been harvested.");
    await gather(player2, ISOLDE, b);
    expect([ingots(gm), ingots(gm, ISOLDE)]).toEqual([1, 1]);
  });

  it("is once for a linked actor, however many tokens it has, and never for a player's or a hidden one", async () => {
    const { gm, player1 } = await campaign();
    await gm.do("saveHarvest", null, rule("Any", [], INGOT));
    await fell(gm, "Rust Raider A");
    await tokenOf(gm, "Rust Raider A").update({ hidden: true });
    await expect(gather(player1, WREN, tokenActor(gm, "Rust Raider A").uuid)).rejects.toThrow(
      "There is no such source.",
    );
    for (const name of ["Rust Raider A", "Rust Raider B"]) await tokenOf(gm, name).update({ actorLink: true });
    for (const uuid of [RAIDER, BRAM]) await actorAt(gm, uuid).update({ "system.attributes.hp.value": 0 });
    await gather(player1, WREN, RAIDER);
    await expect(gather(player1, WREN, RAIDER)).rejects.toThrow("has been harvested");
    await expect(gather(player1, WREN, BRAM)).rejects.toThrow("There is no such source.");
  });

  it("gives the actor's own finds, else those for its kind, and a mark on the base actor is not its tokens'", async () => {
    const { gm, player1 } = await campaign();
    await gm.do("saveHarvest", null, rule("Any", [], INGOT));
    await gm.do("saveHarvest", null, rule("Beasts", ["Beast"], ROPE));
    await actorAt(gm, RAIDER).update({ "system.details.type.value": "beast" });
    await gm.do("setHarvest", RAIDER, { marked: true });
    const [a, b] = ["Rust Raider A", "Rust Raider B"].map((name) => tokenActor(gm, name).uuid);
    await expect(gather(player1, WREN, a)).rejects.toThrow("There is no such source.");
    await gm.do("setHarvest", a, { marked: true });
    await gm.do("setHarvest", b, { marked: true, source: rule("Own", [], itemUuid("Tallow Candle")).source });
    for (const creature of [a, b]) await gather(player1, WREN, creature);
    expect(["Copper Ingot", "Tarred Rope", "Tallow Candle"].map((name) => countOf(gm, WREN, name))).toEqual([0, 1, 1]);
  });
});

describe("the starters", () => {
  it.each(["ashen-age", "futurepath", "dnd-2024", "assembly"])(
    "are limited, and give what %s works with",
    async (ruleset) => {
      const { gm, player1 } = await campaign();
      await configure(gm, "world", { ruleset });
      // D&D has monster parts, so it gets no harvest rule for plain materials.
      expect(await gm.do("addPlaces", null, { sample: WREN })).toBe(ruleset === "dnd-2024" ? 3 : 4);
      expect(await gm.do("addPlaces", null, { sample: WREN })).toBe(0);
      const places = player1.api.places();
      expect(places.flatMap(({ sources }) => sources).map(({ skill, uses }) => [skill, uses])).toEqual([
        ["Investigation", 6],
        ["Investigation", 3],
        ["Survival", 4],
      ]);

      const before = wealthOf(gm, WREN);
      gm.scriptDice(...d20(12));
      await gather(player1, WREN, places.find(({ here }) => here)!.sources[0].id);
      const gained = ruleset === "assembly" ? (wealthOf(gm, WREN) - before) / 100 : stockOf(gm, WREN);
      expect([1, 2, 3, 4]).toContain(gained);
      expect(gm.api.materials(WREN).filter((held) => held.ruleset !== ruleset)).toEqual([]);
    },
  );
});
