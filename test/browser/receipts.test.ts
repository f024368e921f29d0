import { expect, it } from "vitest";
import { d6 } from "../rig/steps";
import { begin, button, carried, choose, craftDialog, press } from "./clicks";
import { tableFor } from "./table";

it("the Craft dialog says what a start takes from the stash", async () => {
  const { seat } = await tableFor();
  // Only a GM's client can write to the stash.
  await seat("gm");
  const dialog = await craftDialog(await seat("player1"), "Ship Hull");
  await expect.poll(() => dialog.innerText()).toContain("The Lantern Company gives 40,000 gp of Structural materials.");
});

it("cancelling gives back what the player was told", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await gm.scriptDice(...d6(3, 3, 3));
  await begin(await craftDialog(player, "Clockwork Pistol"));
  await choose(await press(player, "Work once"), /^Cancel project/);

  const question = player.window("Cancel project");
  await expect.poll(() => question.innerText()).toMatch(/gets 75 gp of Parts \(ML 1\)\.\s+Lost: 75 gp of Parts/);
  await button(question, "Cancel project").click();
  await expect.poll(() => carried(server, "Wren Tallow", "Parts")).toEqual([["Parts (ML 1)", 75]]);
});
