import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { demoWorld } from "../host";
import { actorIn, button, carried, craftDialog, labelled, menu } from "./clicks";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

it("lets a player craft in a new Dragonbane world, with no set-up", async () => {
  const { server, seat } = await tableFor({ system: "dragonbane" });
  const gm = await seat("gm");
  const welcome = gm.window("Welcome to Make & Mend");
  await welcome.getByText("Boat Hook: price 20 silver").waitFor();
  await button(welcome, "Begin").click();
  await welcome.waitFor({ state: "detached" });

  const player = await seat("player1");
  await player.scriptDice(...Array(9).fill([3, 6]));
  await button(await craftDialog(player, "Boat Hook"), /^Pay 10 silver/).click();
  await button(gm.chat, "Pass 1 day for the party").click();
  await expect.poll(() => carried(server, WREN, "Boat Hook")).toEqual([["Boat Hook", 1]]);
  expect(actorIn(server, WREN).system.currency).toEqual({ gc: 2, sc: 0, cc: 0 });
});

it("sets an unknown system up from three questions, and exports that as a preset", async () => {
  const world = demoWorld("worldbuilding");
  const shaped = demoWorld("shadowdark");
  world.actors = [{ ...shaped.actors[0], type: "character" }];
  world.items = [{ ...shaped.items[0], type: "item" }];
  const settings = { "make-and-mend.options": JSON.stringify({ v: 1, world: { welcomed: true } }) };
  const { seat } = await tableFor({ system: "worldbuilding", world: { ...world, scenes: [], combats: [], settings } });
  const gm = await seat("gm");
  const window = await menu(gm, "Make & Mend settings", "Game system");
  await window.getByLabel("the item’s price").selectOption({ label: "system.cost: 9 gp 0 sp 0 cp" });
  await window.getByLabel("the character’s money").selectOption({ label: "system.coins: 20 gp 0 sp 0 cp" });
  await window.getByLabel("their crafting skill").selectOption({ label: "system.abilities.int.value: 14" });
  await labelled(window, "Skills are rolled as").selectOption("abilityScore");
  await window.getByText("Boat Hook: price 9 gp").waitFor();
  await window.getByText("has 20 gp, and would use Int at +2").waitFor();

  const download = gm.page.waitForEvent("download");
  await button(window, "Export as a preset").click();
  const preset = (await readFile(await (await download).path(), "utf8")).replace("abilityScore", "modifier");
  const upload = (content: string) =>
    window
      .getByLabel("Import a preset")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(content) });
  await upload(preset);
  await window.getByText("would use Int at +14").waitFor();
  await upload("{");
  await gm.page.getByText("This is not a preset.").waitFor();
});
