import { describe, expect, it } from "vitest";
import { keptLoans } from "../../../src/domain/projects/remains";
import { findRuleset } from "../../../src/rules/registry";
import { Link } from "../../host";
import { BRAM, ID, itemUuid, Rig, STASH, WREN } from "../../rig";
import { campaign, drop, needOf, saveBlueprint } from "../../rig/campaign";
import {
  actorAt,
  cardsOf,
  countOf,
  finish,
  parts,
  projectOf,
  start,
  stockOf,
  undo,
  wealthOf,
  work,
} from "../../rig/steps";

const SWORD = { uuid: itemUuid("Ferry Sword"), name: "Ferry Sword" };
const ashenAge = findRuleset("ashen-age");

/** Another module's ruleset: Ashen Age under another id, with some members changed. */
function houseRules(changes = {}) {
  const jobFor = (situation, settings) => ({ ...ashenAge.jobFor(situation, settings), ruleset: "house" });
  return { ...ashenAge, id: "house", jobFor, ...changes };
}

async function gmWith(rig, ruleset) {
  const register = ({ globals }) => globals.Hooks.once(`${ID}.init`, (api) => ruleset && api.registerRuleset(ruleset));
  return rig.join("gm", new Link(), register);
}

/** Begins a project under the house rules, and opens the world again with `later` installed in their place. */
async function afterUpdate(later, item = "Ferry Sword", jobInput = {}) {
  const rig = new Rig();
  const before = await gmWith(rig, houseRules());
  const id = await start(before, WREN, item, { ruleset: "house", ...jobInput });
  before.disconnect();
  return { rig, id, gm: await gmWith(rig, later) };
}

describe("after a ruleset is updated", () => {
  it("a project that it would now refuse goes on under the quote that was accepted", async () => {
    const quote = () => ({ ok: false, reasons: [{ key: "rules.tooDear" }] });
    const { gm, id } = await afterUpdate(houseRules({ quote }), "Reed Arrows", { given: { quantity: 20 } });
    const before = countOf(gm, WREN, "Reed Arrows");
    await finish(gm, WREN, id);
    expect(countOf(gm, WREN, "Reed Arrows") - before).toBe(20);
  });

  it("a project gives what was quoted, and not what would be quoted now", async () => {
    const quote = (job, settings) => ({ ...ashenAge.quote(job, settings), quantity: 5 });
    const { gm, id } = await afterUpdate(houseRules({ quote }), "Reed Arrows", { given: { quantity: 20 } });
    const before = countOf(gm, WREN, "Reed Arrows");
    await finish(gm, WREN, id);
    expect(countOf(gm, WREN, "Reed Arrows") - before).toBe(20);
  });

  it("a project's state is migrated, once", async () => {
    const migrate = (stored, from) => ({ ...stored, state: { ...stored.state, done: stored.state.done + from } });
    const { gm, id } = await afterUpdate(houseRules({ version: 2, migrate }), "Clockwork Pistol");
    expect(projectOf(gm, WREN, id).progress).toBeCloseTo(1 / 3);
    await work(gm, WREN, id, { entered: { outcome: "success" } });
    expect(projectOf(gm, WREN, id).progress).toBeCloseTo(2 / 3);
  });
});

describe("discarding", () => {
  it.each([
    ["is uninstalled", undefined],
    ["cannot read its state", houseRules({ readState: () => undefined })],
    ["throws", houseRules({ version: 2, migrate: () => JSON.parse("") })],
  ])("gives back the materials of a project whose ruleset %s", async (_name, later) => {
    const { gm, id } = await afterUpdate(later);
    await expect(gm.do("cancel", WREN, { project: id })).rejects.toThrow();
    await gm.do("discard", WREN, { project: id });
    expect([stockOf(gm, WREN), projectOf(gm, WREN, id).status]).toEqual([7.5, "cancelled"]);
  });

  it("is the GM's, gives everything back however far the work has come, and can be undone", async () => {
    const { rig, gm, player1 } = await campaign();
    await gm.do("give", STASH, { material: parts(), worth: 100 });
    const id = await start(gm, WREN, "Clockwork Pistol");
    await work(gm, WREN, id, { entered: { outcome: "success" } });
    await expect(rig.clock.settle(player1.api.discard(WREN, id))).rejects.toThrow("GM");
    await rig.clock.settle(gm.api.discard(WREN, id));
    expect([countOf(gm, STASH, "Parts"), stockOf(gm, WREN)]).toEqual([100, 50]);
    await expect(gm.do("discard", WREN, { project: id })).rejects.toThrow("already ended");
    await undo(gm, WREN);
    expect([projectOf(gm, WREN, id).status, stockOf(gm, WREN)]).toEqual(["active", 0]);
  });

  it("names an ingredient that can no longer be created, and gives back the rest", async () => {
    const { gm } = await campaign();
    await saveBlueprint(gm, SWORD, { ingredients: [needOf("Copper Ingot"), needOf("Tarred Rope")] });
    for (const name of ["Copper Ingot", "Tarred Rope"]) await drop(gm, name, BRAM);
    const id = await start(gm, BRAM, "Ferry Sword");
    gm.globals.Hooks.on("preCreateItem", (item) => item.name !== "Copper Ingot");
    await expect(gm.do("cancel", BRAM, { project: id })).rejects.toThrow("blocked");
    await gm.do("discard", BRAM, { project: id });
    expect([countOf(gm, BRAM, "Copper Ingot"), countOf(gm, BRAM, "Tarred Rope"), stockOf(gm, BRAM)]).toEqual([
      0, 1, 7.5,
    ]);
    expect(cardsOf(gm).join()).toContain("Copper Ingot could not be created");
    await undo(gm, BRAM);
    expect([projectOf(gm, BRAM, id).status, countOf(gm, BRAM, "Tarred Rope")]).toEqual(["active", 0]);
  });

  it("clears a record that cannot be read at all, and says that it gave nothing back", async () => {
    const { gm } = await campaign();
    const wealth = wealthOf(gm, WREN);
    await actorAt(gm, WREN).update({ [`flags.${ID}.projects.broken`]: '{"v":1,"id":' });
    await gm.do("discard", WREN, { project: "broken" });
    expect([actorAt(gm, WREN).flags[ID].projects, wealthOf(gm, WREN)]).toEqual([{}, wealth]);
    expect(cardsOf(gm).at(-1)).toContain("could not be read");
  });
});

describe("a lead who is deleted", () => {
  async function borrowing() {
    const table = await campaign();
    await table.gm.do("give", STASH, { material: parts(), worth: 100 });
    await start(table.gm, WREN, "Clockwork Pistol");
    return table;
  }

  it("leaves what they held from the stash for the GM to recover, once", async () => {
    const { rig, gm } = await borrowing();
    await actorAt(gm, WREN).delete();
    await rig.clock.pass(1000);
    const [{ key }] = keptLoans(gm.liveEnv());
    expect(countOf(gm, STASH, "Parts")).toBe(0);
    await gm.do("recoverLoan", STASH, { key });
    await expect(gm.do("recoverLoan", STASH, { key })).rejects.toThrow("already");
    expect([countOf(gm, STASH, "Parts"), keptLoans(gm.liveEnv())]).toEqual([100, []]);
  });

  it("cannot be, by a player, while no GM could note it", async () => {
    const { rig, gm, player1 } = await borrowing();
    gm.disconnect();
    await rig.clock.pass(100);
    await actorAt(player1, WREN).delete();
    expect([actorAt(player1, WREN)?.name, player1.notifications.at(-1)?.message]).toEqual([
      "Wren Tallow",
      expect.stringContaining("uses items from the stash"),
    ]);
  });
});
