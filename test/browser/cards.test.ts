import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import fixture from "../fixtures/world-v1.json";
import { demoWorld, idFor, type World } from "../host";
import { BRAM, itemUuid, WREN } from "../rig";
import { d6 } from "../rig/steps";
import { button, press } from "./clicks";
import type { Tab } from "./harness";
import { tableFor, THEME } from "./table";

const LONG_LEAD = "Wren Tallow-Featherstonehaugh, Third Artificer of the Drowned Quarter";
const LONG_SWORD = "TheExtraordinarilyUnbrokenlyNamedFerrySwordOfTheDrownedQuarterAndBeyond";

function call(tab: Tab, name: string, ...args: unknown[]): Promise<unknown> {
  return tab.page.evaluate(`game.modules.get("make-and-mend").api.${name}(...${JSON.stringify(args)})`);
}

const craft = (tab: Tab, item: string, choices = {}, actor = WREN) =>
  call(tab, "craft", actor, itemUuid(item), { buyMissing: true, ...choices });

async function wordsOf(card: Locator): Promise<string> {
  return (await card.innerText()).replace(/\s+/g, " ");
}

async function shoot(player: Tab): Promise<void> {
  await player.combat("Attack", { attacker: "Wren Tallow", item: "Clockwork Pistol", targets: [] });
  await button(player.chat, "Roll").waitFor();
}

it("shows what was made as a link with its quality, names the maker once, and folds the rest", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await craft(player, "Ferry Sword", { quality: "fine" });
  await gm.scriptDice(...d6(2, 2, 2, 2));
  const made = await press(player, "Work until done");
  const started = player.messages.first();

  expect(await wordsOf(made)).toMatch(/^Wren Tallow Made Ferry Sword Fine [^·]+ · [^·]*gp[^·]* · 1 roll$/);
  expect(await wordsOf(started)).not.toContain("Set aside");
  await started.locator("summary").click();
  expect(await wordsOf(started)).toMatch(/pays .* Set aside for the work: .* of Parts/);
  await made.locator("summary").click();
  expect(await wordsOf(made)).toMatch(/8 Success needed 10 or less .*4d6: 2 · 2 · 2 · 2, margin \+2/);

  await made.getByRole("link", { name: "Ferry Sword" }).press("Enter");
  await player.page.locator(`[id^="sheet-${WREN.replace(".", "-")}-Item-"]`).waitFor();
});

it("leaves a finished card alone whatever happens, until its step is undone", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await craft(player, "Ferry Sword");
  await gm.scriptDice(...d6(3, 3, 3));
  await press(player, "Work until done");
  await button(gm.messages.nth(1), "Undo").waitFor();
  await expect.poll(() => button(player.chat, /^Work/).count()).toBe(0);
  await player.page.evaluate(`
    globalThis.drawn = [];
    const { handlebars } = foundry.applications;
    const { renderTemplate } = handlebars;
    handlebars.renderTemplate = (path, context) => (drawn.push(context.heading?.before), renderTemplate(path, context));`);

  await gm.page.evaluate(`fromUuidSync("${WREN}").update({ "system.currency.gp": 900 })`);
  await craft(gm, "Marsh Bow", {}, BRAM);
  await player.messages.nth(2).locator(".mm-card").waitFor();
  await gm.page.evaluate(`fromUuidSync("${WREN}").items.contents[0].update({ name: "Renamed" })`);
  await press(gm, "Undo");
  expect(await player.page.evaluate("drawn")).not.toContain("Made");

  await button(gm.messages.nth(1), "Undo").click();
  await player.messages.nth(1).getByText("Undone", { exact: true }).waitFor();
  expect(await player.page.evaluate("drawn")).toContain("Made");
});

it("turns a shot's prompt into one short card", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await shoot(player);
  await gm.scriptDice(...d6(2, 3, 4));
  await button(player.chat, "Roll").click();
  for (const tab of [player, gm]) {
    await tab.chat.locator(".mm-card").getByText("Passed").first().waitFor();
    const cards = tab.messages.filter({ has: tab.page.locator(".mm-card") });
    expect(await cards.count()).toBe(1);
    expect(await wordsOf(cards)).toMatch(/^Wren Tallow Clockwork Pistol Passed 9, needed \d+ or less$/);
  }
});

it("hides a prompt that needs no answer any more", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  await shoot(player);
  await gm.page.evaluate(`fromUuidSync("${itemUuid("Clockwork Pistol", WREN)}").delete().then(() => {})`);
  await player.messages.last().waitFor({ state: "hidden" });
});

it("draws the cards that 1.0.0 posted, with their buttons", async () => {
  const { seat } = await tableFor({ world: fixture as unknown as World });
  const player = await seat("player1");
  await button(player.chat, "Roll").waitFor();
  await expect.poll(() => player.chat.locator(".mm-card").count()).toBe(fixture.messages.length);
  expect(await wordsOf(player.chat)).toMatch(/Started Marsh Bow \(repair\).*Reliability check Clockwork Pistol.*PV 12/);
});

/** Leaves one of each kind of card in the log. */
async function playEveryKind(gm: Tab, player: Tab): Promise<void> {
  await gm.scriptDice(...d6(2, 2, 2, 2, 4, 4, 3, 6, 6, 6));
  await craft(player, "Ferry Sword", { quality: "fine" });
  await press(player, "Work until done");
  await craft(player, "Clockwork Pistol");
  await press(player, "Work once");
  await shoot(player);
  await button(player.chat, "Roll").click();
  await button(player.chat, /^(Reload|Eject)/).waitFor();
  await craft(player, "Robotic Arm");
  await call(player, "salvage", itemUuid("Ferry Sword", BRAM));
  await player.page.evaluate(
    `fromUuidSync("${itemUuid("Tinker's Roll", WREN)}").update({ "system.price.value": 900 }).then(() => {})`,
  );
  await call(player, "salvage", itemUuid("Tinker's Roll", WREN));
  await gm.combat("Apply amount", { targets: ["Rust Raider A", "Bram Ironwood"], amount: 12, type: "slashing" });
  await button(gm.chat, "Roll all 2").waitFor();
  await button(player.chat, "Roll").waitFor();
}

it("passes axe and spills nowhere, with long names", async () => {
  const world = demoWorld("dnd5e");
  world.actors.find(({ _id }) => _id === idFor("Wren Tallow"))!.name = LONG_LEAD;
  world.items.find(({ _id }) => _id === idFor("Ferry Sword"))!.name = LONG_SWORD;
  const { seat } = await tableFor({ world });
  const options = { viewport: { width: 1366, height: 2400 } };
  const [gm, player] = [await seat("gm", options), await seat("player1", options)];
  await playEveryKind(gm, player);

  for (const [name, { page, chat }] of Object.entries({ gm, player })) {
    await chat.screenshot({ path: `.cache/screenshots/cards-${name}-${THEME}.png` });
    await chat.locator("details").evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute("open", "")));
    const { violations } = await new AxeBuilder({ page }).include(".mm-card").setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
    const spills = (cards: Element[]) => cards.filter((card) => card.scrollWidth > card.clientWidth + 1).length;
    expect(await chat.locator(".mm-card").evaluateAll(spills)).toBe(0);
  }
});
