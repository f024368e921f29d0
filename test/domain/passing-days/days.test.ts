import { describe, expect, it } from "vitest";
import { daysLeft, downtimeOf } from "../../../src/domain/crafters/calendar";
import { today } from "../../../src/domain/places/days";
import { BRAM, ID, ISOLDE, RAIDER, WREN } from "../../rig";
import { campaign } from "../../rig/campaign";
import { attempts, gather, INGOT, pass, visit } from "../../rig/places";
import { screenOf } from "../../rig/screen";
import {
  actorAt,
  asSeen,
  cardsOf,
  configure,
  countOf,
  projectOf,
  rule,
  start,
  undo,
  wealthOf,
  work,
} from "../../rig/steps";

const DAY = 86_400;
const free = (gm, actor = WREN) => daysLeft(gm.liveEnv(), downtimeOf(gm.liveEnv()), actor);

describe("with the world clock followed", () => {
  async function followed() {
    const table = await campaign();
    await configure(table.gm, "world", { followClock: true });
    const tick = async (days: number) => {
      await table.gm.globals.game.time.advance(days * DAY);
      await table.rig.clock.pass(5000);
      return today(table.gm.liveEnv());
    };
    return { ...table, tick };
  }

  it("a day is added to those that are still free, for each actor their own", async () => {
    const { rig, gm, tick } = await followed();
    await rig.clock.settle(gm.api.passDays(20, { actors: [WREN, RAIDER], clock: true }));
    await tick(1);
    expect([WREN, RAIDER, BRAM].map((actor) => free(gm, actor))).toEqual([21, 20, 1]);
  });

  it("days that were undone are not passed again", async () => {
    const { gm, tick } = await followed();
    for (const days of [2, 3]) await tick(days);
    for (let steps = 2; steps > 0; steps--) await undo(gm, WREN);
    expect([await tick(0.1), await tick(1)]).toEqual([0, 1]);
  });

  it("days that were passed do not count again when the calendar catches up, unless they were undone", async () => {
    const { gm, tick } = await followed();
    await pass(gm, 7);
    expect([await tick(7), await tick(1)]).toEqual([7, 8]);
    await pass(gm, 7);
    await undo(gm, WREN);
    expect(await tick(2)).toBe(10);
  });
});

it("the board and the API remember whether to move the clock, and only a GM passes days", async () => {
  const { rig, gm, player1 } = await campaign();
  await configure(gm, "world", { moveClock: true });
  await (
    await screenOf(rig, gm)
  )
    .look((windows) => windows.openBoard())
    .then((html) => expect(html).toMatch(/name="clock"[^>]*checked/));
  await rig.clock.settle(gm.api.passDays(2));
  expect([gm.globals.game.time.worldTime, free(gm, ISOLDE)]).toEqual([2 * DAY, 2]);
  await expect(rig.clock.settle(player1.api.passDays(2))).rejects.toThrow(/GM/);
});

it.each([
  [0, "fatigued"],
  [1, undefined],
])("after hard work and %i free days, fatigue is %s", async (spare, fatigue) => {
  const { gm } = await campaign();
  await configure(gm, "world", { ruleset: "futurepath" });
  await gm.do("setFatigue", BRAM, { level: "exhausted" });
  const id = await start(gm, WREN, "Ferry Sword", { given: { days: 8 }, overrule: true });
  await rule(gm, WREN, id, "success");
  await pass(gm, gm.api.quote(projectOf(gm, WREN, id).job).duration.value + spare);
  expect([WREN, BRAM].map((actor) => actorAt(gm, actor).flags[ID].fatigue)).toEqual([fatigue, undefined]);
});

it("days that were put towards a check are work, so cancelling gives back half", async () => {
  const { gm } = await campaign();
  const before = wealthOf(gm, WREN);
  const project = await start(gm, WREN, "Robotic Arm", { given: { cost: 100 } });
  await pass(gm, 4);
  expect(projectOf(gm, WREN, project).checks).toBe(0);
  await gm.do("cancel", WREN, { project });
  expect(before - wealthOf(gm, WREN)).toBe(5000);
});

describe("a queue that stopped", () => {
  async function stopped() {
    const table = await campaign();
    const { gm } = table;
    const project = await start(gm, WREN, "Robotic Arm", { given: { wr: 1 } });
    await start(gm, WREN, "Ferry Sword");
    gm.globals.CONFIG.Dice.randomUniform = () => 0.5;
    await pass(gm, 30);
    expect(projectOf(gm, WREN, project).status).toBe("awaiting-approval");
    return { ...table, decision: asSeen(gm, WREN, project) };
  }

  it("goes on when its question is answered", async () => {
    const { gm, decision } = await stopped();
    await gm.do("approve", WREN, { ...decision, outcomes: ["success"] });
    expect(gm.api.projects(WREN).map(({ status }) => status)).toEqual(["finished", "finished"]);
  });

  it("does not take up days that were granted since", async () => {
    const { gm, decision } = await stopped();
    await gm.do("grantTime", null, { days: 5, actors: [WREN] });
    await gm.do("approve", WREN, { ...decision, outcomes: ["success"] });
    expect(free(gm)).toBe(5);
  });
});

it("“Work until done” stops before fees that it did not show", async () => {
  const { gm } = await campaign();
  await actorAt(gm, WREN).update({ "system.currency.gp": 200_000 });
  const id = await start(gm, WREN, "Ship Hull", { given: { help: "divide", hirelings: 1, days: 2 } });
  const { fees } = gm.api.quote(projectOf(gm, WREN, id).job);
  for (const outcome of ["success", "failure"]) await rule(gm, WREN, id, outcome);
  await gm.do("give", WREN, { material: { ruleset: "futurepath", kind: "structural", grade: 1 }, worth: 50_000 });
  const before = wealthOf(gm, WREN);
  await work(gm, WREN, id, { checks: 10_000 });
  expect([before - wealthOf(gm, WREN), cardsOf(gm).at(-1)]).toEqual([
    100 * fees,
    expect.stringContaining("more than was quoted"),
  ]);
});

describe("a harvest", () => {
  async function rivals() {
    const table = await campaign();
    const { gm, player1, player2 } = table;
    const source = { name: "Hide", minutes: 60, finds: [{ kind: "item", uuid: INGOT, name: "Copper Ingot" }] };
    await gm.do("setHarvest", RAIDER, { marked: true, source });
    await actorAt(gm, RAIDER).update({ "ownership.default": 1 });
    const ids = [
      await gather(player1, WREN, RAIDER, { now: false }),
      await gather(player2, ISOLDE, RAIDER, { now: false }),
    ];
    return { ...table, ids, status: () => projectOf(gm, ISOLDE, ids[1]).status };
  }

  it("ends when someone else has made it", async () => {
    const { player1, ids, status } = await rivals();
    await work(player1, WREN, ids[0]);
    expect(status()).not.toBe("active");
  });

  it.each(["work", "days"])("of a creature that is gone ends at the next %s", async (how) => {
    const { gm, player2, ids, status } = await rivals();
    await actorAt(gm, RAIDER).delete();
    await (how === "work" ? work(player2, ISOLDE, ids[1]) : pass(gm, 1));
    expect([status() === "active", countOf(gm, ISOLDE, "Copper Ingot")]).toEqual([false, 0]);
  });
});

it("long work lets the browser draw, and shows its progress", async () => {
  const { rig, gm } = await campaign();
  const { source } = await visit(rig, gm, { uses: null, minutes: 480, skill: "Survival", dc: 1 });
  await gather(gm, WREN, source, { ...attempts(30), now: false });
  // The clock of a test moves only while something waits, so each roll waits.
  const { Roll } = gm.globals;
  const { evaluate } = Roll.prototype;
  Roll.prototype.evaluate = function (...options) {
    return rig.clock.sleep(300).then(() => evaluate.apply(this, options));
  };
  await pass(gm, 30).finally(() => (Roll.prototype.evaluate = evaluate));
  expect(countOf(gm, WREN, "Copper Ingot")).toBeGreaterThanOrEqual(30);
  expect(gm.notifications[0]).toMatchObject({ message: "Working through the days…", pct: 1, removed: true });
});
