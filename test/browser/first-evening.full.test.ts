import { expect, it } from "vitest";
import { demoWorld } from "../host";
import { button, carried, labelled, menu, workshopOf } from "./clicks";
import { openBoard } from "./party";
import { tableFor } from "./table";

const WREN = "Wren Tallow";
const NEXT =
  /^(Approve(:|$)|Pass \d+ days? for the party|Ask the GM for \d+ days?|Work until done|Pay up|Buy the materials|Save .* of materials)/;

/** The demo's people and items, in a world where the module has never run. */
function newWorld(system) {
  const demo = demoWorld(system);
  const bare = (document) => ({ ...document, flags: {}, items: document.items?.map(bare) });
  return { ...demo, settings: {}, scenes: [], combats: [], actors: demo.actors.map(bare), items: demo.items.map(bare) };
}

it.each([
  ["Ashen Age", "dnd5e", "Ferry Sword"],
  ["FuturePath", "dnd5e", "Ferry Sword"],
  ["Assembly", "dnd5e", "Ferry Sword"],
  ["Recipe", "dnd5e", "Ferry Sword"],
  ["D&D 2024", "dnd5e", "Clockwork Pistol"],
  ["Pathfinder 2e", "pf2e", "Ferry Sword"],
])(
  "leads a new table under %s from the welcome to a finished item, by the offered buttons",
  async (ruleset, system, item) => {
    const { server, seat } = await tableFor({ system, world: newWorld(system) });
    const gm = await seat("gm");
    const welcome = gm.window("Welcome to Make & Mend");
    await welcome.getByText(ruleset, { exact: true }).first().click({ force: true });
    await button(welcome, "Begin").click();
    await welcome.waitFor({ state: "detached" });
    if (ruleset === "Recipe") {
      const blueprints = await menu(gm, "Blueprints");
      await button(blueprints, "New blueprint").click();
      await labelled(gm.window("New blueprint"), "Item to make").fill(item);
      await gm.page.keyboard.press("Enter");
      const editor = gm.window(`Blueprint: ${item}`);
      await labelled(editor, "Cost").fill("2");
      await button(editor, "Save").click();
      await editor.waitFor({ state: "detached" });
      await gm.closeWindow(blueprints);
    }

    const player = await seat("player1");
    // Low on 3d6 where that is good, and high everywhere else.
    for (const { page } of [gm, player])
      await page.evaluate(`CONFIG.Dice.randomUniform = () => ${ruleset === "Ashen Age" ? 0.6 : 0.12}`);
    const workshop = await workshopOf(player, WREN, "Make");
    const had = carried(server, WREN, item);
    if (ruleset === "FuturePath") {
      await workshop.getByText("Ranks are set in the Workshop’s Crafter tab").first().waitFor();
      await button(workshop, "Crafter").click();
      await labelled(workshop, "Mechanical rank").fill("3");
      await button(workshop, "Save").click();
      await button(workshop, "Make").click();
    }
    await workshop.getByRole("searchbox").fill(item);
    await button(workshop, item).first().click();
    const borrow = button(workshop, "Ask the GM to borrow it");
    await workshop.locator(".mm-craft").waitFor();
    if (await borrow.count()) await borrow.click();
    await workshop.locator(".mm-craft .mm-footer .mm-primary").click();

    const board = await openBoard(gm);
    await expect
      .poll(
        async () => {
          for (const window of [board, workshop]) {
            const next = button(window, NEXT).first();
            if (await next.count()) await next.click({ timeout: 2000 }).catch(() => undefined);
          }
          return carried(server, WREN, item);
        },
        { timeout: 25_000 },
      )
      .not.toEqual(had);
  },
);
