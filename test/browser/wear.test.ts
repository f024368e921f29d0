import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { markOf } from "../../src/domain/items/marks";
import type { Server } from "../host";
import { d6 } from "../rig/steps";
import {
  actorIn,
  begin,
  button,
  conditionOf,
  craftDialog,
  labelled,
  menu,
  press,
  setQuality,
  workshopOf,
} from "./clicks";
import type { Tab } from "./harness";
import { tableFor } from "./table";

const [WREN, BRAM, ISOLDE] = ["Wren Tallow", "Bram Ironwood", "Isolde Marsh"];
const FAILS = d6(6, 6, 6);

/** Rolls the latest prompt, and gives the card that it turns into. */
async function roll({ chat, messages, page }: Tab): Promise<Locator> {
  await button(chat, "Roll").waitFor();
  const id = await messages
    .filter({ has: page.getByRole("button", { name: "Roll", exact: true }) })
    .getAttribute("data-message-id");
  const card = chat.locator(`[data-message-id="${id}"]`);
  await button(card, "Roll").click();
  await card
    .locator(".mm-card")
    .getByText(/^\s*(Passed|Failed)$/)
    .first()
    .waitFor();
  return card;
}

/** What is shown after the name of each such item. The stored name never changes. */
const labelsOf = (server: Server, actor: string, prefix: string) =>
  actorIn(server, actor)
    .items.filter(({ name }) => name.startsWith(prefix))
    .map((source) => markOf({ source }).label);

describe("wear", () => {
  it("follows one pistol: crafted, misfired, cleared, misfired again, and repaired", async () => {
    const { server, seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player2")];
    await begin(await craftDialog(player, "Clockwork Pistol"));
    await gm.scriptDice(...d6(3, 3, 3, 3, 3, 3, 3, 3, 3));
    await press(player, "Work until done");
    await gm.combat("Start combat");

    const misfire = async () => {
      await player.combat("Attack", { attacker: ISOLDE, item: "Clockwork Pistol", targets: [] });
      await gm.scriptDice(...FAILS);
      return (await roll(player)).innerText();
    };
    expect(await misfire()).toContain("the shot is wasted");
    await player.chat.getByText("Misfire: this shot is wasted").waitFor();
    await player.combat("Attack");
    await player.page.locator("#notifications").getByText("has misfired").waitFor();
    await press(player, /^(Reload|Eject)/);
    expect(await misfire()).toContain("is now Poor");
    expect(labelsOf(server, ISOLDE, "Clockwork")).toEqual(["Poor"]);
    await press(player, /^(Reload|Eject)/);
    await gm.combat("End combat");

    const workshop = await workshopOf(player, ISOLDE, "Gear");
    await button(workshop, "Repair").click();
    const dialog = player.window("Repair: Clockwork Pistol (Poor)");
    await button(dialog, /^Pay 30 gp/).waitFor();
    await begin(dialog);
    await gm.scriptDice(...d6(3, 3));
    await press(player, "Work once");
    await workshop.getByText("Needs repair").waitFor({ state: "detached" });
    await player.closeWindow(workshop);
    expect(await (await conditionOf(player, ISOLDE, "Clockwork Pistol")).innerText()).toMatch(
      /Repair by Isolde.*now Poor.*Made by Isolde/s,
    );
  });

  it("breaks armour at exactly twice its PV, and an Improvised tool on its first failure", async () => {
    const { server, seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    for (const amount of [11, 12]) await gm.combat("Apply amount", { targets: [BRAM], amount, type: "slashing" });
    await gm.scriptDice(...FAILS);
    await roll(player);
    expect(await player.chat.getByRole("link", { name: "Riveted Mail" }).count()).toBe(1);
    expect(labelsOf(server, BRAM, "Riveted")).toEqual(["Poor"]);

    await setQuality(gm, WREN, "Tinker's Roll", { "Built quality": "Improvised", "Current quality": "Improvised" });
    await player.combat("Use", { attacker: WREN, item: "Tinker's Roll (Improvised)" });
    await gm.scriptDice(...FAILS);
    await roll(player);
    expect(labelsOf(server, WREN, "Tinker")).toEqual(["Destroyed"]);
  });
});

it("offers a desperate parry when an attack hits, once the GM has turned it on", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const settings = await menu(gm, "Make & Mend settings", "Ashen Age");
  await settings.getByLabel(/desperate parry/i).check();
  await button(settings, "Save").click();
  await settings.getByRole("button", { name: "Save", disabled: true }).waitFor();
  await gm.closeWindow(settings);

  await gm.scriptDice([20, 20]);
  await gm.combat("Attack", { attacker: "Rust Raider A", item: "Ferry Sword", targets: [BRAM] });
  await player.chat.getByText("The attack: Rust Raider A, with Ferry Sword.").waitFor();
  await button(player.chat, "Desperate parry").click();
  const prompt = player.window("Desperate parry");
  await labelled(prompt, "Sacrifice").selectOption("Riveted Mail (PV 12)");
  await button(prompt, "Parry").click();
  await player.chat.getByText("tokens left: 2").waitFor();
  expect(labelsOf(server, BRAM, "Riveted")).toEqual(["Destroyed"]);
  await expect.poll(() => button(player.chat, "Desperate parry").count()).toBe(0);
  await button(gm.chat, "Undo").last().click();
  await button(player.chat, "Desperate parry").waitFor();
});

it("gives one card for a blow to many, and rolls them all at a click", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await gm.combat("Apply amount", { targets: ["Rust Raider A", "Rust Raider B", BRAM], amount: 12, type: "slashing" });
  await button(player.chat, "Roll").waitFor();
  expect(await player.chat.innerText()).not.toContain("Raider");
  await gm.scriptDice(...FAILS, ...d6(1, 1, 1, 1, 1, 1));
  const result = await press(gm, "Roll all 3");
  expect((await result.innerText()).match(/Trouble with Riveted Mail/g)).toHaveLength(1);
  await expect.poll(() => button(gm.chat, "Roll").count()).toBe(0);
});

it("asks a generic system's table for PV and maximum damage, and lets the GM repair what a parry destroyed", async () => {
  const { seat } = await tableFor({ system: "worldbuilding" });
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const settings = await menu(gm, "Make & Mend settings", "Ashen Age");
  await settings.getByLabel(/desperate parry/i).check();
  await button(settings, "Save").click();
  await settings.getByRole("button", { name: "Save", disabled: true }).waitFor();
  await gm.closeWindow(settings);
  const fillIn = async (item: string, label: string, value: string) => {
    await labelled(player.window(item), label).fill(value);
    await button(player.window(item), "Save").click();
  };

  const mail = await conditionOf(player, BRAM, "Riveted Mail");
  await button(mail, "Hit for…").click();
  await fillIn("Riveted Mail", "Protection value", "4");
  await labelled(player.window("Hit for…"), "Damage").fill("8");
  await gm.scriptDice(...FAILS);
  await button(player.window("Hit for…"), "Check").click();
  await player.chat.getByText("is now Poor").waitFor();
  await player.closeWindow(mail);

  await button(await workshopOf(player, BRAM, "Gear"), "Desperate parry").click();
  await labelled(player.window("Desperate parry"), "Sacrifice").selectOption(
    "Ferry Sword (you will be asked for its PV)",
  );
  await button(player.window("Desperate parry"), "Parry").click();
  await fillIn("Ferry Sword", "Maximum damage", "8");
  await player.chat.getByText("it has PV 8").waitFor();

  const workshop = await workshopOf(gm, BRAM, "Gear");
  await workshop.getByText("It is destroyed, and worth nothing").waitFor();
  await button(workshop, "Overrule and repair").click();
  const dialog = gm.window("Repair: Ferry Sword (Destroyed)");
  await dialog.waitFor();
  await button(dialog, /^Overrule/).click();
  await button(gm.chat, "Work once").waitFor();
});
