import { expect, it } from "vitest";
import { idFor } from "../host";
import { begin, button, carried, craftDialog, figure, labelled, menu, workshopOf } from "./clicks";
import type { Tab } from "./harness";
import { openBoard } from "./party";
import { tableFor } from "./table";

const WREN = "Wren Tallow";
const [INGOT, ROPE] = ["Copper Ingot", "Tarred Rope"].map((name) => `Item.${idFor(name)}`);

const call = (tab: Tab, name: string, ...given: unknown[]) =>
  tab.page.evaluate(`game.modules.get("make-and-mend").api.${name}(...${JSON.stringify(given)})`);
const has = (server, name: string) => expect.poll(() => carried(server, WREN, name), { timeout: 15_000 });

it("lets a GM set a place up from a roll table, and a player gather there", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const results = [
    { type: "document", documentUuid: INGOT, range: [1, 3] },
    { description: "The roof groans.", range: [4, 4] },
  ];
  await gm.page.evaluate(
    `RollTable.create(${JSON.stringify({ name: "Mine Finds", formula: "1d4", results })}).then(() => 0)`,
  );

  const places = await menu(gm, "Places");
  await button(places, "New place").click();
  await labelled(gm.window("New place"), "Name").fill("Rust Hills");
  await button(gm.window("New place"), "New place").click();
  const place = gm.window("Place: Rust Hills");
  await button(place, "Sources").click();
  expect(JSON.stringify(await call(player, "places"))).not.toContain("Rust Hills");
  await button(place, "Add a source").click();
  const source = gm.window("Source: new");
  for (const [label, value] of Object.entries({
    Name: "Old Mine",
    DC: "12",
    Uses: "5",
  })) {
    await labelled(source, label).fill(value);
  }
  await labelled(source, "Skill or tool").selectOption("Investigation");
  await button(source, "Nothing").click();
  const fill = async (others: string) => {
    await (await gm.sidebar("Tables")).getByText("Mine Finds").dragTo(source.locator(".mm-finds"));
    await button(gm.window("What are these rows?"), "Fill from a roll table…").click();
    await labelled(gm.window("Fill from a roll table"), "Other finds").selectOption(others);
    await button(gm.window("Fill from a roll table"), "Fill").click();
  };
  await fill("keep");
  await source.getByText("60%").waitFor();
  await fill("remove");
  await source.getByText("75%").waitFor();
  await labelled(source, "Amount: Copper Ingot").fill("two");
  await source.getByText("“two” is not an amount.").waitFor();
  await labelled(source, "Amount: Copper Ingot").fill("2");
  await button(source, "Save").click();
  await place.getByText("5 left").waitFor();
  await gm.closeWindow(place);
  await gm.closeWindow(places);
  await labelled(await openBoard(gm), "Where the party is").selectOption("Rust Hills");

  const workshop = await workshopOf(player, WREN, "Gather");
  await button(workshop, "Old Mine").click();
  await figure(workshop, "Chance 60%").waitFor();
  await button(workshop, "One more").click();
  await figure(workshop, "Time 2 hours").waitFor();
  await gm.scriptDice([19, 20], [1, 4], [4, 4], [2, 20]);
  await button(workshop, "Gather now").click();
  await has(server, "Copper Ingot").toEqual([["Copper Ingot", 2]]);
  await figure(workshop, "Uses left 3 of 5").waitFor();
  await gm.chat.getByText("The roof groans.").waitFor();
  expect(await player.chat.getByText("The roof groans.").count()).toBe(0);
});

it("leads from a missing ingredient to gathering enough of it, and buys the other", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await call(gm, "importBlueprints", "name,ingredients\nMarsh Bow,3 Tarred Rope; 1 Balanced Dagger");
  await call(gm, "savePlace", {
    name: "Town",
    sources: [{ name: "Docks", minutes: 480, finds: [{ item: ROPE }] }],
    merchants: [{ actor: `Actor.${idFor("Odo Flint")}`, markup: 50 }],
  });
  await gm.page.evaluate(
    `fromUuidSync("Actor.${idFor("Odo Flint")}.Item.${idFor("Balanced Dagger")}").update({ "system.equipped": false }).then(() => 0)`,
  );

  const dialog = await craftDialog(player, "Marsh Bow");
  await button(dialog, "Gather").click();
  await button(player.window("Gather"), "Put in the queue").click();
  const board = await openBoard(gm);
  await board.getByText("Until there is 3 × Tarred Rope").waitFor();
  await button(board, "Pass 7 days").click();
  await has(server, "Tarred Rope").toEqual([["Tarred Rope", 3]]);
  await button(dialog, "Pay 15 gp 5 sp and craft").waitFor();
  await begin(dialog);
  expect(carried(server, "Odo Flint", "Balanced Dagger")).toEqual([]);
});

it("offers a creature as it falls, a merchant's wares, and an artisan's work", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await button(await workshopOf(gm, WREN, "Gather"), "Add the starter places").click();
  const workshop = await workshopOf(player, WREN, "Gather");
  await button(workshop, "Scrap heap").waitFor();
  await gm.combat("Apply amount", { targets: ["Rust Raider A"], amount: 100, type: "fire" });
  await button(workshop, "Defeated creature").click();
  await gm.scriptDice([15, 20], [1, 1], [3, 4]);
  await button(workshop, "Harvest now").click();
  await has(server, "Parts").toEqual([["Parts (ML 1)", 3]]);
  await workshop.getByText("has been harvested").waitFor();

  await call(gm, "savePlace", { name: "Town", merchants: [{ actor: `Actor.${idFor("The Lantern Company")}` }] });
  await button(workshop, "Supplies").click();
  await button(workshop, "Buy: Copper Ingot").click();
  await labelled(player.window("Buy Copper Ingot"), "How many").fill("3");
  await player.window("Buy Copper Ingot").getByText("It costs 15 gp here.").waitFor();
  await button(player.window("Buy Copper Ingot"), "Buy").click();
  await has(server, "Copper Ingot").toEqual([["Copper Ingot", 3]]);
  await player.closeWindow(workshop);

  const dialog = await craftDialog(player, "Hatch Shield");
  await dialog.getByText("Hire an artisan").click();
  await button(dialog, "Pay 11 gp").click();
  const board = await openBoard(gm);
  await board.getByText(/^Due in \d+ days?$/).waitFor();
  await button(board, "Pass 7 days").click();
  await has(server, "Hatch Shield").toEqual([["Hatch Shield", 1]]);
});

it("shows what importing a place would remove, and lets the GM leave it out", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  await call(gm, "savePlace", { name: "Town", artisans: [{ name: "Smith" }] });
  const window = await menu(gm, "Blueprints", "Import");
  const buffer = Buffer.from(
    JSON.stringify({ places: [{ name: "Town", artisans: [{ name: "Cooper" }] }, { name: "Fen" }] }),
  );
  await window.getByLabel("Import a file").setInputFiles({ name: "map.json", mimeType: "text/json", buffer });
  await window.getByText("Removes the artisan Smith. Adds the artisan Cooper.").waitFor();
  await button(window, "Leave out: Town").click();
  await button(window, "Import 1 entry").click();
  await expect.poll(() => call(gm, "places")).toContainEqual(expect.objectContaining({ name: "Fen" }));
  expect(await call(gm, "places")).toContainEqual(
    expect.objectContaining({ artisans: [expect.objectContaining({ name: "Smith" })] }),
  );
});
