import { describe, expect, it } from "vitest";
import {
  begin,
  button,
  carried,
  conditionOf,
  craftDialog,
  figure,
  labelled,
  moreOptions,
  pick,
  press,
  workshopOf,
} from "./clicks";
import { useRuleset } from "./party";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

/** At rank 3 a check is a d20 and two d2. */
const check = (face: number): [number, number][] => [
  [face, 20],
  [1, 2],
  [1, 2],
];

describe("FuturePath", () => {
  it("builds a ship with four, of whom one fails", async () => {
    const { server, seat } = await tableFor();
    const [gm, player, other] = [await seat("gm"), await seat("player1"), await seat("player2")];
    const dialog = await craftDialog(player, "Ship Hull");
    for (const name of ["Bram Ironwood", "Isolde Marsh", "Odo Flint"]) {
      await labelled(dialog, "Add to the crew").selectOption(name);
      await button(dialog, `Remove: ${name}`).waitFor();
    }
    await pick(dialog, "Help", "Divide the work");
    await figure(dialog, "Time 25 days").waitFor();
    await begin(dialog);
    await press(other, "Agree");
    await press(gm, "Agree: Odo Flint");

    await gm.scriptDice(...check(7), ...check(9), ...check(3), ...check(6));
    await press(player, "Roll for Wren Tallow");
    await press(player, "Roll for Bram Ironwood");
    expect(await (await press(other, "Roll for Isolde Marsh")).innerText()).toMatch(/Failure.*Lost: 5,000 gp/s);
    await press(gm, "Roll for Odo Flint");
    await gm.scriptDice(...check(7), ...check(9), ...check(8), ...check(6));
    expect(await (await press(player, "Work until done")).textContent()).toMatch(
      /take some from The Lantern Company.*25 working days/s,
    );
    expect(await (await press(player, "Supply the materials")).innerText()).toContain(
      "The Lantern Company gives 5,000 gp",
    );

    expect(await (await press(gm, "Work until done")).innerText()).toContain("more than was quoted");
    expect(await (await press(player, "Work until done")).innerText()).toMatch(/Made.*Ship Hull/s);
    expect([carried(server, WREN, "Ship"), carried(server, "The Lantern Company", "Structural")]).toEqual([
      [["Ship Hull", 1]],
      [],
    ]);

    const workshop = await workshopOf(other, "Isolde Marsh");
    await workshop.getByText("Fatigued").waitFor();
    await button(workshop, "Sleep").click();
    await workshop.getByText("Fatigued").waitFor({ state: "detached" });
  });
});

it("lists every unmet requirement at once, and keeps a choice of saving through a reload", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const ship = await craftDialog(player, "Ship Hull");
  await moreOptions(ship);
  await labelled(ship, "Craft skill").selectOption("Chemical");
  await labelled(ship, "Item Crafting Branch level").fill("0");
  await labelled(ship, "Masterwork level").fill("1");
  await labelled(ship, "Hire the workshop").uncheck();
  await expect
    .poll(() => ship.locator("footer").innerText())
    .toMatch(/(?=.*needs rank 3)(?=.*Item Crafting Branch)(?=.*kit itself)(?=.*built in a workshop)(?=.*Not enough)/s);
  await player.closeWindow(ship);

  const dialog = await craftDialog(player, "Pulse Carbine");
  await moreOptions(dialog);
  await labelled(dialog, "Hire the workshop").uncheck();
  await figure(dialog, "Time 2 days").waitFor();
  await begin(dialog);
  await gm.scriptDice(...check(16));
  await press(player, "Work until done");
  await player.page.reload();
  await press(player, "Save 30 gp of materials");
  await press(player, "Work until done");
  expect([carried(server, WREN, "Pulse"), carried(server, WREN, "Mechanical")]).toEqual([
    [["Pulse Carbine", 1]],
    [["Mechanical materials, remnant worth 30 gp", 1]],
  ]);
});

it("scars an item with a blow entered by keyboard, and offers to jerry-rig it", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await gm.page.evaluate(
    `game.actors.getName("${WREN}").createEmbeddedDocuments("Item", [game.items.getName("Pulse Carbine").toObject()], { keepId: true }).then(() => 0)`,
  );
  const condition = await conditionOf(player, WREN, "Pulse Carbine");
  await button(condition, "Blow aimed at it…").press("Enter");
  const prompt = player.window("Blow aimed at it…");
  await labelled(prompt, "Damage").fill("9");
  await labelled(prompt, "Damage").press("Enter");
  await condition.getByText("Battle Scars: 1.").waitFor();
  expect(await prompt.count()).toBe(0);

  await button(condition, "Repair").click();
  const dialog = player.window(/^Repair: Pulse Carbine/);
  await figure(dialog, "Cost 45 gp").waitFor();
  await moreOptions(dialog);
  await labelled(dialog, "Jerry-rig").check();
  await figure(dialog, "Chance").click();
  await dialog.getByText("Difficulty: DC 20").waitFor();
  await dialog.getByText("needs the Jerry Rigging feat").first().waitFor();
});

it("asks up front what an improvement is to raise", async () => {
  const gm = await (await tableFor()).seat("gm");
  await useRuleset(gm, "futurepath");
  await button(await conditionOf(gm, "Wren Tallow", "Clockwork Pistol"), "Improve").click();
  const dialog = gm.window("Improve: Clockwork Pistol");
  await dialog.getByText("Raise at least one").waitFor();
  expect(await dialog.getByLabel(/^Masterwork/).isVisible()).toBe(true);
});
