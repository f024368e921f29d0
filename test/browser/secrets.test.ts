import { expect, it } from "vitest";
import { demoWorld, idFor, type Source } from "../host";
import { begin, button, conditionOf, press, setQuality, workshopOf } from "./clicks";
import { tableFor } from "./table";

it("lets a player roll for the GM's repair of an unidentified ring, and tells only the GM its cost", async () => {
  const world = demoWorld("dnd5e");
  const named = (name: string) => (document: Source) => document._id === idFor(name);
  (world.actors.find(named("Wren Tallow"))!.items as Source[]).push(world.items.find(named("Ring of Embers"))!);
  const { seat } = await tableFor({ world });
  const [gm, player] = [await seat("gm"), await seat("player1")];

  await setQuality(gm, "Wren Tallow", "Sooty Ring", { "Current quality": "Poor" });
  await button(await conditionOf(gm, "Wren Tallow", "Sooty Ring"), "Repair").click();
  await begin(gm.window("Repair: Sooty Ring"));
  await gm.scriptDice([3, 6], [3, 6], [3, 6], [3, 6], [3, 6]);
  await press(player, "Work once");
  const workshop = await workshopOf(player, "Wren Tallow");

  expect(await gm.chat.textContent()).toContain("400 gp");
  expect(await workshop.innerText()).toContain("Only the GM knows what this work needs");
  expect([await player.chat.textContent(), await workshop.innerText()].join()).not.toMatch(/Embers|400|hours/);
});
