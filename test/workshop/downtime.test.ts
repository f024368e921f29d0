import { describe, expect, it } from "vitest";
import { daysLeft, downtimeOf } from "../../src/domain/crafters/calendar";
import { BRAM, ISOLDE, WREN } from "../rig";
import { substanceOf } from "../rig/compare";
import { asSeen, cardsOf, configure, parts, projectOf, start, undo, work } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();
const PARTY = [WREN, BRAM, ISOLDE];

const left = () => PARTY.map((actor) => daysLeft(table.gm.liveEnv(), downtimeOf(table.gm.liveEnv())!, actor));

/** A project of so many days, in which every check is a plain success. */
async function queue(lead: string, days: number, crew: string[] = []): Promise<string> {
  const { gm } = table;
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
  await gm.do("give", lead, { material: parts(), worth: 50 * days });
  const id = await start(gm, lead, "Ferry Sword", {
    given: { price: 100 * days },
    crew: crew.map((uuid) => ({ uuid })),
  });
  await gm.do("enqueue", lead, { projects: gm.api.projects(lead).map((project) => project.id) });
  return id;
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
    await gm.do("enqueue", WREN, { projects: [id] });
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
    await expect(work(player1, WREN, id)).rejects.toThrow("No granted time is left");
    await gm.do("grantTime", null, { days: 2, actors: [WREN] });
    await work(player1, WREN, id, { checks: 100 });
    expect([projectOf(gm, WREN, id).checks, cardsOf(gm).at(-1)]).toEqual([
      3,
      expect.stringContaining("No granted time is left"),
    ]);
  });
});
