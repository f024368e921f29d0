import { describe, expect, it } from "vitest";
import { d6 } from "../rig/steps";
import {
  begin,
  button,
  carried,
  conditionOf,
  craftDialog,
  labelled,
  menu,
  press,
  setQuality,
  workshopOf,
} from "./clicks";
import { GENERATIONS, tableFor } from "./table";

const [WREN, BRAM, ISOLDE] = ["Wren Tallow", "Bram Ironwood", "Isolde Marsh"];
const FAILS = d6(6, 6, 6);

describe.each(GENERATIONS)("wear on v%i", (generation) => {
  it("follows one pistol: crafted, misfired, cleared, misfired again, and repaired", async () => {
    const { server, seat } = await tableFor({ generation });
    const [gm, player] = [await seat("gm"), await seat("player2")];
    await begin(await craftDialog(player, "Clockwork Pistol"));
    await gm.scriptDice(...d6(3, 3, 3, 3, 3, 3, 3, 3, 3));
    await press(player, "Work until done");
    await gm.combat("Start combat");

    const misfire = async () => {
      await player.combat("Attack", { attacker: ISOLDE, item: "Clockwork Pistol", targets: [] });
      await gm.scriptDice(...FAILS);
      return (await press(player, "Roll")).innerText();
    };
    expect(await misfire()).toContain("the shot is wasted");
    await player.combat("Attack");
    await player.page.locator("#notifications").getByText("has misfired").waitFor();
    await press(player, /^(Reload|Eject)/);
    expect(await misfire()).toContain("is now Poor");
    expect(carried(server, ISOLDE, "Clockwork")).toEqual([["Clockwork Pistol (Poor)", 1]]);
    await press(player, /^(Reload|Eject)/);
    await gm.combat("End combat");

    const workshop = await workshopOf(player, ISOLDE, "Gear");
    await button(workshop, "Repair").click();
    const dialog = player.window("Repair: Clockwork Pistol (Poor)");
    await dialog.getByText("Materials 30 gp").waitFor();
    await begin(dialog);
    await gm.scriptDice(...d6(3, 3));
    await press(player, "Work once");
    await workshop.getByText("Nothing needs repair").waitFor();
    await player.closeWindow(workshop);
    expect(await (await conditionOf(player, ISOLDE, "Clockwork Pistol")).innerText()).toMatch(
      /Repair by Isolde.*now Poor.*Made by Isolde/s,
    );
  });

  it("breaks armour at exactly twice its PV, and an Improvised tool on its first failure", async () => {
    const { server, seat } = await tableFor({ generation });
    const [gm, player] = [await seat("gm"), await seat("player1")];
    for (const amount of [11, 12]) await gm.combat("Apply amount", { targets: [BRAM], amount, type: "slashing" });
    await gm.scriptDice(...FAILS);
    await press(player, "Roll");
    expect(await player.chat.getByText("Reliability check: Riveted Mail").count()).toBe(1);
    expect(carried(server, BRAM, "Riveted")).toEqual([["Riveted Mail (Poor)", 1]]);

    await setQuality(gm, WREN, "Tinker's Roll", { "Built quality": "Improvised", "Current quality": "Improvised" });
    await player.combat("Use", { attacker: WREN, item: "Tinker's Roll (Improvised)" });
    await gm.scriptDice(...FAILS);
    await press(player, "Roll");
    expect(carried(server, WREN, "Tinker")).toEqual([["Tinker's Roll (Destroyed)", 1]]);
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
  await button(player.chat, "Desperate parry").click();
  const prompt = player.window("Desperate parry");
  await labelled(prompt, "Give up").selectOption("Riveted Mail (PV 12)");
  await button(prompt, "Parry").click();
  await player.chat.getByText("tokens left: 2").waitFor();
  expect(carried(server, BRAM, "Riveted")).toEqual([["Riveted Mail (Destroyed)", 1]]);
  await expect.poll(() => button(player.chat, "Desperate parry").count()).toBe(0);
});
