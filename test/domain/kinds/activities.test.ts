import { describe, expect, it } from "vitest";
import { freeDaysOf } from "../../../src/domain/crafters/calendar";
import { BRAM, ISOLDE, itemUuid, WREN } from "../../rig";
import { campaign, entry } from "../../rig/campaign";
import { INGOT, pass, savePlace } from "../../rig/places";
import { give } from "../../rig/products";
import { screenOf, windowsOf, wordsOf } from "../../rig/screen";
import {
  actorAt,
  asSeen,
  configure,
  countOf,
  itemsNamed,
  projectOf,
  start,
  undo,
  wealthOf,
  work,
} from "../../rig/steps";

async function table(options?) {
  const seats = await campaign(options);
  const { rig, gm, player1 } = seats;
  const settle = (promise) => rig.clock.settle(promise);
  const opening = wealthOf(gm, WREN);
  return {
    ...seats,
    settle,
    save: (activity) => settle(gm.api.saveActivity({ name: "Odd jobs", ...activity })),
    begin: (id, choices?, by = player1) => settle(by.api.startActivity(WREN, id, choices)),
    status: ({ id }) => gm.api.projects(WREN).find((project) => project.id === id).status,
    gained: () => (wealthOf(gm, WREN) - opening) / 100,
    chatOf: async (player) => wordsOf(await (await screenOf(rig, player)).chat()),
  };
}

it.each([
  ["dnd5e", ["work", "training", "research", "recuperating", "carousing"]],
  ["pf2e", ["earn-income", "retraining", "carousing"]],
  ["worldbuilding", ["work", "training", "research", "carousing"]],
])("a %s world comes with its activities", async (system, ids) => {
  const { player1 } = await campaign({ system });
  expect(player1.api.activities().map(({ id }) => id)).toEqual(ids);
});

describe("any activity", () => {
  it("pays by the day, and stopping keeps the pay", async () => {
    const { gm, player1, begin, gained, settle } = await table();
    const { id } = await begin("work", { days: 10 });
    await pass(gm, 4);
    await settle(player1.api.cancel(WREN, id));
    expect(gained()).toBe(4);
  });

  it("needs downtime, even in a world that crafts at any time", async () => {
    const { gm, player1, begin, gained, settle } = await table();
    const { id } = await begin("work", { days: 3 });
    await expect(settle(gm.api.work(WREN, id))).rejects.toThrow("No downtime is left");
    expect((await settle(player1.api.work(WREN, id))).status).toBe("awaiting-approval");
    expect(gained()).toBe(0);
  });

  it("pauses when a day cannot be paid for, and says why", async () => {
    const { gm, begin, save, chatOf, player1 } = await table();
    await actorAt(gm, WREN).update({ "system.currency": { pp: 0, gp: 7, ep: 0, sp: 0, cp: 0 } });
    const { id } = await begin((await save({ days: 5, cost: 1, costPerDay: 2 })).id);
    await pass(gm, 5);
    expect(projectOf(gm, WREN, id).minutes).toBe(3 * 480);
    expect(wealthOf(gm, WREN)).toBe(0);
    expect(await chatOf(player1)).toContain("Odd jobs has stopped");
  });

  it.each([
    [5, "ruined", 3, 0],
    [15, "finished", 6, 1],
    [20, "finished", 100, 0],
  ])(
    "gives the results of a roll of %i when the days exactly fill the downtime",
    async (die, ending, coins, ingots) => {
      const { gm, begin, save, gained, status } = await table();
      const { id } = await save({
        days: 3,
        dc: 10,
        failure: [{ coins: 1, perDay: true }],
        success: [{ coins: "2 gp", perDay: true }, { item: INGOT }],
        critical: [{ coins: 100 }],
      });
      const [project, before] = [await begin(id), countOf(gm, WREN, "Copper Ingot")];
      await pass(gm, 2);
      expect(gained()).toBe(0);
      gm.scriptDice([die, 20]);
      await pass(gm, 1);
      expect(status(project)).toBe(ending);
      expect(gained()).toBe(coins);
      expect(countOf(gm, WREN, "Copper Ingot") - before).toBe(ingots);
    },
  );

  it("rolls dice for each day", async () => {
    const { gm, begin, save, gained } = await table();
    await begin((await save({ success: [{ coins: "1d6", perDay: true }] })).id, { days: 3 });
    gm.scriptDice([1, 6], [4, 6], [6, 6]);
    await pass(gm, 7);
    expect(gained()).toBe(11);
  });

  it("gives a feat and a draw, though the feat and the table have since been deleted", async () => {
    const { gm, begin, save, chatOf, player1 } = await table();
    const boon = await entry(gm, { name: "Boon of Luck", type: "feat" });
    const results = [
      { description: "A stranger winks.", range: [1, 1] },
      { type: "document", documentUuid: INGOT, range: [2, 2] },
    ];
    const events = await gm.globals.RollTable.create({ name: "Events", formula: "1d2", results });
    const { id } = await save({ days: 1, success: [{ item: boon }, { table: events }] });
    await begin(id);
    await Promise.all([boon.delete(), events.delete()]);
    await expect(begin(id)).rejects.toThrow(/Boon of Luck, which has been deleted.*Events, which has been deleted/);
    gm.scriptDice([1, 2]);
    await pass(gm, 1);
    expect(itemsNamed(gm, WREN, "Boon of Luck")).toHaveLength(1);
    expect(await chatOf(player1)).toContain("A stranger winks.");
    await undo(gm, WREN);
    expect(itemsNamed(gm, WREN, "Boon of Luck")).toEqual([]);
  });

  it("is offered only at its places, and kept secret with them", async () => {
    const { rig, gm, player1, begin, save } = await table();
    await savePlace(rig, gm, { name: "Town" });
    const den = await savePlace(rig, gm, { name: "Den", hidden: true });
    const { id } = await save({ places: [den.id] });
    expect(JSON.stringify(player1.api.activities())).not.toContain("Odd jobs");
    await expect(begin(id)).rejects.toThrow("There is no activity");
    await savePlace(rig, gm, { name: "Den", hidden: false });
    await expect(begin(id)).rejects.toThrow("not available where the party is");
  });

  it.each([
    [{ days: -2 }, "Days must be a whole number"],
    [{ days: 1.5 }, "Days must be a whole number"],
    [{ costPerDay: -1 }, "cost per day must be"],
    [{ skill: "Basketry" }, "called “Basketry”"],
    [{ days: 1, success: [{ coins: "1d6; alert(1)" }] }, "is not an amount of coins"],
    [{ days: 1, success: [{ table: "RollTable.gone" }] }, "roll table"],
    [{ days: 1, success: [{ item: "Item.gone" }] }, "does not exist"],
    [{ success: [{ coins: 50 }] }, "Set the number of days"],
    [{ name: "work" }, "Work"],
  ])("refuses %j", async (activity, message) => {
    const { gm, save } = await table();
    await expect(save(activity)).rejects.toThrow(message);
    expect(gm.api.activities()).toHaveLength(5);
  });

  it.each([
    ["work", { days: -3 }, "Days"],
    ["work", { dc: 1 }, "no choice called “dc”"],
    ["training", { days: 1 }, "always takes 250 days"],
    ["training", { skill: "Klingon" }, "cannot use “Klingon”"],
  ])("refuses to start %s with %j", async (id, choices, message) => {
    const { begin } = await table();
    await expect(begin(id, choices)).rejects.toThrow(message);
  });

  it("goes to another world in an exported file", async () => {
    const [from, to] = [await table(), await table()];
    const saved = await from.save({ days: 2, skill: "Arcana", dc: 12, success: [{ item: INGOT, count: 2 }] });
    const { exportText } = await import("../../../src/queries/blueprints/files");
    const file = exportText(from.gm.liveEnv(), "json");
    for (let times = 0; times < 2; times++) await to.settle(to.gm.api.importBlueprints(file));
    expect(to.gm.api.activities().slice(5)).toEqual([{ ...saved, id: expect.any(String) }]);
  });
});

describe("in D&D", () => {
  it("a performer earns 4 gp a day, and an organisation needs approval", async () => {
    const { gm, begin, gained } = await table();
    await actorAt(gm, WREN).update({ "system.skills.prf.value": 1 });
    await begin("work", { days: 2 });
    expect((await begin("work", { option: "organisation" })).status).toBe("awaiting-approval");
    await pass(gm, 7);
    expect(gained()).toBe(8);
  });

  it.each([
    ["Elvish", (system) => system.traits?.languages?.value?.includes("elvish")],
    ["Mason's Tools", (system) => system.tools.mason?.value === 1],
  ])("Training adds %s to the sheet, and undo takes it off", async (skill, knows) => {
    const { gm, begin, gained, settle } = await table();
    await settle(gm.api.approve(WREN, (await begin("training", { skill })).id));
    await pass(gm, 250);
    expect(knows(actorAt(gm, WREN)._source.system)).toBe(true);
    expect(gained()).toBe(-250);
    await undo(gm, WREN);
    expect(knows(actorAt(gm, WREN)._source.system)).toBeFalsy();
  });

  it.each([
    [20, true],
    [1, false],
  ])("Research keeps its answer until it succeeds (roll %i)", async (die, isTold) => {
    const { rig, gm, player1, player2, begin, gained, chatOf } = await table();
    const { id } = await begin("research", { question: "Who built the tower?" });
    expect(await chatOf(gm)).toContain("Who built the tower?");
    const given = { days: 12, skill: "History", dc: 15, note: "The Hushking did." };
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, id), given });
    const { workshop } = await windowsOf(rig, player1, WREN);
    const seen = [
      await chatOf(player1),
      await workshop("Projects", "History"),
      JSON.stringify(player1.api.projects(WREN)),
    ];
    expect(seen.join()).not.toContain("Hushking");
    gm.scriptDice([die, 20]);
    await pass(gm, 12);
    expect(gained()).toBe(-12);
    expect((await chatOf(player1)).includes("Hushking")).toBe(isTold);
    expect(await chatOf(player2)).not.toContain("Hushking");
  });

  it("Recuperating rolls a Constitution saving throw", async () => {
    const { rig, gm, player1 } = await table();
    await actorAt(gm, WREN).update({ "system.abilities.con": { value: 14, proficient: 1 } });
    const needed = 15 - 2 - actorAt(gm, WREN).system.attributes.prof;
    const { workshop } = await windowsOf(rig, player1, WREN);
    expect(await workshop("Downtime")).toMatch(new RegExp(`Constitution save.*DC 15: ${5 * (21 - needed)}% chance`));
  });
});

describe("Earn Income", () => {
  async function earner() {
    const seats = await table({ system: "pf2e" });
    const sheet = {
      "system.details.level.value": 5,
      "system.skills.crafting.rank": 2,
      "system.skills.athletics.rank": 1,
    };
    await actorAt(seats.gm, WREN).update({ ...sheet, "system.abilities.int.mod": 2 });
    return seats;
  }

  // An expert of level 5 rolls at +11 against DC 20.
  it.each([
    [19, "finished", 14, 0],
    [9, "finished", 7, 0],
    [8, "finished", 1.4, 0],
    [1, "ruined", 0, 6],
  ])("pays every day by one roll of %i", async (die, ending, gold, daysLeft) => {
    const { gm, begin, gained, status } = await earner();
    const project = await begin("earn-income", { days: 7, skill: "crafting" });
    gm.scriptDice([die, 20]);
    await pass(gm, 7);
    expect(status(project)).toBe(ending);
    expect(gained()).toBe(gold);
    expect(freeDaysOf(gm.liveEnv(), WREN)).toBe(daysLeft);
  });

  it("needs approval for another skill, or above the level of the character or the place", async () => {
    const { gm, begin } = await earner();
    expect((await begin("earn-income", { skill: "Athletics" })).status).toBe("awaiting-approval");
    expect((await begin("earn-income", { level: 6 })).status).toBe("awaiting-approval");
    await configure(gm, "rules:pathfinder-2e", { settlementLevel: 3 });
    expect((await begin("earn-income", { level: 4 })).status).toBe("awaiting-approval");
    expect((await begin("earn-income")).job.level).toBe(3);
    await expect(begin("earn-income", { skill: "Occultism" })).rejects.toThrow("cannot use “Occultism”");
  });

  it("takes 10 plus the proficiency bonus with Assurance", async () => {
    const { gm, begin, gained } = await earner();
    await give(gm, WREN, {
      name: "Assurance",
      type: "feat",
      system: { slug: "assurance", rules: [{ selection: "crafting" }] },
    });
    await begin("earn-income", { days: 10, level: 4, assurance: true });
    await pass(gm, 10);
    expect(gained()).toBe(8);
  });
});

describe("leftover days", () => {
  const WORK = { choice: { activity: "work" } };

  it("go to the named activity, after the queue", async () => {
    const { gm, player1, begin, gained, chatOf } = await table();
    await player1.do("setLeftover", WREN, WORK);
    await begin("carousing");
    await pass(gm, 30);
    expect(gained()).toBe(25 - 10);
    const summary = await chatOf(player1);
    expect(summary).toMatch(/Wren Tallow: Carousing: Finished\..*Work \(ordinary job\): Finished\./);
    expect(summary).toContain("Nothing was planned.");
  });

  it("cannot be filled with work that needs approval, even if a player writes it on their actor", async () => {
    const { gm, player1, gained } = await table();
    const choice = { activity: "work", option: "organisation", given: {} };
    await expect(player1.do("setLeftover", WREN, { choice })).rejects.toThrow("needs approval");
    await actorAt(player1, WREN).update({ "flags.make-and-mend.leftover": JSON.stringify({ v: 1, choice }) });
    await pass(gm, 7);
    expect(gained()).toBe(0);
  });
});

describe("where crafting uses downtime", () => {
  async function timed() {
    const seats = await table();
    await configure(seats.gm, "world", { ruleset: "recipe", timeOnly: true, freeMinutes: 60 });
    const craft = async (minutes, by = seats.player1) => {
      const blueprint = { name: "Marsh Bow", fields: { cost: 1, minutes } };
      await seats.gm.do("saveBlueprint", null, { key: itemUuid("Marsh Bow"), blueprint });
      const id = await start(by, WREN, "Marsh Bow");
      await work(by, WREN, id, { checks: 100 });
      return { id };
    };
    return { ...seats, craft };
  }

  it("an hour's work needs none, nor does a GM's", async () => {
    const { gm, craft, status } = await timed();
    expect(status(await craft(60))).toBe("finished");
    expect(status(await craft(4800, gm))).toBe("finished");
  });

  it("a player who has too little uses it, and the GM gives the rest in one click", async () => {
    const { gm, craft, status, settle, chatOf } = await timed();
    await gm.do("grantTime", null, { days: 4, actors: [WREN, BRAM] });
    const project = await craft(4800);
    expect(await chatOf(gm)).toMatch(/asks for 6 days of downtime.*Pass 6 days for the party.*Give 6 days/);
    await settle(gm.api.approve(WREN, project.id));
    expect(status(project)).toBe("finished");
    expect([WREN, BRAM, ISOLDE].map((actor) => freeDaysOf(gm.liveEnv(), actor))).toEqual([0, 4, 0]);
    expect(gm.globals.game.time.worldTime).toBe(0);
  });

  it("the work that was asked for goes first when the days pass", async () => {
    const { gm, begin, craft, status } = await timed();
    await begin("work", { days: 30 });
    const project = await craft(960);
    await pass(gm, 2);
    expect(status(project)).toBe("finished");
  });

  it("a rejected request leaves the project as it was", async () => {
    const { gm, craft, status } = await timed();
    const project = await craft(61);
    await gm.do("reject", WREN, asSeen(gm, WREN, project.id));
    expect(status(project)).toBe("active");
  });
});
