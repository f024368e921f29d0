import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { demoWorld, idFor, type Data, type World } from "../host";
import { setProperty } from "../host/common/data";
import { blankScroll, dentedShield, runeData, runedSword, spellData, templateData } from "../rig/products";
import { actorIn, button, carried, craftDialog, labelled, workshopOf } from "./clicks";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

const withId = (data: Data) => ({ _id: idFor(String(data.name)), ownership: { default: 2 }, ...data });

/** `both` are in the world and on Wren's sheet. */
function worldOf(system: "dnd5e" | "pf2e", ruleset: string, entries: Data[], both: Data[]): World {
  const world = demoWorld(system);
  const wren = world.actors.find(({ name }) => name === WREN)!;
  world.items.push(...[...entries, ...both].map(withId));
  (wren.items as Data[]).push(...both.map(withId));
  setProperty(wren, system === "pf2e" ? "system.skills.crafting.rank" : "system.skills.arc.value", 1);
  const options = JSON.parse(String(world.settings["make-and-mend.options"]));
  Object.assign(options.world, { ruleset, askMagic: false });
  world.settings["make-and-mend.options"] = JSON.stringify(options);
  return world;
}

const choose = (dialog: Locator, field: string, label: string) => labelled(dialog, field).selectOption({ label });

it("scribes a scroll from a spell's sheet, and asks a blank for its spell", async () => {
  const world = worldOf(
    "dnd5e",
    "dnd-2024",
    [blankScroll(1, 50)],
    [spellData("Sea Spray", 1), spellData("Rip Tide", 2)],
  );
  const { server, seat } = await tableFor({ world });
  const player = await seat("player1");
  const blank = await craftDialog(player, "Spell Scroll, Level 1");
  await blank.getByText("Or drop a spell here.").waitFor();
  expect(await labelled(blank, "Spell").locator("option").allInnerTexts()).toEqual(["Choose…", "Sea Spray"]);
  await choose(blank, "Spell", "Sea Spray");
  await button(blank, /^Pay 25.gp and/)
    .first()
    .waitFor();
  await player.closeWindow(blank);

  const dialog = await craftDialog(player, "Sea Spray");
  await button(dialog, /^Pay 25.gp and craft/).click();
  await expect.poll(() => carried(server, WREN, "Spell Scroll")).toEqual([["Spell Scroll: Sea Spray", 1]]);
});

it("puts the chosen enchantment on the player's own weapon", async () => {
  const world = worldOf("dnd5e", "ashen-age", [templateData(13, "Item.none")], []);
  const { server, seat } = await tableFor({ world });
  const player = await seat("player1");
  const dialog = await craftDialog(player, "Weapon of the Sea");
  await dialog.getByText("Choose the item that Tidal goes on.").waitFor();
  await choose(dialog, "Enchantment", "Storm");
  await choose(dialog, "Apply to", "Balanced Dagger (carried)");
  await dialog.getByText("Storm Balanced Dagger").first().waitFor();
  await player.scriptDice(...Array.from({ length: 60 }, (): [number, number] => [2, 6]));
  await button(dialog, /and craft/).click();
  const effectsOn = () =>
    actorIn(server, WREN).items.flatMap((item) => ((item as object as Data).effects ?? []) as Data[]);
  await expect.poll(() => effectsOn().map(({ name }) => name)).toContain("Storm");
});

it("repairs a pf2e shield from the Gear tab, and offers to move a rune", async () => {
  const striking = { ...runedSword({ striking: 1 }), name: "Old Blade" };
  const both = [
    dentedShield(3),
    runedSword(),
    striking,
    { name: "Repair Toolkit", type: "equipment", system: { slug: "repair-toolkit" } },
  ];
  const world = worldOf("pf2e", "pathfinder-2e", [runeData("Striking", 4, 65)], both);
  const { server, seat } = await tableFor({ system: "pf2e", world });
  const player = await seat("player1");
  const rune = await craftDialog(player, "Striking");
  await choose(rune, "Apply to", "Longsword (carried)");
  await choose(rune, "Move it from", "Old Blade");
  await rune
    .getByText(/6\.5.gp|6.gp.*5.sp/)
    .first()
    .waitFor();
  await player.closeWindow(rune);

  const workshop = await workshopOf(player, WREN, "Gear");
  await workshop.getByText("3 of 12 Hit Points").waitFor();
  await button(workshop, "Repair: Oak Shield").click();
  await player.scriptDice([12, 20]);
  await button(player.page.locator("body"), "Repair now").click();
  const shield = () => actorIn(server, WREN).items.find(({ name }) => name === "Oak Shield")?.system.hp;
  await expect.poll(shield).toMatchObject({ value: 12 });
});
