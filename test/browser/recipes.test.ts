import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { idFor } from "../host";
import { COOKBOOK } from "../rig/cookbook";
import { blueprintOf, button, carried, craftDialog, labelled, menu, workshopOf } from "./clicks";
import type { Tab } from "./harness";
import { tableFor } from "./table";

const WREN = "Wren Tallow";
const has = (server, name: string) => expect.poll(() => carried(server, WREN, name), { timeout: 15_000 });

function hand(gm: Tab, name: string, quantity = 1): Promise<unknown> {
  return gm.page.evaluate(`{
    const { _id, ...source } = game.items.getName(${JSON.stringify(name)}).toObject();
    source.system.quantity = ${quantity};
    game.actors.get("${idFor(WREN)}").createEmbeddedDocuments("Item", [source]).then(() => 0);
  }`);
}

async function addTo(editor: Locator, field: string, name: string): Promise<void> {
  await labelled(editor, field).fill(name);
  await labelled(editor, field).press("Enter");
  await editor.getByLabel(`Count (${name})`).waitFor();
}

async function save(editor: Locator): Promise<void> {
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });
}

async function withCookbook(gm: Tab): Promise<void> {
  await gm.page.evaluate(`game.settings.set("make-and-mend", "ruleset", "recipe")`);
  await gm.page.waitForFunction(`game.settings.get("make-and-mend", "options").includes("recipe")`);
  await gm.page.evaluate(
    `game.modules.get("make-and-mend").api.importBlueprints(${JSON.stringify(COOKBOOK)}, { create: true })`,
  );
}

it("lets a GM write two blueprints and a formula, and a player learn the second and craft it in a click", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const first = await blueprintOf(gm, "Marsh Bow");
  await addTo(first, "Add an ingredient", "Tarred Rope");
  expect(await labelled(first, "Ingredients replace the materials").isChecked()).toBe(true);
  await save(first);

  const reopened = await blueprintOf(gm, "Marsh Bow");
  await button(reopened, "Add another blueprint").click();
  await gm.closeWindow(gm.page.locator(".mm-blueprint").first());
  const second = gm.window("Blueprint: Marsh Bow (Blueprint 2)");
  await labelled(second, "Name of this blueprint").fill("Copper-backed");
  await addTo(second, "Add an ingredient", "Copper Ingot");
  await button(second, "Cost and checks").click();
  await labelled(second, "Ruleset").selectOption("Recipe");
  await button(second, "Recipe").click();
  await labelled(second, "Cost").fill("1,5 gp");
  await save(second);

  const list = await menu(gm, "Blueprints");
  await button(list, "Pick for a book: Marsh Bow (Copper-backed)").click();
  await button(list, "Make a formula").click();
  await button(gm.window("Make a formula"), "Create the item").click();
  await list.getByText("In a formula").waitFor();
  await hand(gm, "Formula: Marsh Bow (Copper-backed)");
  await hand(gm, "Copper Ingot");

  const workshop = await workshopOf(player, WREN, "Make");
  await workshop.getByText("teaches one new blueprint").waitFor();
  expect(await button(workshop, "Marsh Bow (Copper-backed)").count()).toBe(0);
  await button(workshop, "Learn").click();
  await gm.chat.getByText("Wren Tallow learned a blueprint").first().waitFor();
  await button(workshop, "Known").click();
  await button(workshop, "Marsh Bow (Copper-backed)").click();
  await button(workshop, "Pay 1 gp 5 sp and craft").click();
  await has(server, "Marsh Bow").toEqual([["Marsh Bow", 1]]);
});

it("shows a chain's tree, follows the inventory, and crafts it in one click", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await withCookbook(gm);
  await hand(gm, "Coal", 2);
  const dialog = await craftDialog(player, "Steel Helm");
  await dialog.locator(".mm-chain .mm-notice", { hasText: "Still missing: 2 × Ore" }).waitFor();
  await button(dialog, "Queue all 4 steps").waitFor();
  await hand(gm, "Ore", 2);
  await button(dialog, "Craft all 4 steps").click();
  await has(server, "Steel Helm").toEqual([["Steel Helm", 1]]);
  expect(carried(server, WREN, "Rivet")).toEqual([["Rivet", 2]]);
});

it("lets a player choose the blueprint, and which of the things with a tag is used", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await withCookbook(gm);
  await hand(gm, "Sage", 2);
  await hand(gm, "Saffron", 2);
  const dialog = await craftDialog(player, "Tea");
  await labelled(dialog, "Blueprint").selectOption("Strong");
  await dialog.getByText(/(makes|gives) 3/).waitFor();
  await labelled(dialog, "Blueprint").selectOption("Standard");
  await dialog.getByText("Sage ×2").waitFor();
  await dialog.getByText("Choose which to use").click();
  await labelled(dialog, "Saffron").check();
  await dialog.getByText("Saffron ×2").waitFor();
  await button(dialog, "Craft now").click();
  await has(server, "Saffron").toEqual([]);
  expect(carried(server, WREN, "Sage")).toEqual([["Sage", 2]]);
});
