import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { demoWorld } from "../host";
import { ID } from "../rig";
import { d6 } from "../rig/steps";
import type { Tab } from "./harness";
import { tableFor } from "./table";

const [WREN, BRAM] = ["Wren Tallow", "Bram Ironwood"];

const named = (within: Locator, name: string): Locator => within.getByRole("button", { name, exact: true }).first();

const tool = ({ page }: Tab, name: string): Locator => named(page.getByRole("group", { name: "Token Controls" }), name);

/** Waits for the window, and closes it. */
async function shows(tab: Tab, title: string | RegExp): Promise<void> {
  const window = tab.window(title);
  await tab.closeWindow(window);
  await window.waitFor({ state: "detached" });
}

/** Right-clicks a row, and gives what its menu offers. */
async function offered({ page }: Tab, list: Locator, row: string): Promise<string[]> {
  await named(list, row).click({ button: "right" });
  return page.getByRole("menuitem").allInnerTexts();
}

const choose = ({ page }: Tab, name: string): Promise<void> => page.getByRole("menuitem", { name }).click();

describe("ways in", () => {
  it("opens the Workshop and the party board from the token controls, the keyboard and the Items directory", async () => {
    const { seat } = await tableFor();
    const player = await seat("player1");
    await tool(player, "Workshop").click();
    await shows(player, `Workshop: ${WREN}`);
    await player.page.keyboard.press("k");
    await shows(player, `Workshop: ${WREN}`);

    const gm = await seat("gm");
    await named(gm.page.locator("#board"), `Token: ${BRAM}`).click();
    await gm.page.keyboard.press("k");
    await shows(gm, `Workshop: ${BRAM}`);
    const board = await gm.page.evaluate<string>(`game.i18n.localize("MAKE_AND_MEND.overview.title")`);
    await tool(player, "Party board").click();
    await shows(player, board);
    await gm.page.keyboard.press("Shift+K");
    await shows(gm, board);

    const items = await gm.sidebar("Items");
    await gm.page.evaluate(`game.items.getName("Ferry Sword").update({ name: "Ferry Sabre" }).then(() => {})`);
    await named(items, "Ferry Sabre").waitFor();
    expect(await items.getByRole("button", { name: "Workshop", exact: true }).count()).toBe(1);
    await named(items, "Workshop").click();
    await shows(gm, `Workshop: ${BRAM}`);
  });

  it("offers what applies in the menus of directories, compendiums and inventories", async () => {
    const { seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    expect(await offered(gm, await gm.sidebar("Items"), "Ferry Sword")).toEqual(["Craft", "Blueprint"]);
    await choose(gm, "Blueprint");
    await shows(gm, "Blueprint: Ferry Sword");
    expect(await offered(player, await player.sidebar("Items"), "Ferry Sword")).toEqual(["Craft"]);
    await choose(player, "Craft");
    await shows(player, "Craft: Ferry Sword");

    const packs = await player.sidebar("Compendiums");
    const entry = await packs.locator("[data-uuid*='.Item.']").first().innerText();
    expect(await offered(player, packs, entry)).toEqual(["Craft"]);
    await choose(player, "Craft");
    await shows(player, `Craft: ${entry}`);

    const actors = await player.sidebar("Actors");
    expect(await offered(player, actors, "Isolde Marsh")).toEqual([]);
    expect(await offered(player, actors, WREN)).toEqual(["Workshop"]);
    await choose(player, "Workshop");
    await shows(player, `Workshop: ${WREN}`);

    await gm.scriptDice(...d6(6, 6, 6));
    const sword = await player.page.evaluate<string>(
      `game.actors.getName("${BRAM}").items.getName("Ferry Sword").uuid`,
    );
    await player.page.evaluate(`game.modules.get("${ID}").api.checkReliability("${sword}")`);
    const sheet = await player.openActor(BRAM);
    expect(await offered(player, sheet, "Hatch Shield")).toEqual(["View Item", "Craft", "Condition"]);
    await choose(player, "Condition");
    await shows(player, "Condition: Hatch Shield");
    expect(await offered(player, sheet, "Ferry Sword (Poor)")).toEqual(["View Item", "Repair", "Craft", "Condition"]);
    await choose(player, "Repair");
    await shows(player, /^Repair: Ferry Sword/);
  });
});

it("opens the Craft dialog from the API, and leaves a K that is typed into a field alone", async () => {
  const player = await (await tableFor()).seat("player1");
  const search = (await player.sidebar("Items")).getByRole("searchbox");
  await search.press("k");
  await player.page.evaluate(
    `game.modules.get("${ID}").api.open("craft", game.actors.getName("${BRAM}"), game.items.getName("Ferry Sword"))`,
  );
  const dialog = player.window("Craft: Ferry Sword");
  expect(await dialog.locator("option:checked").allInnerTexts()).toContain(BRAM);
  expect([await search.inputValue(), await player.window(/^Workshop/).count()]).toEqual(["k", 0]);
});

it("tells a user with no character why no Workshop opens", async () => {
  const world = demoWorld("dnd5e");
  for (const actor of world.actors) actor.ownership = { default: 0 };
  const player = await (await tableFor({ world })).seat("player1");
  await tool(player, "Workshop").click();
  await player.page.locator("#notifications").getByText("You have no character").waitFor();
  expect(await player.page.locator(`.application.${ID}`).count()).toBe(0);
});
