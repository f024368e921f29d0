import { describe, expect, it } from "vitest";
import { d6 } from "../rig/steps";
import { actorIn, begin, button, carried, conditionOf, craftDialog, labelled, menu, press, workshopOf } from "./clicks";
import { tableFor } from "./table";

const ISOLDE = "Isolde Marsh";

describe("in each system", () => {
  it.each(["dnd5e", "pf2e", "worldbuilding"] as const)(
    "a player in %s buys, crafts, damages, repairs and salvages",
    async (system) => {
      const { server, seat } = await tableFor({ system });
      const [gm, player] = [await seat("gm"), await seat("player2")];
      const workshop = await workshopOf(player, ISOLDE, "Supplies");
      await labelled(workshop, "How much").fill("10");
      await button(workshop, /^Buy for 10 /).click();
      await player.messages.first().waitFor();
      await player.closeWindow(workshop);

      await begin(await craftDialog(player, "Ferry Sword"));
      await gm.scriptDice(...d6(4, 3, 3, 6, 6, 6, 5, 5));
      await press(player, "Work once");
      const condition = await conditionOf(player, ISOLDE, "Ferry Sword");
      await button(condition, "Hit for no damage").click();
      await condition.getByText("Needs repair").waitFor();
      expect(carried(server, ISOLDE, "Ferry")).toEqual([["Ferry Sword", 1]]);

      await button(condition, "Repair").click();
      await begin(player.window("Repair: Ferry Sword (Poor)"));
      await press(player, "Work once");
      expect(carried(server, ISOLDE, "Ferry")).toEqual([["Ferry Sword", 1]]);

      await button(condition, "Salvage").click();
      await button(player.window("Salvage"), "Salvage").click();
      await player.chat.getByText("From Ferry Sword").waitFor();
      const stock = `game.modules.get("make-and-mend").api.materials(game.user.character).map(({ value }) => value)`;
      // 10 bought, 7.50 for the sword, 1.50 for the repair, and half of 7.50 back.
      expect([carried(server, ISOLDE, "Ferry"), await player.page.evaluate(stock)]).toEqual([[], [4.75]]);
    },
  );
});

it("lets the GM of an unknown system map its coins and purse, with a preview", async () => {
  const { server, seat } = await tableFor({ system: "worldbuilding", empty: true });
  const gm = await seat("gm");
  await button(gm.window("Welcome to Make & Mend"), "That is not right").click();
  const settings = gm.window("Make & Mend settings");
  await (await gm.sidebar("Actors")).getByText(ISOLDE).dragTo(settings.locator(".mm-drop"));
  await settings.getByText("Isolde Marsh has 0 coins").waitFor();
  await settings.getByText("All fields").click();
  await settings.getByLabel(/^Coins/).fill("omns");
  await settings.getByLabel(/^Purse/).fill("system.attributes.omns.value");
  await settings.getByText("Isolde Marsh has 200 omns").waitFor();
  await button(settings, "Save").click();
  await gm.closeWindow(settings);
  await button(gm.window("Welcome to Make & Mend"), "Begin").click();

  await begin(await craftDialog(gm, "Ferry Sword"));
  expect(actorIn(server, "Odo Flint").system).toMatchObject({ attributes: { omns: { value: 992.5 } } });
});

it("says beside each setting what is wrong with it", async () => {
  const { seat } = await tableFor({ system: "worldbuilding" });
  const gm = await seat("gm");
  const settings = await menu(gm, "Make & Mend settings", "Game system");
  const beside = (label: RegExp) => settings.locator(".mm-field").filter({ has: gm.page.getByLabel(label) });
  const says = async (label: RegExp, typed: string, words: string): Promise<void> => {
    await settings.getByLabel(label).fill(typed);
    await beside(label).getByText(words).waitFor();
  };

  await settings.getByText("All fields").click();
  await says(/^Price/, "system.cost.gp", "No item in this world has a value at “system.cost.gp”.");
  expect(await button(settings, "Save").isEnabled()).toBe(true);
  await says(/^Purse/, "flags.world.gold", "cannot write to “flags.world.gold”");
  expect(await button(settings, "Save").isEnabled()).toBe(false);
  expect(
    await settings
      .getByLabel(/^Item type for materials/)
      .locator("option")
      .allTextContents(),
  ).toEqual(["–", "item"]);

  await button(settings, /Ashen Age/).click();
  await settings.getByText("The module’s defaults", { exact: true }).click();
  await says(/^Reliability roll/, "3d6 +", "“3d6 +” cannot be rolled");
  await says(/^Defence Pool data path/, "flags.world.pool", "cannot write to");
  await says(/^Defence Pool data path/, "system.pool", "No character in this world has a value");
  await settings.getByLabel(/^Common ML/).fill("3");
  await beside(/^Highest ML/)
    .getByText("cannot be below Common ML, which is 3")
    .waitFor();
});

it("runs the macros of its pack", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await (await player.sidebar("Macros")).getByRole("button", { name: /^Gear check/ }).click();
  await gm.scriptDice(...d6(1, 1, 1));
  await button(player.window("Gear check"), "Fired").click();
  await player.messages.filter({ hasText: /Clockwork Pistol.*Passed/s }).waitFor();
  await (await player.sidebar("Macros")).getByRole("button", { name: "Open the Workshop" }).click();
  await player.window("Workshop: Wren Tallow").waitFor();
});
