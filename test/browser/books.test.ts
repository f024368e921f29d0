import { expect, it } from "vitest";
import { button, carried, craftDialog, figure } from "./clicks";
import { useRuleset } from "./party";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

it("names the tool that D&D wants, and crafts once it is there", async () => {
  const { server, seat } = await tableFor({ system: "dnd5e" });
  const player = await seat("player1");
  await useRuleset(await seat("gm"), "dnd-2024");
  const dialog = await craftDialog(player, "Ferry Sword");
  await dialog.getByText("Wren Tallow needs Smith's Tools at hand.").waitFor();
  await player.page.evaluate(`game.actors.getName("${WREN}").createEmbeddedDocuments("Item", [
    { name: "Hammer and Tongs", type: "tool", system: { type: { baseItem: "smith" }, proficient: 1 } },
  ])`);
  await figure(dialog, "Time 2 days").waitFor();
  await button(dialog, "Pay 7 gp 5 sp and start").click();
  await button(player.chat, "Work until done").click();
  await expect.poll(() => carried(server, WREN, "Ferry")).toEqual([["Ferry Sword", 1]]);
});

it("rolls Pathfinder's check, and then works the rest off", async () => {
  const { server, seat } = await tableFor({ system: "pf2e" });
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await useRuleset(gm, "pathfinder-2e");
  await gm.scriptDice([10, 20]);
  const dialog = await craftDialog(player, "Ferry Sword");
  await figure(dialog, "Chance 75%").waitFor();
  await button(dialog, "Pay 7 gp 5 sp and start").click();
  await button(player.chat, "Work once").click();
  await button(player.chat, /^Work on, for 5 sp a day/).click();
  await button(player.chat, "Work until done").waitFor();
  await expect
    .poll(() => button(player.chat, /^(Work on, for|Pay up)/).allInnerTexts())
    .toEqual([expect.stringContaining("Pay up")]);
  await button(player.chat, "Work until done").click();
  await expect.poll(() => carried(server, WREN, "Ferry")).toEqual([["Ferry Sword", 1]]);
});
