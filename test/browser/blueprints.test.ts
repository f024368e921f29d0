import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { actorUuid, itemUuid } from "../rig";
import { begin, blueprintOf, button, carried, craftDialog, labelled, menu, workshopOf } from "./clicks";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

/** A field of the editor, once its tab is open. */
async function on(editor: Locator, tab: string, name: string): Promise<Locator> {
  await button(editor, tab).click();
  return labelled(editor, name);
}

it("edits a blueprint, whose ingredients a player then needs and whose secret they never see", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const editor = await blueprintOf(gm, "Marsh Bow");
  await (await on(editor, "Players", "Secret notes")).fill("Yew from the drowned grove");
  await button(editor, "Recipe").click();
  await (await gm.sidebar("Items")).getByText("Copper Ingot").dragTo(editor.locator(".mm-drop").first());
  await labelled(editor, "Count").fill("3");
  await (await on(editor, "Recipe", "Add an ingredient")).fill("#Brass");
  await editor.getByText("“#Brass” has not been added yet").waitFor();
  await button(editor, "Add as an alternative").click();
  await labelled(editor, "Ingredients replace the materials").uncheck();
  await (await on(editor, "Cost and checks", "Rarity")).selectOption("Uncommon");
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });

  const dialog = await craftDialog(player, "Marsh Bow");
  expect(await dialog.innerText()).toMatch(/Copper Ingot or anything tagged brass\s+3 of 3/);
  expect(await dialog.textContent()).toContain("4D");
  expect(await player.page.content()).not.toContain("drowned grove");
  await button(dialog, "Save for later").click();
  await dialog.waitFor({ state: "detached" });
  const workshop = await workshopOf(player, WREN, "Supplies");
  await button(workshop, "Buy all for 12 gp 5 sp").click();
  await workshop.getByText("nothing to buy").waitFor();
  await button(workshop, "Open").click();
  await begin(dialog);
  await workshop.getByText("buy for several projects at once").waitFor();
  expect(carried(server, "The Lantern Company", "Copper")).toEqual([["Copper Ingot", 1]]);
});

it("opens a hidden blueprint on the one character who has learned it", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const editor = await blueprintOf(gm, "Ferry Sword");
  for (const box of ["Hidden", "Bram Ironwood"]) await (await on(editor, "Players", box)).check();
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });
  expect(
    await labelled(await craftDialog(player, "Ferry Sword"), "Character")
      .locator("option")
      .allInnerTexts(),
  ).toEqual(["Bram Ironwood"]);
});

it("imports a spreadsheet after a preview, and its export changes nothing", async () => {
  const { server, seat } = await tableFor();
  const gm = await seat("gm");
  const window = await menu(gm, "Blueprints", "Import");
  const choose = (buffer: Buffer) =>
    window.getByLabel("Import a file").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
  await choose(
    Buffer.from("\uFEFFOur gear\r\n\r\nName;Price\r\nMarsh Bow;12,50\r\nÉpée;40\r\nFerry Sword;lots\r\n", "utf16le"),
  );
  await window.getByText(/Row 6 \(Ferry Sword\)/).waitFor();
  await labelled(window, "Create the items that are missing").check();
  await button(window, "Import 2 blueprints").click();
  await window.getByText("Unchanged: 2.").waitFor();
  await button(window, "All").click();
  await button(window, "Edit: Épée").waitFor();
  expect(server.dump().items.at(-1)).toMatchObject({ name: "Épée", system: { price: { value: 40 } } });

  const download = gm.page.waitForEvent("download");
  await button(window, "Export as CSV").click();
  await button(window, "Import").click();
  await choose(await readFile(await (await download).path()));
  await window.getByText("New: 0. Changed: 0. Unchanged: 5. With a new item: 0. Bad rows (left out): 0.").waitFor();
});

it("keeps a later save when an editor was left open, and restores a deleted blueprint", async () => {
  const { seat } = await tableFor();
  const [gm, other] = [await seat("gm"), await seat("gm2")];
  const open = await blueprintOf(gm, "Marsh Bow");
  await (await on(open, "Cost and checks", "Price")).fill("30");
  await (await on(open, "Recipe", "Yield")).fill("2");

  const later = await blueprintOf(other, "Marsh Bow");
  await (await on(later, "Cost and checks", "Price")).fill("40");
  await (await on(later, "Players", "Secret notes")).fill("Bog yew");
  await (await on(later, "Recipe", "Add an ingredient")).fill("#wood");
  await button(later, "Add: Ingredients").click();
  await (await on(later, "Players", WREN)).check();
  await button(later, "Save").click();

  await open.getByText("Price: (blank) → 40 gp").waitFor();
  expect(await button(open, "Save").isDisabled()).toBe(true);
  await button(open, "Keep my changes").click();
  await button(open, "Save").click();
  await open.waitFor({ state: "detached" });

  const doomed = await blueprintOf(gm, "Marsh Bow");
  await button(doomed, "More").click();
  await button(doomed, "Delete blueprint").click();
  await doomed.waitFor({ state: "detached" });
  const list = await menu(gm, "Blueprints", "Deleted");
  await button(list, "Restore: Marsh Bow").click();
  await list.getByText("No blueprint has been deleted.").waitFor();
  await button(list, "All").click();
  await button(list, "Edit: Marsh Bow").click();
  const restored = gm.window("Blueprint: Marsh Bow");
  await restored.getByText("anything tagged wood").waitFor();
  expect(await (await on(restored, "Cost and checks", "Price")).inputValue()).toBe("30");
  expect(await (await on(restored, "Recipe", "Yield")).inputValue()).toBe("2");
  expect(await (await on(restored, "Players", "Secret notes")).inputValue()).toBe("Bog yew");
  expect(await labelled(restored, WREN).isChecked()).toBe(true);
});

it("shows what an import changes, and asks again when a blueprint was saved after the preview", async () => {
  const { seat } = await tableFor();
  const [gm, other] = [await seat("gm"), await seat("gm2")];
  const window = await menu(gm, "Blueprints", "Import");
  const file = { name: "list.csv", mimeType: "text/csv", buffer: Buffer.from("name,price\nMarsh Bow,30") };
  await window.getByLabel("Import a file").setInputFiles(file);
  await window.getByText("Price: (blank) → 30 gp").waitFor();

  const editor = await blueprintOf(other, "Marsh Bow");
  await (await on(editor, "Cost and checks", "Price")).fill("40");
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });

  await button(window, "Import 1 blueprint").click();
  await window.getByText("Price: 40 gp → 30 gp").waitFor();
  await button(window, "Import 1 blueprint").click();
  await window.getByText("Unchanged: 1.").waitFor();
});

it("gives a duplicate its own blueprint, and follows the items that one needs", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  await gm.page.evaluate(`Item.create({ name: "Bowyer", type: "feat" }).then(() => null)`);
  const editor = await blueprintOf(gm, "Marsh Bow");
  await (await on(editor, "Recipe", "Add an ingredient")).fill("Bowyer");
  await button(editor, "Add: Ingredients").click();
  await editor.getByText(/Bowyer.*tool/).waitFor();
  await (await on(editor, "Recipe", "Add an ingredient")).fill("");
  const dataTransfer = await gm.page.evaluateHandle(
    (uuid) => {
      const data = new DataTransfer();
      data.setData("text/plain", JSON.stringify({ type: "Item", uuid }));
      return data;
    },
    itemUuid("Balanced Dagger", actorUuid(WREN)),
  );
  await editor.locator(".mm-drop").first().dispatchEvent("drop", { dataTransfer });
  await editor.getByText("Balanced Dagger").waitFor();
  await gm.page.evaluate(`game.items.getName("Balanced Dagger").update({ name: "Boot Knife" }).then(() => null)`);
  await editor.getByText("Boot Knife").waitFor();
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });

  await gm.page.evaluate(`standIn.actions.duplicateItem(game.items.getName("Marsh Bow")).then(() => null)`);
  const copy = await blueprintOf(gm, "Marsh Bow (Copy)");
  await (await on(copy, "Cost and checks", "Price")).fill("5000");
  await button(copy, "Save").click();
  await copy.waitFor({ state: "detached" });

  await gm.page.evaluate(`game.items.getName("Marsh Bow").update({ name: "Fen Bow" }).then(() => null)`);
  await button(await menu(gm, "Blueprints"), "Edit: Fen Bow").click();
  const original = gm.window("Blueprint: Fen Bow");
  await original.getByText("Boot Knife").waitFor();
  expect(await (await on(original, "Cost and checks", "Price")).inputValue()).toBe("");
});

it("keeps each ruleset's figures apart, adds a by-product, and asks before it drops an edit", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  const editor = await blueprintOf(gm, "Marsh Bow");
  await labelled(editor, "Add an output").fill("tarred rope");
  await labelled(editor, "Add an output").press("Enter");
  await labelled(editor, "When").selectOption("On a failure");
  expect(await labelled(editor, "Add an output").inputValue()).toBe("");
  await button(editor, "Cost and checks").click();
  await editor.locator("[name='job-ashen-age.fixedTime']").fill("480");
  expect(await editor.locator("summary").count()).toBe(0);
  await labelled(editor, "Ruleset").selectOption("Assembly");
  expect(await editor.locator("[name='job-assembly.fixedTime']").inputValue()).toBe("");
  expect(await editor.locator("summary").allInnerTexts()).toEqual(["Ashen Age"]);

  await editor.locator("[data-action=close]").click();
  const question = gm.window("Unsaved changes");
  await question.waitFor();
  await gm.closeWindow(question);
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });

  const again = await blueprintOf(gm, "Marsh Bow");
  expect(await labelled(again, "When").inputValue()).toBe("failure");
  await button(again, "Cost and checks").click();
  expect(await again.locator("[name='job-ashen-age.fixedTime']").inputValue()).toBe("1 day");
  await gm.closeWindow(again);
  expect(await question.count()).toBe(0);
});

it("pages a long preview and a long list to their ends", async () => {
  const { seat } = await tableFor();
  const window = await menu(await seat("gm"), "Blueprints", "Import");
  const rows = Array.from({ length: 60 }, (_, number) => `Widget ${100 + number},1,Copper Ingot`);
  const buffer = Buffer.from(["name,price,ingredients", ...rows].join("\n"));
  await window.getByLabel("Import a file").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await button(window, "Next page").click();
  await window.getByText("Row 61 (Widget 159)").waitFor();
  await labelled(window, "Create the items that are missing").check();
  await button(window, "Import 60 blueprints").click();
  await window.getByText("Unchanged: 60.").waitFor();
  await button(window, "All").click();
  await labelled(window, "Search by name or ingredient").fill("copper");
  await window.getByText("1–50 of 60").waitFor();
  await button(window, "Next page").click();
  await button(window, "Edit: Widget 159").waitFor();
  expect(await button(window, "Next page").isDisabled()).toBe(true);
});

it("has no serious axe violation on any tab", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  async function violationsOn(window: Locator, tabs: string[]): Promise<string[]> {
    const found: string[] = [];
    for (const tab of tabs) {
      await button(window, tab).click();
      await window.getByRole("button", { name: tab, pressed: true }).waitFor();
      const axe = new AxeBuilder({ page: gm.page }).include(".make-and-mend").setLegacyMode();
      const serious = (await axe.analyze()).violations.filter(({ impact }) => /serious|critical/.test(impact ?? ""));
      found.push(...serious.map(({ id, nodes }) => `${tab}: ${id} ${nodes[0].html.slice(0, 120)}`));
    }
    return found;
  }
  const editor = await blueprintOf(gm, "Marsh Bow");
  for (const list of ["an ingredient", "an output"]) {
    await labelled(editor, `Add ${list}`).fill("Tarred Rope");
    await labelled(editor, `Add ${list}`).press("Enter");
  }
  expect(await violationsOn(editor, ["Recipe", "Cost and checks", "Players"])).toEqual([]);
  await button(editor, "Save").click();
  expect(await violationsOn(await menu(gm, "Blueprints"), ["All", "Import", "Deleted"])).toEqual([]);
});
