import { describe, expect, it } from "vitest";
import { stepWords } from "../../../src/domain/cards/step-words";
import { latestStep } from "../../../src/ledger/steps";
import { BRAM, ISOLDE, STASH, WREN } from "../../rig";
import { setRollMode } from "../../rig/screen";
import { actorAt, asSeen, cardsOf, configure, d6, finish, projectOf, start, wealthOf, work } from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();

/** Ten weeks at DR 11, with no modifier. */
const arm = (given = {}) => start(table.gm, WREN, "Robotic Arm", { given: { modifier: 0, ...given } });
const progress = (id: string) => projectOf(table.gm, WREN, id).progress;

describe("a check that waits", () => {
  it("changes nothing until approved, and cannot be dodged", async () => {
    const { gm, player1 } = table;
    const id = await arm();
    gm.scriptDice(...d6(6, 6, 6));
    await work(player1, WREN, id);
    expect(projectOf(gm, WREN, id)).toMatchObject({ status: "awaiting-approval", progress: 0, checks: 0 });
    await expect(player1.do("cancel", WREN, { project: id })).rejects.toThrow("waiting for an answer");
    await expect(player1.do("amend", WREN, { project: id, crew: [{ uuid: BRAM }] })).rejects.toThrow(
      "waiting for an answer",
    );
    await expect(work(player1, WREN, id)).rejects.toThrow("waiting for an answer");
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect(progress(id)).toBeCloseTo(0.2);
  });

  it("is applied once when two GMs approve at the same time", async () => {
    const { rig, gm, player1 } = table;
    const gm2 = await rig.join("gm2");
    const id = await arm();
    gm.scriptDice(...d6(4, 4, 4));
    await work(player1, WREN, id);
    const results = await rig.clock.settle(Promise.allSettled([gm, gm2].map(({ api }) => api.approve(WREN, id))));
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(progress(id)).toBeCloseTo(0.1);
  });

  it("is not approved if it is no longer what the GM saw", async () => {
    const { gm, player1 } = table;
    const id = await arm();
    gm.scriptDice(...d6(3, 3, 4));
    await work(player1, WREN, id);
    const seen = asSeen(gm, WREN, id);
    const forged = JSON.parse(seen.seen);
    forged.pending.results[0].outcome.id = "exemplary";
    await actorAt(player1, WREN).update({ [`flags.make-and-mend.projects.${id}`]: JSON.stringify(forged) });
    await expect(gm.do("approve", WREN, seen)).rejects.toThrow("already been answered");
  });

  it("covers several units, of which the GM may change one", async () => {
    const { gm, player1 } = table;
    const id = await arm();
    gm.scriptDice(...d6(4, 4, 4, 4, 4, 4, 4, 4, 4));
    await work(player1, WREN, id, { checks: 3 });
    const outcomes = JSON.parse(asSeen(gm, WREN, id).seen).pending.results.map(({ outcome }: any) => outcome.id);
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, id), outcomes: outcomes.with(1, "failure"), reason: "Rain" });
    expect([progress(id), cardsOf(gm).at(-1)]).toEqual([
      expect.closeTo(0.2),
      expect.stringMatching(/changed Standard success.*Reason: Rain/s),
    ]);
  });

  it.each(["trust", "setting"])("does not arise after the GM's %s", async (how) => {
    const { gm, player1 } = table;
    const id = await arm();
    await (how === "trust"
      ? gm.do("trust", WREN, { project: id, trusted: true })
      : configure(gm, "rules:assembly", { approval: "start" }));
    await work(player1, WREN, id);
    expect(projectOf(gm, WREN, id)).toMatchObject({ status: "active", checks: 1 });
  });

  it("can be asked of any ruleset", async () => {
    const { gm, player1 } = table;
    await configure(gm, "rules:ashen-age", { approval: "every" });
    const id = await start(gm, WREN, "Ferry Sword");
    await work(player1, WREN, id);
    expect(projectOf(gm, WREN, id).status).toBe("awaiting-approval");
  });
});

describe("an assembly project", () => {
  it("starts with the GM's corrections, takes its cost, and is recorded on its target", async () => {
    const { gm, player1 } = table;
    const before = wealthOf(gm, WREN);
    const id = await start(player1, WREN, null, {
      ruleset: "assembly",
      name: "Refit",
      target: STASH,
      given: { dr: 5, wr: 2, cost: 30 },
    });
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, id), given: { dr: 12, modifier: 1 } });
    expect([projectOf(gm, WREN, id).job, before - wealthOf(gm, WREN)]).toMatchObject([{ dr: 12, modifier: 1 }, 3000]);
    await finish(gm, WREN, id);
    expect(JSON.stringify(actorAt(gm, STASH).flags)).toContain('"story.workedOn"');
  });

  it("asks the GM when a player changes the tools, and a new member when they are added", async () => {
    const { gm, player1, player2 } = table;
    const id = await arm();
    await player1.do("amend", WREN, { project: id, given: { tools: "good" }, crew: [{ uuid: ISOLDE }] });
    expect(projectOf(gm, WREN, id).job).toMatchObject({ tools: "adequate", crew: 1 });
    await player2.do("consent", WREN, { project: id, member: ISOLDE, agree: true });
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect(gm.api.quote(projectOf(gm, WREN, id).job)).toMatchObject({ duration: { value: 7 } });
  });

  it("pauses with nobody working, and goes on from where it was", async () => {
    const { rig, gm, player1 } = table;
    const id = await arm();
    await work(gm, WREN, id, { entered: { outcome: "success" } });
    await player1.do("amend", WREN, { project: id, crew: [], given: { idle: true } });
    await expect(rig.clock.settle(player1.api.work(WREN, id))).rejects.toThrow("is paused");
    await player1.do("amend", WREN, { project: id, crew: [], given: { idle: false } });
    expect(projectOf(gm, WREN, id)).toMatchObject({ progress: expect.closeTo(0.1), asks: [{ kind: "roll" }] });
  });

  it("is handed to another lead with its progress, and goes by their skill", async () => {
    const { gm } = table;
    const id = await arm({ modifier: 9 });
    await work(gm, WREN, id, { entered: { outcome: "success" } });
    await gm.do("handOver", WREN, { project: id, to: ISOLDE });
    expect(gm.api.projects(WREN)).toEqual([]);
    expect(projectOf(gm, ISOLDE, id)).toMatchObject({ progress: expect.closeTo(0.1), job: { modifier: 2 } });
  });

  it("leaves an Expert bonus out, and says so", async () => {
    const { gm } = table;
    const id = await arm({
      bonuses: [
        { name: "Lab", value: 2, expert: false },
        { name: "Genius", value: 5, expert: true },
      ],
    });
    gm.scriptDice(...d6(3, 3, 3));
    await work(gm, WREN, id);
    expect(cardsOf(gm).at(-1)).toMatch(/: 11 Standard success.*Genius/s);
  });
});

describe("a rejection", () => {
  it("has its reason, and is called cancelled only by the API", async () => {
    const { gm, player1 } = table;
    const id = await start(player1, WREN, "Copper Ingot");
    await gm.do("reject", WREN, { ...asSeen(gm, WREN, id), reason: " No forge here " });
    expect(cardsOf(gm).at(-1)).toMatch(/^The GM rejects Copper Ingot.*Reason: No forge here\n/s);
    expect(JSON.stringify(stepWords(latestStep(gm.reader, WREN)!))).toMatch(/turnedDown.*No forge here/);
    expect(projectOf(gm, WREN, id).status).toBe("cancelled");
  });

  it("of a blind roll keeps its reason from the player", async () => {
    const { gm, player1 } = table;
    const id = await arm();
    await setRollMode(player1, "blind");
    await work(player1, WREN, id);
    await gm.do("reject", WREN, { ...asSeen(gm, WREN, id), reason: "Too lucky" });
    const told = [gm, player1].map(({ globals }) =>
      globals.game.messages.contents.some(({ visible, content }) => visible && content.includes("Too lucky")),
    );
    expect(told).toEqual([true, false]);
  });
});
