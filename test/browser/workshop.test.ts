import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { d6 } from "../rig/steps";
import { actorIn, button, carried, labelled, setQuality, workshopOf } from "./clicks";
import type { Tab } from "./harness";
import { tableFor } from "./table";

const WREN = "Wren Tallow";
const SEARCH = "Search items or ingredients";

const sceneControl = ({ page }: Tab): Locator =>
  button(page.getByRole("group", { name: "Token Controls" }), "Workshop");
const mainButton = (workshop: Locator): Locator => workshop.locator(".mm-craft .mm-footer .mm-primary");
const listed = (workshop: Locator) => () => workshop.locator(".mm-catalogue .mm-row-name").allInnerTexts();

/** Gives how many clicks the page has had since. */
async function countClicks({ page }: Tab): Promise<() => Promise<number>> {
  await page.evaluate(`globalThis.clicks = 0; addEventListener("click", () => clicks++, true)`);
  return () => page.evaluate<number>("clicks");
}

describe("from the canvas", () => {
  it("three clicks make a sword and four a pistol, and either can be made again", async () => {
    const { server, seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    const workshop = player.window(`Workshop: ${WREN}`);
    await gm.scriptDice(...d6(...Array<number>(12).fill(3)));

    const clicks = await countClicks(player);
    await sceneControl(player).click();
    await button(workshop, "Ferry Sword").click();
    await mainButton(workshop).click();
    await expect.poll(() => carried(server, WREN, "Ferry")).toEqual([["Ferry Sword", 1]]);
    expect(await clicks()).toBe(3);
    await button(workshop, "Make again: Ferry Sword").click();
    await workshop.getByRole("heading", { name: "Ferry Sword" }).waitFor();
    await player.closeWindow(workshop);

    const before = await clicks();
    await sceneControl(player).click();
    await button(workshop, "Clockwork Pistol").click();
    await mainButton(workshop).click();
    await workshop.locator(".mm-project .mm-primary").click();
    await button(workshop, "Make again: Clockwork Pistol").waitFor();
    expect((await clicks()) - before).toBe(4);
    expect(carried(server, WREN, "Clockwork").reduce((sum, [, count]) => sum + count, 0)).toBe(2);
  });

  it("three clicks finish a repair, even with other work under way", async () => {
    const { seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    await setQuality(gm, WREN, "Clockwork Pistol", { "Current quality": "Poor" });
    await player.page.evaluate(
      `game.modules.get("make-and-mend").api.craft(game.user.character, game.items.getName("Riveted Mail"), { buyMissing: true })`,
    );
    await gm.scriptDice(...d6(3, 3, 3));
    const workshop = player.window(`Workshop: ${WREN}`);

    const clicks = await countClicks(player);
    await sceneControl(player).click();
    await button(workshop, "Repair Clockwork Pistol (Poor)").click();
    await mainButton(workshop).click();
    const name = `game.user.character.items.get("${idFor("Clockwork Pistol")}").name`;
    await expect.poll(() => player.page.evaluate(name)).toBe("Clockwork Pistol");
    expect(await clicks()).toBe(3);
  });
});

it("searches 10,000 items for what is within reach, and scrolls on through the rest", async () => {
  const { packs } = demoWorld("dnd5e");
  const [sabre] = packs[0].documents;
  packs[0].documents = Array.from({ length: 10_000 }, (_, number) => ({
    ...sabre,
    _id: `blade${String(number).padStart(11, "0")}`,
    name: `Blade ${number}`,
    system: { ...(sabre.system as object), price: { value: number === 9876 ? 1 : 5000, denomination: "gp" } },
  }));
  const { seat } = await tableFor({ world: { packs } });
  const workshop = await workshopOf(await seat("player1"), WREN);
  await labelled(workshop, SEARCH).fill("bláde");
  await workshop.getByText("Showing 1 of 10,000").waitFor({ timeout: 120_000 });
  expect(await listed(workshop)()).toEqual([expect.stringContaining("Blade 9876")]);

  await button(workshop, "Show 9,999 more that you can’t craft yet").click();
  await workshop.getByText("Showing 40 of 10,000").waitFor();
  await workshop.getByText("Can’t afford").last().scrollIntoViewIfNeeded();
  await workshop.getByText("Showing 80 of 10,000").waitFor();
});

it("keeps each user's favourites, which then lead the list", async () => {
  const { seat } = await tableFor();
  const [player, other] = [await seat("player1"), await seat("player2")];
  const workshop = await workshopOf(player, WREN);
  await button(workshop, "Favourites").click();
  await workshop.getByText("Press the star beside an item").waitFor();
  await button(workshop, "Clear the search").click();
  await button(workshop, "Favourite: Riveted Mail").click();
  await button(workshop, "Favourite: Marsh Bow").click();
  await button(workshop, "Favourites").click();
  await expect.poll(async () => (await listed(workshop)()).join()).toMatch(/^Marsh Bow\s*,Riveted Mail\s*$/);

  await player.page.reload();
  await sceneControl(player).click();
  await expect.poll(async () => (await listed(workshop)()).join()).toMatch(/^Marsh Bow\s*,Riveted Mail\s*,Balanced/);
  const theirs = await workshopOf(other, "Isolde Marsh");
  expect(await button(theirs, "Favourite: Marsh Bow").getAttribute("aria-pressed")).toBe("false");
});

it("says in the pane when the chosen item has gone, and keeps the list", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  const workshop = await workshopOf(gm, WREN);
  await button(workshop, "Marsh Bow").click();
  await mainButton(workshop).waitFor();
  await gm.page.evaluate(`game.items.getName("Marsh Bow").delete()`);
  await mainButton(workshop).waitFor({ state: "detached" });
  await button(workshop, "Ferry Sword").click();
  await workshop.getByRole("heading", { name: "Ferry Sword" }).waitFor();
});

it("saves the place and a crafter's numbers, keeps these apart for each character, and asks before losing them", async () => {
  const { server, seat } = await tableFor();
  const gm = await seat("gm");
  await workshopOf(gm, WREN, "Supplies");
  const workshop = gm.window(/^Workshop: /);
  await workshop.getByText("Local settings for Ashen Age").click();
  await workshop.getByLabel(/^Common ML/).fill("3");
  await workshop.getByText("cannot be below Common ML").waitFor();
  await workshop.getByLabel(/^Highest ML/).fill("3");
  await button(workshop, "Save: Ashen Age").click();
  await labelled(workshop, "Material").selectOption("Parts (ML 3)");

  await button(workshop, "Crafter").click();
  await labelled(workshop, "Named skills").fill("Welding 14");
  await labelled(workshop, "Character").selectOption("Bram Ironwood");
  await gm.window("Workshop: Bram Ironwood").waitFor();
  expect(await labelled(workshop, "Named skills").inputValue()).toBe("");
  await gm.closeWindow(workshop);
  await gm.closeWindow(gm.window(/^Unsaved/));
  await labelled(workshop, "Character").selectOption(WREN);
  await button(workshop, "Save").click();
  await expect.poll(() => JSON.stringify(actorIn(server, WREN))).toContain("Welding");
  expect(JSON.stringify(actorIn(server, "Bram Ironwood"))).not.toContain("Welding");
});

it("opens on Gear in a fight, which is reported there where the system says nothing", async () => {
  const { seat } = await tableFor({ system: "worldbuilding" });
  const [gm, player] = [await seat("gm"), await seat("player2")];
  await gm.combat("Start combat");
  await sceneControl(player).click();
  const workshop = player.window("Workshop: Isolde Marsh");
  await gm.scriptDice(...d6(6, 6, 6));
  await button(workshop, "Fired: Marsh Bow").click();
  await button(workshop, "Reload").click();
  await workshop.getByText("Misfired").waitFor({ state: "detached" });
  await button(workshop, /^Marsh Bow.*: Condition$/).click();
  await player.window(/^Condition: Marsh Bow/).waitFor();
});
