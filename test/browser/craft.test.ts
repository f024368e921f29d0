import { describe, expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { d6 } from "../rig/steps";
import {
  actorIn,
  begin,
  blueprintOf,
  button,
  carried,
  choose,
  conditionOf,
  craftDialog,
  figure,
  labelled,
  moreOptions,
  pick,
  press,
  workshopOf,
} from "./clicks";
import { BOARD, openBoard } from "./party";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

describe("crafting", () => {
  it("takes a player from an item's sheet to owning it, and the GM can undo it from the card", async () => {
    const { server, seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    const dialog = await craftDialog(player, "Boarding Sabre", { compendium: true });
    await pick(dialog, "Pace", "Slow");
    await figure(dialog, "Time 5 hours").click();
    await dialog.getByText(/slow pace doubles/i).waitFor();
    await figure(dialog, "Chance 100%").waitFor();
    await begin(dialog);
    expect(actorIn(server, WREN).system.currency).toMatchObject({ gp: 488, sp: 15, cp: 30, pp: 0 });

    await gm.scriptDice(...d6(6, 6, 3, 3));
    expect(await (await press(player, "Work until done")).innerText()).toMatch(/Made\s+Boarding Sabre.*2 rolls/s);
    expect(actorIn(server, WREN).items.at(-1)).toMatchObject({
      name: "Boarding Sabre",
      system: { equipped: false, activities: { attack0000000000: { type: "attack" } } },
    });
    expect(await button(player.chat, "Undo").count()).toBe(0);
    await press(gm, "Undo");
    expect(carried(server, WREN, "Boarding")).toEqual([]);
    await button(player.messages.last(), "Work once").waitFor();
    await player.messages
      .filter({ hasText: /Made\s+Boarding Sabre/ })
      .getByText("Undone", { exact: true })
      .waitFor();
  });

  it("keeps a private roll private", async () => {
    const { seat } = await tableFor();
    const [gm, player, other] = [await seat("gm"), await seat("player1"), await seat("player2")];
    await player.page.getByLabel("Roll mode").selectOption({ index: 1 });
    await begin(await craftDialog(player, "Clockwork Pistol"));
    await gm.scriptDice(...d6(4, 4, 4));
    await press(player, "Work once");
    await gm.chat.getByText("4 · 4 · 4").waitFor({ state: "attached" });
    await other.messages.first().waitFor();
    expect(await other.chat.innerHTML()).not.toMatch(/Pistol|Success|mm-card/);
  });

  it("makes one check of two GMs and a player who click the same card at once", async () => {
    const { server, seat } = await tableFor();
    const tabs = [await seat("gm"), await seat("gm2"), await seat("player1"), await seat("gm")];
    await begin(await craftDialog(tabs[2], "Clockwork Pistol"));
    const buttons = await Promise.all(tabs.map((tab) => button(tab.chat, "Work once").elementHandle()));
    const at = Date.now() + 1500;
    const clickAt = (element: Element, when: number): Promise<boolean> =>
      new Promise((resolve) =>
        setTimeout(() => (resolve(element.isConnected), (element as HTMLElement).click()), when - Date.now()),
      );
    const clicked = await Promise.all(buttons.map((handle) => handle!.evaluate(clickAt, at)));
    const told = async () => (await Promise.all(tabs.map((tab) => tab.notifications()))).flat().length;
    await expect.poll(told).toBe(clicked.filter(Boolean).length - 1);
    await expect.poll(() => server.dump().messages.filter(({ rolls }) => (rolls as unknown[]).length)).toHaveLength(1);
    expect(clicked.filter(Boolean).length).toBeGreaterThan(1);
  });
});

it("brings a new world to its first finished item in five clicks after the welcome", async () => {
  const { server, seat } = await tableFor({ empty: true });
  const gm = await seat("gm");
  const { page } = gm;
  const welcome = gm.window("Welcome to Make & Mend");
  await welcome.getByText("Clockwork Pistol: price 300 gp").waitFor();
  await welcome.getByRole("radio", { name: /^Ashen Age/ }).check();
  await button(welcome, "Begin").click();
  await welcome.waitFor({ state: "detached" });
  await gm.scriptDice(...d6(3, 3, 3));

  await page.evaluate("globalThis.clicks = 0; addEventListener('pointerdown', () => clicks++, true)");
  await page.getByRole("tab", { name: "Items" }).click();
  await page.getByRole("button", { name: "Ferry Sword", exact: true }).click();
  await page.getByRole("button", { name: "Toggle Controls" }).click();
  await page.getByRole("button", { name: "Craft", exact: true }).click();
  await gm.window("Craft: Ferry Sword").locator(".mm-primary").click();
  await expect.poll(() => carried(server, "Odo Flint", "Ferry")).toEqual([["Ferry Sword", 1]]);
  expect(await page.evaluate("clicks")).toBe(5);
  expect(server.dump().items.map(({ name }) => name)).toContain("Parts (ML 1)");

  const again = await seat("gm");
  await workshopOf(again, "Odo Flint");
  expect(await again.window("Welcome to Make & Mend").count()).toBe(0);
});

it("asks for a price, takes it as people type it, and puts it to the GM", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const dialog = await craftDialog(player, "Odd Keepsake");
  await dialog.getByText("This item has no price").waitFor();
  await labelled(dialog, "Price").fill("1.200");
  await dialog
    .locator("footer")
    .getByText(/Price: .*1\.200/)
    .waitFor();
  await labelled(dialog, "Price").fill("3 gp 5 sp");
  await dialog.getByText("This needs the GM’s approval").waitFor();
  await begin(dialog);
  await player.chat.getByText("Waiting for the GM").waitFor();
  expect(await button(player.chat, "Approve").count()).toBe(0);
  expect(await (await press(gm, "Approve")).textContent()).toContain("pays 1 gp 7 sp 5 cp");
  expect(actorIn(server, WREN).system.currency).toMatchObject({ gp: 499 });
});

it("offers to buy the rest of a short batch or to make fewer, and refuses half an item", async () => {
  const { server, seat } = await tableFor();
  const player = await seat("player1");
  const workshop = await workshopOf(player, WREN, "Supplies");
  await labelled(workshop, "How much").fill("100");
  await button(workshop, "Buy for 100 gp").dblclick();
  await player.messages.first().waitFor();
  await player.closeWindow(workshop);
  const dialog = await craftDialog(player, "Ember Tonic");
  await labelled(dialog, "Quantity").clear();
  await labelled(dialog, "Quantity").pressSequentially("2,5");
  await dialog.getByText("Quantity must be a whole number").waitFor();
  await labelled(dialog, "Quantity").fill("5");
  await button(dialog, "Pay 25 gp and start").waitFor();
  await button(dialog, "Make 4 instead").click();
  await button(dialog, "Start").click();
  await player.chat.getByText("Set aside for the work: 100 gp").waitFor({ state: "attached" });
  expect([carried(server, WREN, "Parts"), actorIn(server, WREN).system.currency]).toMatchObject([[], { gp: 400 }]);
});

it("plans an order that is too large for one batch as several", async () => {
  const player = await (await tableFor()).seat("player1");
  const dialog = await craftDialog(player, "Reed Arrows");
  await labelled(dialog, "Quantity").fill("120");
  await button(dialog, "Make 50 instead").waitFor();
  await button(dialog, "Save for later as 3 batches").click();
  await dialog.waitFor({ state: "detached" });
  await button(await workshopOf(player, WREN, "Supplies"), "Buy all for 3 gp").waitFor();
});

it("holds what needs a GM, visibly, until one comes", async () => {
  const { seat } = await tableFor();
  const player = await seat("player1");
  const shared = await craftDialog(player, "Ferry Sword");
  await moreOptions(shared);
  await labelled(shared, "Deliver to The Lantern Company").check();
  await button(shared, "Pay 7 gp 5 sp and craft").click();
  await expect.poll(async () => (await player.notifications()).at(-1)?.message).toContain("This needs a GM");
  await begin(await craftDialog(player, "Copper Ingot"));
  await player.chat.getByText("Waiting for a GM to come online").waitFor();
  await player.page.evaluate("game.messages.contents.at(-1).delete()");

  const gm = await seat("gm");
  await choose(gm.window(BOARD), "Always allow this item");
  await gm.chat.getByText(/(Made|Failed at)\s+Ferry Sword/).waitFor();
  await gm.chat.getByText(/Started\s+Copper Ingot/).waitFor();
});

it("lets a helper withdraw an Agree that waits for a GM", async () => {
  const { seat } = await tableFor();
  const [player, helper] = [await seat("player1"), await seat("player2")];
  const dialog = await craftDialog(player, "Ferry Sword");
  await labelled(dialog, "Add to the crew").selectOption("Isolde Marsh");
  await button(dialog, "Remove: Isolde Marsh").waitFor();
  await begin(dialog);
  await button(helper.chat, "Agree").click();
  const workshop = await workshopOf(helper, "Isolde Marsh");
  await button(workshop, "Withdraw").click();
  await expect.poll(async () => (await helper.notifications()).at(-1)).toMatchObject({ removed: true });
  await seat("gm");
  await button(helper.chat, "Agree").click();
  await helper.chat.getByText(/Started\s+Ferry Sword/).waitFor();
});

it("works by keyboard, and keeps what is being typed through a refresh", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const { keyboard } = player.page;
  const focused = () => player.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText");
  const tabTo = async (wanted: RegExp) => {
    for (let presses = 0; !wanted.test(String(await focused())) || presses === 0; presses++) {
      if (presses > 60) throw new Error(`Tab never reaches ${wanted}.`);
      await keyboard.press("Tab");
    }
  };
  const dialog = await craftDialog(player, "Reed Arrows");
  await dialog.locator(".mm-body").focus();
  await tabTo(/^Quantity/);
  await keyboard.type("2");
  await gm.page.evaluate(`game.actors.getName("${WREN}").update({ "system.currency.gp": 77 })`);
  await dialog.getByText("79 gp 3 sp →").waitFor();
  await keyboard.type("0");
  expect(await labelled(dialog, "Quantity").inputValue()).toBe("20");
  await tabTo(/^Pay 5 sp and/);
  expect(await player.page.evaluate("getComputedStyle(document.activeElement).outlineStyle")).toBe("solid");
  await keyboard.press("Enter");
  await player.chat.getByText("Reed Arrows").first().waitFor();
});

it("puts nothing into a sheet, whatever its markup", async () => {
  const { seat } = await tableFor();
  const player = await seat("player1");
  const sheet = await player.openItem("Ferry Sword");
  const content = sheet.locator(".window-content");
  await content.evaluate((element) => (element.innerHTML = "<novel-layout>Redesigned</novel-layout>"));
  await player.clickHeader(sheet, "Craft");
  await figure(player.window("Craft: Ferry Sword"), "Cost 7 gp 5 sp").waitFor();
  expect(await content.innerHTML()).toBe("<novel-layout>Redesigned</novel-layout>");
});

it("shows users' names as text in every window, card and notification", async () => {
  const NAME = `<img src=x onerror=alert(1)> {{x}} {name} [[/r 1d6]] @UUID[Actor.x] a.b`;
  const world = demoWorld("dnd5e");
  for (const document of [...world.actors, ...world.items]) {
    if ([idFor(WREN), idFor("Ferry Sword")].includes(document._id)) document.name = NAME;
  }
  const { server, seat } = await tableFor({ world });
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await begin(await craftDialog(player, NAME));
  await gm.scriptDice(...d6(3, 3, 3));
  await press(player, "Work once");
  const condition = await conditionOf(player, NAME, NAME);
  await condition.getByText(`Made by ${NAME}.`).waitFor();
  await gm.combat("Start combat");
  await condition.getByText(`${NAME} is in combat`).first().waitFor();
  await (await workshopOf(player, NAME, "History")).getByText(`Finished ${NAME}`).waitFor();
  await (await blueprintOf(gm, NAME)).getByRole("heading", { name: NAME, level: 2 }).waitFor();
  await (await openBoard(gm)).getByText(NAME).first().waitFor();

  await player.chat.getByRole("link", { name: NAME }).last().waitFor();
  for (const { page } of [gm, player])
    expect(await page.locator("img[src=x], .inline-roll, .content-link").count()).toBe(0);
  // With the module off, the message's own content is what Foundry enriches.
  expect(
    server
      .dump()
      .messages.map(({ content }) => content)
      .join(),
  ).not.toMatch(/<img|\[\[|@UUID/);
});
