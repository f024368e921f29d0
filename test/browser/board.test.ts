import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { button, labelled } from "./clicks";
import { craft, fromMenu, openBoard } from "./party";
import { tableFor } from "./table";

const [WREN, BRAM, ISOLDE] = ["Wren Tallow", "Bram Ironwood", "Isolde Marsh"];
const LONG_LEAD = "Wren Tallow-Featherstonehaugh, Third Artificer of the Drowned Quarter";
const LONG_ITEM = "TheExtraordinarilyUnbrokenlyNamedRepeatingClockworkPistolOfTheDrownedQuarter";

async function faultsOf(window: Locator): Promise<string[]> {
  const id = await window.getAttribute("id");
  const axe = new AxeBuilder({ page: window.page() }).include(`[id="${id}"] .window-content`).setLegacyMode();
  const { violations } = await axe.analyze();
  const spilling = await window
    .locator(".mm-body, .mm-footer, .mm-row")
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className));
  return [...violations.map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 160)}`), ...spilling];
}

it("is accessible and spills nowhere, with long names", async () => {
  const world = demoWorld("dnd5e");
  world.actors.find(({ _id }) => _id === idFor(WREN))!.name = LONG_LEAD;
  world.items.find(({ _id }) => _id === idFor("Clockwork Pistol"))!.name = LONG_ITEM;
  const { seat } = await tableFor({ world });
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const board = await openBoard(gm);
  const faults = await faultsOf(board);

  await gm.page.evaluate("CONFIG.Dice.randomUniform = () => 0.5");
  await craft(player, WREN, "Clockwork Pistol", { quality: "fine" });
  await craft(player, WREN, "Ember Tonic", { quantity: 2 });
  await craft(gm, BRAM, "Robotic Arm");
  await craft(gm, ISOLDE, "Ember Tonic", { quantity: 6 });
  await labelled(board, "Working days").fill("2");
  await button(board, "Pass 2 days").click();
  await board.getByText("0 days free").first().waitFor();
  faults.push(...(await faultsOf(board)));

  await labelled(board, "Working days").fill("7");
  await button(board, "Pass 7 days").click();
  await craft(player, BRAM, "Copper Ingot", { with: [`Actor.${idFor(ISOLDE)}`] });
  await button(board, "Approve all 2").waitFor();
  faults.push(...(await faultsOf(board)));

  await button(board, "Reject: Copper Ingot").click();
  await labelled(gm.window("Reject: Copper Ingot"), "Reason").fill("No forge here");
  await button(gm.window("Reject: Copper Ingot"), "Reject").click();
  await player.chat.getByText("Reason: No forge here").waitFor();
  await button(board, "Approve: Robotic Arm").click();
  const own = await openBoard(player);
  await own.getByRole("button", { name: "Robotic Arm", exact: true }).click();
  await own.getByText(/chance to finish/).click();
  faults.push(...(await faultsOf(own)));

  await fromMenu(own, "Robotic Arm", "Crew and tools");
  const amend = player.window("Crew and tools: Robotic Arm");
  await labelled(amend, "Add to the crew").selectOption(LONG_LEAD);
  await button(amend, "Remove").waitFor();
  faults.push(...(await faultsOf(amend)));
  expect(faults).toEqual([]);
});
