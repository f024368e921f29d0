import { describe, expect, it } from "vitest";
import { BRAM, ISOLDE, itemUuid, RAIDER, STASH, WREN } from "../../rig";
import { campaign, drop, needOf, saveBlueprint, setQuality } from "../../rig/campaign";
import { savePlace } from "../../rig/places";
import { windowsOf, wordsOf } from "../../rig/screen";
import { actorAt, cardsOf, configure, itemsNamed, parts, rule, start, work } from "../../rig/steps";

const SWORD = { uuid: itemUuid("Ferry Sword"), name: "Ferry Sword" };

async function table() {
  const seats = await campaign();
  return { ...seats, ...(await windowsOf(seats.rig, seats.player1, WREN)) };
}

describe("before a click", () => {
  it("cancelling names what comes back, and what is lost", async () => {
    const { gm, workshop } = await table();
    await rule(gm, WREN, await start(gm, WREN, "Clockwork Pistol"), "success");
    expect(await workshop("Projects", "Cancel project")).toContain(
      "Wren Tallow gets 75 gp of Parts (ML 1). Lost: 75 gp of Parts (ML 1).",
    );
  });

  it.each([{}, { price: 20 }])(
    "a start says what it takes from the stash, also when it waits for the GM: %j",
    async (given) => {
      const { gm, dialog } = await table();
      await gm.do("give", STASH, { material: parts(), worth: 5 });
      expect(await dialog({ item: SWORD.uuid, given })).toContain("The Lantern Company gives 5 gp of Parts (ML 1).");
    },
  );

  it("the cost counts the ingredients that must be bought", async () => {
    const { rig, gm, dialog } = await table();
    await drop(gm, "Tarred Rope", RAIDER).then((rope) => rope.update({ "system.equipped": false }));
    await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER, endless: true, markup: 25 }] });
    await saveBlueprint(gm, SWORD, { ingredients: [needOf("Tarred Rope", 2)], replacesBill: true });
    expect(await dialog({ item: SWORD.uuid })).toMatch(/Cost 2 gp 5 sp .*Pay 2 gp 5 sp/);
  });

  it("repairing a friend's item says that it only asks them", async () => {
    const { gm, dialog } = await table();
    const [bow] = itemsNamed(gm, ISOLDE, "Marsh Bow");
    await setQuality(gm, bow, { current: "poor" });
    expect(await dialog({ item: bow.uuid, task: "repair" })).toContain("Invite Isolde Marsh");
  });

  it("a salvage that would be refused is never put to the player", async () => {
    const { gm, screen } = await table();
    await setQuality(gm, itemsNamed(gm, WREN, "Clockwork Pistol")[0], { current: "poor" });
    await start(gm, WREN, null, { item: itemUuid("Clockwork Pistol", WREN), task: "repair" });
    const shown = await screen.look((windows) => windows.openCondition(itemUuid("Clockwork Pistol", WREN)), "Salvage");
    expect(shown).not.toContain("Salvaging destroys");
    expect(wordsOf(shown)).toMatch(/cannot be salvaged now.*Clockwork Pistol \(repair\)/);
  });

  it("a project whose tool is gone says so, with no odds and no live button", async () => {
    const { gm, screen } = await table();
    await configure(gm, "world", { ruleset: "dnd-2024" });
    await start(gm, WREN, "Clockwork Pistol");
    await itemsNamed(gm, WREN, "Tinker")[0].delete();
    const html = await screen.look((windows) => windows.openWorkshop(WREN), "Projects");
    expect(wordsOf(html)).toMatch(/needs .*Tinker/);
    expect(html).not.toContain("chance to finish");
    expect(/<button[^>]*Work until done[^>]*>/.exec(html)[0]).toMatch(/\sdisabled/);
  });
});

describe("after a click", () => {
  it("“Work until done” stops before it draws on the stash", async () => {
    const { gm, workshop } = await table();
    await actorAt(gm, WREN).update({ "system.currency.gp": 90_000 });
    const id = await start(gm, WREN, "Ship Hull", {
      given: { help: "divide", hirelings: 1, days: 2 },
      fromStash: true,
    });
    await gm.do("give", STASH, { material: { ruleset: "futurepath", kind: "structural", grade: 1 }, worth: 50_000 });
    for (const outcome of ["success", "failure"]) await rule(gm, WREN, id, outcome);
    await work(gm, WREN, id, { checks: 10_000 });
    expect(cardsOf(gm).at(-1)).toContain("would take some from The Lantern Company");
    expect(await workshop("Projects")).toContain("will come from The Lantern Company");
    await work(gm, WREN, id);
    expect(cardsOf(gm).at(-1)).toMatch(/The Lantern Company gives [\d,]+ gp of Structural/);
  });

  it("“Buy all” has one total, on its card and in the history", async () => {
    const { gm, player1, workshop } = await table();
    for (const name of ["Ferry Sword", "Marsh Bow"])
      await player1.do("addToShoppingList", WREN, { item: itemUuid(name) });
    await player1.do("buyAll", WREN, {});
    expect(cardsOf(gm).at(-1)).toContain("Paid 20 gp");
    expect(await workshop("History")).toContain("Wren Tallow pays 20 gp. Wren Tallow gets 20 gp of Parts (ML 1).");
  });

  it("a card on which nothing was paid has no sum", async () => {
    const { gm } = await table();
    const project = await start(gm, BRAM, "Ferry Sword");
    await gm.do("amend", BRAM, { project, crew: [{ uuid: WREN }] });
    expect(cardsOf(gm).at(-1)).not.toMatch(/\d gp/);
  });
});
