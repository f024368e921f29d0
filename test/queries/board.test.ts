import { describe, expect, it } from "vitest";
import { text } from "../../src/core/text";
import { assembly } from "../../src/rules/assembly";
import { drawAsk } from "../../src/rules/contract/draw";
import { Link } from "../host";
import { BRAM, ID, ISOLDE, ODO, Rig, WREN, type Player } from "../rig";
import { screenOf } from "../rig/screen";
import { actorAt, asSeen, parts, projectOf, start, work } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();

/** The words on the board after the last of the buttons has been pressed. */
async function board(player: Player, ...buttons: string[]): Promise<string> {
  const { look } = await screenOf(table.rig, player);
  const seen = await look((all) => all.openBoard(), ...buttons);
  const last = seen.slice(seen.lastIndexOf("The party’s work\n"));
  return last.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
}

describe("the party board", () => {
  it("shows a player the party's work, its time and whom it waits for, with no button that is not theirs", async () => {
    const { gm, player1, player2 } = table;
    await gm.do("grantTime", null, { days: 6, actors: [WREN] });
    await start(player1, WREN, "Ferry Sword");
    await work(player1, BRAM, await start(gm, BRAM, "Robotic Arm", { given: { cost: 10 } }));
    await actorAt(gm, ODO).update({ "ownership.default": 0 });
    await start(gm, ODO, "Marsh Bow", { overrule: true });
    const seen = await board(player2);
    expect(seen).toMatch(/Robotic Arm a check waits for the GM Isolde Marsh Nothing planned/);
    expect(seen).toMatch(/Wren Tallow Ferry Sword \(0.3 days\) 6 days free Ferry Sword about .* left/);
    expect(seen).not.toMatch(/Odo|Marsh Bow|Approve|Pass|Cancel/);
    expect(await board(gm)).toMatch(/Approve Change Reject.*Odo Flint Marsh Bow.*Pass 7 days/);
  });

  it("shows whoever is invited or asked the quality, quantity, pace, role, cost and odds", async () => {
    const { gm, player1, player2 } = table;
    const given = { quality: "fine", pace: "slow", quantity: 3 };
    await start(player1, WREN, "Ember Tonic", { given, crew: [{ uuid: ISOLDE }] });
    const terms =
      /3 × Ember Tonic.*Quality Fine Pace Slow Quantity 3 Isolde Marsh \w+.* Cost [\d,]+ gp.* Chance [>\d. ]+%/;
    expect(await board(player2)).toMatch(new RegExp(`${terms.source}.*Agree Decline`));
    await start(player1, BRAM, "Copper Ingot");
    expect(await board(gm)).toMatch(/Copper Ingot.*Quality Normal Pace Normal.*Cost.*Chance.*Approve/);
  });

  it("shows the time that was put towards a check", async () => {
    const { gm, player2 } = table;
    await gm.do("give", WREN, { material: parts(), worth: 500 });
    await start(gm, WREN, "Ember Tonic", { given: { quantity: 20 } });
    await gm.do("passDays", null, { days: 7, actors: [WREN] });
    // With the checks that may fail, 11.9 days are expected in all.
    expect(await board(player2)).toMatch(
      /20 × Ember Tonic Towards the next check: 7 working days of 10 working days. about 5 days left/,
    );
  });

  it("lets a player withdraw a result that they typed, and keeps the project out of their buttons", async () => {
    const { gm, player1 } = table;
    const id = await start(gm, WREN, "Robotic Arm");
    await work(player1, WREN, id, { entered: { total: 12 } });
    const { look } = await screenOf(table.rig, player1);
    expect(await look((all) => all.openBoard(), "Withdraw")).not.toContain("rulesVersion");
    expect([projectOf(gm, WREN, id).status, asSeen(gm, WREN, id).seen]).toEqual([
      "active",
      expect.stringContaining("rulesVersion"),
    ]);
  });

  it("has a button for an ask that draws from weighted rows", async () => {
    const rows = [{ id: "success", label: text("plain", { text: "A find" }), weight: 3 }];
    const drawing: typeof assembly = {
      ...assembly,
      id: "drawing",
      approval: "never",
      jobFor: (...args) => ({ ...assembly.jobFor(...args), ruleset: "drawing" }),
      asks: (...args) => assembly.asks(...args).map((ask) => drawAsk({ ...ask, minutes: 0 }, rows)),
    };
    const rig = new Rig();
    const gm = await rig.join("gm", new Link(), ({ globals }) =>
      globals.Hooks.once(`${ID}.init`, (api) => api.registerRuleset(drawing)),
    );
    const id = await start(gm, WREN, null, { ruleset: "drawing", name: "Foraging" });
    await (await screenOf(rig, gm)).look((all) => all.openBoard(), "Foraging", "Draw");
    expect(projectOf(gm, WREN, id).checks).toBe(1);
  });

  it("says what to do when nobody has any work", async () => {
    expect(await board(table.player1)).toContain("Start one in the Workshop");
  });
});
