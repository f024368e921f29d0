import { describe, expect, it } from "vitest";
import { daysLeft, downtimeOf } from "../../../src/domain/crafters/calendar";
import { queueOf } from "../../../src/domain/passing-days/queue";
import { BRAM, ISOLDE, WREN, type Player } from "../../rig";
import { substanceOf } from "../../rig/compare";
import { setRollMode } from "../../rig/screen";
import {
  actorAt,
  asSeen,
  cardsOf,
  configure,
  parts,
  projectOf,
  rule,
  start,
  stockOf,
  undo,
  wealthOf,
  work,
} from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();
const PARTY = [WREN, BRAM, ISOLDE];

const left = () => PARTY.map((actor) => daysLeft(table.gm.liveEnv(), downtimeOf(table.gm.liveEnv())!, actor));

/** A project of so many days, in which every check is a plain success. */
async function queue(lead: string, days: number, crew: string[] = []): Promise<string> {
  const { gm } = table;
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
  await gm.do("give", lead, { material: parts(), worth: 50 * days });
  return start(gm, lead, "Ferry Sword", {
    given: { price: 100 * days },
    crew: crew.map((uuid) => ({ uuid })),
  });
}

describe("downtime", () => {
  it("never has anyone work the same hour twice, helpers included", async () => {
    const { gm } = table;
    await gm.do("grantTime", null, { days: 14, actors: PARTY });
    const ids = [await queue(WREN, 7, [BRAM]), await queue(BRAM, 7, [ISOLDE]), await queue(ISOLDE, 7, [WREN])];
    const cards = cardsOf(gm).length;
    await gm.do("runParty", null, {});
    // Wren and Isolde each have a week left, but not the same week.
    expect(ids.map((id, place) => projectOf(gm, PARTY[place], id).checks)).toEqual([7, 7, 0]);
    expect([left(), cardsOf(gm).length - cards]).toEqual([[7, 0, 7], 1]);
  });

  it("moves the clock once, and is undone whole", async () => {
    const { rig, gm } = table;
    await gm.do("grantTime", null, { days: 3, actors: PARTY });
    await queue(WREN, 5);
    await queue(BRAM, 1);
    const before = rig.server.dump();
    await gm.do("runParty", null, { clock: true });
    await gm.do("runParty", null, { clock: true });
    expect(gm.globals.game.time.worldTime).toBe(3 * 86_400);
    await undo(gm, BRAM);
    expect(substanceOf(rig.server.dump(), before)).toEqual(substanceOf(before, before));
  });

  it("pauses for approval, and a rejected roll gives its time back", async () => {
    const { gm, player1 } = table;
    await gm.do("grantTime", null, { days: 12, actors: PARTY });
    const arm = await start(gm, WREN, "Robotic Arm");
    const sword = await queue(WREN, 1);
    await player1.do("runOwn", WREN, {});
    expect([projectOf(gm, WREN, arm).status, projectOf(gm, WREN, sword).checks, left()[0]]).toEqual([
      "awaiting-approval",
      0,
      2,
    ]);
    await gm.do("reject", WREN, asSeen(gm, WREN, arm));
    expect(left()[0]).toBe(12);
  });

  it("carries a check that is longer than one grant over to the next", async () => {
    const { gm } = table;
    await gm.do("give", WREN, { material: parts(), worth: 500 });
    const id = await start(gm, WREN, "Ember Tonic", { given: { quantity: 20 } });
    gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
    for (const status of ["active", "finished"]) {
      await gm.do("grantTime", null, { days: 7, actors: PARTY });
      await gm.do("runParty", null, {});
      expect(projectOf(gm, WREN, id).status).toBe(status);
    }
    expect(left()[0]).toBe(4);
  });

  it("counts the time that a failed check loses even when the project is cancelled", async () => {
    const { gm, player1 } = table;
    await gm.do("grantTime", null, { days: 10, actors: PARTY });
    const id = await start(player1, WREN, "Pulse Carbine", { given: { hireWorkshop: false } });
    await work(gm, WREN, id, { entered: { outcome: "fumble" } });
    await player1.do("cancel", WREN, { project: id });
    expect(left()[0]).toBe(8);
  });

  it("limits other work only when the GM says so", async () => {
    const { gm, player1 } = table;
    const id = await queue(WREN, 5);
    await work(player1, WREN, id);
    await configure(gm, "world", { timeOnly: true });
    await work(player1, WREN, id);
    expect(projectOf(gm, WREN, id).checks).toBe(1);
    await gm.do("grantTime", null, { days: 2, actors: [WREN] });
    await work(player1, WREN, id, { checks: 100 });
    expect([projectOf(gm, WREN, id).checks, cardsOf(gm).at(-1)]).toEqual([
      3,
      expect.stringContaining("Needs downtime for"),
    ]);
  });
});

const pass = (days: number, clock = false) => table.gm.do("passDays", null, { days, actors: PARTY, clock });

/** The words of the cards that a seat can read. */
const readBy = ({ globals }: Player): string =>
  globals.game.messages
    .filter(({ visible, isContentVisible }) => visible && isContentVisible)
    .map(({ content }) => content.replace(/\u2060/g, ""))
    .join();

describe("passing days", () => {
  it("grants the time, works every open project in the order begun, and is undone whole", async () => {
    const { rig, gm } = table;
    const ids = [await queue(WREN, 5), await queue(WREN, 5), await queue(BRAM, 1)];
    const before = rig.server.dump();
    await pass(7, true);
    expect([WREN, WREN, BRAM].map((lead, place) => projectOf(gm, lead, ids[place]).checks)).toEqual([5, 2, 1]);
    expect([left(), gm.globals.game.time.worldTime]).toEqual([[0, 6, 7], 7 * 86_400]);
    await undo(gm, ISOLDE);
    expect(substanceOf(rig.server.dump(), before)).toEqual(substanceOf(before, before));
    expect([downtimeOf(gm.liveEnv()), gm.globals.game.time.worldTime]).toEqual([undefined, 0]);
  });

  it("passes with nothing queued, but not for nobody or for no days", async () => {
    const { gm } = table;
    await pass(2);
    expect([left(), cardsOf(gm).at(-1)]).toEqual([
      [2, 2, 2],
      expect.stringMatching(/2 days pass.*Nothing was planned/s),
    ]);
    await expect(gm.do("passDays", null, { days: 2, actors: [] })).rejects.toThrow("at least one character");
    await expect(pass(0)).rejects.toThrow(/days/i);
  });

  it("leaves out what was set aside, and puts later projects last", async () => {
    const { gm, player1 } = table;
    const [first, second, third] = [await queue(WREN, 1), await queue(WREN, 1), await queue(WREN, 1)];
    await player1.do("enqueue", WREN, { projects: [third, first] });
    const fourth = await queue(WREN, 1);
    expect(queueOf(gm.liveEnv(), WREN).map(({ id }) => id)).toEqual([third, first, fourth]);
    await pass(7);
    expect([projectOf(gm, WREN, second).checks, left()[0]]).toEqual([0, 4]);
  });

  it("keeps a project that 1.0.0 stored in its queue, or out of it", async () => {
    const { gm } = table;
    const ids = [await queue(WREN, 1), await queue(WREN, 1)];
    for (const [place, queued] of [null, 0].entries()) {
      const stored = { ...JSON.parse(asSeen(gm, WREN, ids[place]).seen), v: 1, status: "active", queued };
      await actorAt(gm, WREN).update({ [`flags.make-and-mend.projects.${ids[place]}`]: JSON.stringify(stored) });
    }
    await pass(7);
    expect(ids.map((id) => projectOf(gm, WREN, id).status)).toEqual(["active", "finished"]);
  });

  it("works past a project that has not started, and tells whoever holds that up, even when rolling blind", async () => {
    const { gm, player1, player2 } = table;
    await start(player1, WREN, "Marsh Bow", { crew: [{ uuid: ISOLDE }] });
    const sword = await queue(WREN, 1);
    await setRollMode(gm, "blind");
    await pass(7);
    expect(projectOf(gm, WREN, sword).status).toBe("finished");
    expect(readBy(player2)).toMatch(/Marsh Bow has stopped.*Waiting for Isolde Marsh to agree/);
    expect(readBy(player1)).not.toContain("has stopped");
  });

  it("takes no materials and pays no fees beyond those that the project showed", async () => {
    const { gm, player1 } = table;
    await actorAt(gm, WREN).update({ "system.currency.gp": 90_000 });
    const id = await start(gm, WREN, "Ship Hull", { given: { help: "divide", hirelings: 1, days: 2 } });
    const { fees } = gm.api.quote(projectOf(gm, WREN, id).job) as { fees: number };
    for (const outcome of ["success", "failure"]) await rule(gm, WREN, id, outcome);
    await gm.do("give", WREN, { material: { ruleset: "futurepath", kind: "structural", grade: 1 }, worth: 50_000 });
    const [wealth, stock] = [wealthOf(gm, WREN), stockOf(gm, WREN)];
    await pass(100);
    expect([wealth - wealthOf(gm, WREN), stockOf(gm, WREN)]).toEqual([100 * fees, stock]);
    expect(readBy(player1)).toMatch(/has stopped.*Wren Tallow must agree to this first/);

    await work(player1, WREN, id);
    while (projectOf(gm, WREN, id).asks[0].kind === "roll") await rule(gm, WREN, id, "success");
    await player1.do("runOwn", WREN, {});
    expect([wealth - wealthOf(gm, WREN), cardsOf(gm).at(-1)]).toEqual([
      100 * fees,
      expect.stringContaining("more in wages and fees than Wren Tallow has accepted"),
    ]);
    await player1.do("agreeToFees", WREN, { project: id, fees: 200 * fees });
    expect(projectOf(gm, WREN, id).status).toBe("finished");
  });
});
