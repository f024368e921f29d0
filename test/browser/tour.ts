import type { Locator } from "playwright-core";
import { COOKBOOK } from "../rig/cookbook";
import { d6 } from "../rig/steps";
import {
  begin,
  blueprintOf,
  button,
  choose,
  conditionOf,
  craftDialog,
  figure,
  labelled,
  menu,
  press,
  workshopOf,
} from "./clicks";
import type { Tab } from "./harness";
import { fromMenu, openBoard } from "./party";

export type Visit = (name: string, tab: Tab, subject: Locator) => Promise<void>;

/** The words that the sandbox picks a picture by. */
const PICTURES = {
  Ore: "stone",
  Coal: "coal",
  "Iron Bar": "ingot",
  "Steel Bar": "material",
  Rivet: "part",
  "Steel Helm": "helm",
  Sage: "herb",
  Elixir: "potion",
};

const WORKSHOP_TABS = ["Make", "Projects", "Gather", "Downtime", "Supplies", "Gear", "Crafter", "History"];

/** Shows every window and kind of card, empty and then in use. `lead` is the player's first character. */
export async function tour(
  gm: Tab,
  player: Tab,
  visit: Visit,
  lead = "Wren Tallow",
  pistol = "Clockwork Pistol",
): Promise<void> {
  async function pages(name: string, tab: Tab, window: Locator, tabs: string[]): Promise<void> {
    for (const page of tabs) {
      await button(window, page).first().click();
      await window.getByRole("button", { name: page, pressed: true }).waitFor();
      await visit(`${name}-${page.toLowerCase().replace(/\W+/g, "-")}`, tab, window);
    }
    await tab.closeWindow(window);
  }
  async function once(name: string, tab: Tab, window: Locator): Promise<void> {
    await visit(name, tab, window);
    await tab.closeWindow(window);
  }
  async function started(name: string, item: string): Promise<void> {
    const dialog = await craftDialog(player, item);
    await figure(dialog, "Chance").getByText(/%/).first().waitFor();
    await visit(name, player, dialog);
    await begin(dialog);
  }

  await pages("empty-workshop", player, await workshopOf(player, lead), WORKSHOP_TABS);
  await once("empty-board", gm, await openBoard(gm));
  await gm.scriptDice(...d6(4, 4, 3), [16, 20], [1, 2], [1, 2], ...d6(6, 5, 4, 6, 6, 6));
  const planned = await craftDialog(player, "Riveted Mail");
  await choose(planned, "Save for later");
  await planned.waitFor({ state: "detached" });
  await started("craft-ashen-age", pistol);
  await press(player, "Work once");
  await started("craft-futurepath", "Pulse Carbine");
  await press(player, "Work once");
  await visit("cards-work", player, player.chat);

  await started("craft-assembly", "Robotic Arm");
  await button(gm.chat, "Change").click();
  await once("change", gm, gm.window("Change: Robotic Arm"));
  await visit("cards-request", gm, gm.chat);
  await press(gm, "Approve");
  await press(player, "Work once: Robotic Arm");
  await button(gm.chat, "Approve").waitFor();
  await visit("cards-approval", gm, gm.chat);

  await player.combat("Attack", { attacker: "Wren Tallow", item: "Clockwork Pistol", targets: [] });
  await button(player.chat, "Roll").waitFor();
  await visit("cards-prompt", player, player.chat);
  await button(player.chat, "Roll").click();
  await button(player.chat, "Reload").waitFor();
  const condition = await conditionOf(gm, lead, "Clockwork Pistol");
  await condition.getByText("Edit", { exact: true }).click();
  await once("condition", gm, condition);

  await once("board", gm, await openBoard(gm));
  await press(gm, "Approve");
  const workshop = await workshopOf(player, lead, "Projects");
  await fromMenu(workshop, "Robotic Arm", "Crew and tools");
  await labelled(player.window("Crew and tools: Robotic Arm"), "Add to the crew").selectOption("Isolde Marsh");
  await once("crew", player, player.window("Crew and tools: Robotic Arm"));
  await player.page.evaluate(`game.modules.get("make-and-mend").api.open("gear-check")`);
  await once("gear-check", player, player.window("Gear check"));
  await button(workshop, "Make").first().click();
  await button(workshop, "Boarding Sabre").click();
  await figure(workshop, "Chance").getByText(/%/).first().waitFor();
  await pages("workshop", player, workshop, WORKSHOP_TABS);

  await pages("settings", gm, await menu(gm, "Make & Mend settings"), [
    "General",
    "Game system",
    "Ashen Age",
    "FuturePath",
    "Assembly",
  ]);
  const editor = await blueprintOf(gm, "Marsh Bow");
  await labelled(editor, "Add an ingredient").fill("Copper Ingot");
  await button(editor, "Add: Ingredients").click();
  await labelled(editor, "Count").waitFor();
  await once("blueprint", gm, editor);
  const blueprints = await menu(gm, "Blueprints");
  await visit("blueprints", gm, blueprints);
  await button(blueprints, "Import").first().click();
  const buffer = Buffer.from("Item Name,Price (gp),Notes\nMarsh Bow,30,A bow\nFerry Sword,lots,\n");
  await blueprints.getByLabel("Import a file").setInputFiles({ name: "prices.csv", mimeType: "text/csv", buffer });
  await button(blueprints, "Import 1 blueprint").waitFor();
  await once("import", gm, blueprints);
  const activities = await menu(gm, "Downtime activities");
  await button(activities, "Edit: Carousing").click();
  await once("activity", gm, gm.window("Activity: Carousing"));
  await once("activities", gm, activities);
  const places = await menu(gm, "Places");
  await button(places, "Add the starter places").click();
  await button(places, "Edit: Ruins").click();
  await button(gm.window("Place: Ruins"), "Sources").click();
  await button(gm.window("Place: Ruins"), "Edit: Rubble").click();
  await once("source", gm, gm.window("Source: Rubble"));
  await gm.closeWindow(gm.window("Place: Ruins"));
  await button(places, "Edit: Town").click();
  const town = gm.window("Place: Town");
  await visit("place-market", gm, town);
  await button(town, "Merchants and artisans").click();
  await labelled(town, "Add a merchant…").selectOption("Rust Raider");
  await button(town, "Unequip all").click();
  await town.getByText("2 items are for sale.").waitFor();
  await visit("place-traders", gm, town);
  await button(town, "Save").click();
  await town.waitFor({ state: "detached" });
  await once("places", gm, places);
  const gatherQuote = await workshopOf(player, lead, "Gather");
  await button(gatherQuote, "Scrap heap").click();
  await figure(gatherQuote, "Chance").waitFor();
  await visit("gather", player, gatherQuote);
  await pages("town", player, gatherQuote, ["Supplies"]);
  const commissioned = await craftDialog(player, "Hatch Shield");
  await commissioned.getByText("Hire an artisan").click();
  await once("commission", player, commissioned);

  const recipes = COOKBOOK.replace(/^name,/, "ruleset,name,").replace(/^(?=[A-Z])/gm, "recipe,");
  await gm.page.evaluate(
    `game.modules.get("make-and-mend").api.importBlueprints(${JSON.stringify(recipes)}, { create: true })`,
  );
  await gm.page.evaluate(`Promise.all(Object.entries(${JSON.stringify(PICTURES)}).map(([name, word]) =>
    game.items.getName(name).update({ img: "icons/" + word + ".webp" }))).then(() => 0)`);
  await gm.page.evaluate(`game.actors.getName(${JSON.stringify(lead)})
    .createEmbeddedDocuments("Item", [game.items.getName("Coal").toObject()]).then(() => 0)`);
  const helm = await craftDialog(player, "Steel Helm");
  await helm.getByText("From scratch").waitFor();
  await once("chain", player, helm);
  const elixir = await blueprintOf(gm, "Elixir");
  await visit("blueprint-recipe", gm, elixir);
  await button(elixir, "Players").click();
  await button(elixir, "Make a formula").click();
  await visit("formula", gm, gm.window("Make a formula"));
  await button(gm.window("Make a formula"), "Create the item").click();
  await button(elixir, "Remove: Formula: Elixir").waitFor();
  await once("blueprint-players", gm, elixir);

  const check = await menu(gm, "Check this world");
  await button(check, "Run the checks").click();
  await check.getByRole("textbox").waitFor({ timeout: 120_000 });
  await once("check", gm, check);

  await gm.page.evaluate(`game.settings.set("make-and-mend", "options", "")`);
  await gm.page.reload();
  await gm.window("Welcome to Make & Mend").waitFor();
  await visit("welcome", gm, gm.window("Welcome to Make & Mend"));
}
