import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { setProperty } from "../host/common/data";
import { d6 } from "../rig/steps";
import { actorIn, button, carried, craftDialog, figure, labelled, moreOptions, pick } from "./clicks";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

/** What a reader sees: a list shows only its chosen option. */
function wordsIn(dialog: Locator): Promise<string[]> {
  return dialog.evaluate((root: HTMLElement) => {
    const lists = [...root.querySelectorAll("select")].filter((list) => list.checkVisibility());
    for (const list of lists) list.replaceWith(` ${list.selectedOptions[0]?.text} `);
    return root.innerText.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word));
  });
}

const overflows = (dialog: Locator): Promise<boolean[]> =>
  dialog
    .locator(".mm-body")
    .evaluate((body) => [body.scrollWidth > body.clientWidth, body.scrollHeight > body.clientHeight]);

const oddsAreIn = (dialog: Locator): Promise<void> => dialog.locator(".mm-figure", { hasText: "%" }).waitFor();

it("opens for a longsword in at most 90 words, and fits 1366×768 without scrolling", async () => {
  const world = demoWorld("dnd5e");
  const sword = world.items.find(({ _id }) => _id === idFor("Ferry Sword"))!;
  sword.name = "Longsword";
  setProperty(
    sword,
    "system.description.value",
    `<p>${"A long blade that is sharp on both sides, and ".repeat(9)}</p>`,
  );
  const player = await (await tableFor({ world })).seat("player1");
  const dialog = await craftDialog(player, "Longsword");
  await oddsAreIn(dialog);
  expect(await overflows(dialog)).toEqual([false, false]);
  const words = await wordsIn(dialog);
  expect(words.join(" ")).toMatch(/A long blade.*Cost 7 gp 5 sp Time 1.5 hours Chance 99.1%.*Pay 7 gp 5 sp and craft/);
  expect(words.length).toBeLessThanOrEqual(90);
});

it("pays for short work and finishes it with one button, once for a double click", async () => {
  const { server, seat } = await tableFor();
  const player = await seat("player1");
  await player.scriptDice(...d6(3, 3, 3));
  await button(await craftDialog(player, "Ferry Sword"), "Pay 7 gp 5 sp and craft").dblclick();
  await expect.poll(() => carried(server, WREN, "Ferry")).toEqual([["Ferry Sword", 1]]);
  expect(actorIn(server, WREN).system.currency).toMatchObject({ gp: 493, sp: 15, cp: 30 });
});

it("says on its main button whom it invites, and what the batch costs", async () => {
  const player = await (await tableFor()).seat("player1");
  const dialog = await craftDialog(player, "Ember Tonic");
  for (const cost of ["50 gp", "75 gp"]) {
    await button(dialog, "One more").click();
    await figure(dialog, `Cost ${cost}`).waitFor();
  }
  await labelled(dialog, "Add to the crew").selectOption("Isolde Marsh");
  await button(dialog, "Invite Isolde Marsh, then pay 75 gp").waitFor();
  await button(dialog, "Remove").click();
  await button(dialog, "Pay 75 gp and start").waitFor();
});

it("redraws only when what it shows has changed, and keeps its folds, scrolling and focus", async () => {
  const gm = await (await tableFor()).seat("gm");
  const { page } = gm;
  const dialog = await craftDialog(gm, "Clockwork Pistol");
  await labelled(dialog, "Character").selectOption(WREN);
  await figure(dialog, "Cost").click();
  await moreOptions(dialog);
  await labelled(dialog, "Assistants").focus();
  await dialog.getByText("15 or less on 3d6").waitFor();
  await oddsAreIn(dialog);
  const body = dialog.locator(".mm-body");
  const scrolled = await body.evaluate(({ scrollTop }) => scrollTop);
  await page.evaluate(`globalThis.renders = 0; Hooks.on("renderCraftDialog", () => renders++)`);

  const update = (name: string, changes: object) =>
    page.evaluate(
      `game.actors.getName("${name}").update(${JSON.stringify(changes)}).then(() => new Promise((done) => setTimeout(done, 100)))`,
    );
  await update(WREN, { "system.attributes.hp.value": 3 });
  await update(WREN, { "system.abilities.cha.value": 8 });
  await update("Rust Raider", { "system.currency.gp": 1 });
  await update(WREN, { "system.currency.gp": 600 });
  await dialog.getByText("602 gp 3 sp →").waitFor();
  expect(await page.evaluate("[renders, document.activeElement.ariaLabel]")).toEqual([1, "Assistants"]);
  expect([await dialog.locator("details[open]").count(), scrolled > 0]).toEqual([2, true]);
  expect(await body.evaluate(({ scrollTop }) => scrollTop)).toBe(scrolled);
});

it("shows a refusal in its place, and comes back as it was once the cause is gone", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const dialog = await craftDialog(player, "Ferry Sword");
  await pick(dialog, "Pace", "Slow");
  const share = (level: number) =>
    gm.page.evaluate(`game.items.getName("Ferry Sword").update({ "ownership.default": ${level} }).then(() => 0)`);
  await share(0);
  await dialog.getByText("not one that you can see").waitFor();
  expect(await dialog.locator(".window-content button").count()).toBe(0);
  await share(2);
  await figure(dialog, "Time 3 hours").waitFor();
});

it("passes axe, and keeps long names inside", async () => {
  const name = "TheExtraordinarilyUnbrokenlyNamedRestorativeTonicOfTheDrownedQuarter";
  const world = demoWorld("dnd5e");
  world.items.find(({ _id }) => _id === idFor("Ember Tonic"))!.name = name;
  for (const actor of world.actors) actor.name += ", Third Artificer of the Drowned Quarter and of the Fens Beyond";
  const player = await (await tableFor({ world })).seat("player1");
  const dialog = await craftDialog(player, name);
  await labelled(dialog, "Add to the crew").selectOption({ index: 1 });
  await labelled(dialog, "Quantity").fill("40");
  await dialog.locator(".mm-missing").first().waitFor();
  await figure(dialog, "Time").click();
  await moreOptions(dialog);
  await oddsAreIn(dialog);
  const { violations } = await new AxeBuilder({ page: player.page })
    .include(".make-and-mend")
    .setLegacyMode()
    .analyze();
  expect(violations.filter(({ impact }) => impact !== "minor").map(({ id }) => id)).toEqual([]);
  expect((await overflows(dialog))[0]).toBe(false);
});
