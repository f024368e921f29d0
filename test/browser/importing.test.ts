import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { demoWorld } from "../host";
import { workbook } from "../rig/workbook";
import { button, labelled, menu } from "./clicks";
import { tableFor } from "./table";

const fixture = (name: string) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8"));
const named = (server, name: string) => server.dump().items.find((item) => item.name === name);

it("imports a chosen sheet of a workbook, with a column that the GM matches by hand, and pasted cells", async () => {
  const { server, seat } = await tableFor();
  const window = await menu(await seat("gm"), "Blueprints", "Import");
  const buffer = workbook({ Notes: { A1: "Read me" }, Shop: { A1: "Item", B1: "Asking", A2: "Whistle", B2: 12 } });
  await labelled(window, "Import a file").setInputFiles({ name: "shop.xlsx", mimeType: "application/zip", buffer });
  await labelled(window, "Sheet").selectOption("Shop");
  await labelled(window, "Column “Asking”").selectOption("price");
  await labelled(window, "Create the items that are missing").check();
  await window.getByText("1 new item: Whistle.").waitFor();
  await button(window, "Import 1 blueprint").click();
  await expect.poll(() => named(server, "Whistle")?.system.price.value).toBe(12);

  await button(window, "Back").click();
  await labelled(window, "Or paste cells from a spreadsheet here").fill("Item Name\tCost (sp)\nChalk\t5");
  await button(window, "Import 1 blueprint").click();
  await expect.poll(() => named(server, "Chalk")?.system.price).toMatchObject({ value: 5, denomination: "sp" });
});

it("offers other modules' recipes and harvest tables in the welcome", async () => {
  const packs = [
    {
      id: "brews.recipes",
      title: "Recipes",
      type: "Item",
      documents: [{ ...fixture("beavers-recipe.json"), _id: "recipe0000000001" }],
    },
    {
      id: "parts.tables",
      title: "Parts",
      type: "RollTable",
      documents: [{ ...fixture("table-harvest.json"), _id: "table00000000001" }],
    },
  ];
  const { seat } = await tableFor({ world: { ...demoWorld("dnd5e"), packs, settings: {} } as never });
  const gm = await seat("gm");
  const [welcome, window] = [gm.window("Welcome to Make & Mend"), gm.window("Blueprints")];
  for (const [offer, label] of [
    [/1 recipe from Beaver/, "Import 1 blueprint"],
    [/1 harvest table/, "Import 1 entry"],
  ] as const) {
    await button(welcome, offer).dispatchEvent("click");
    await button(window, label).click();
    await window.getByText("Unchanged: 1.").waitFor();
  }
});
