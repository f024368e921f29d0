import { expect, it } from "vitest";
import { craftDialog, moreOptions } from "./clicks";
import { tableFor } from "./table";

it("keeps a window on the screen as a fold in it opens", async () => {
  const { seat } = await tableFor();
  const player = await seat("player1", { viewport: { width: 1366, height: 640 } });
  const dialog = await craftDialog(player, "Ferry Sword");
  await dialog.locator(".mm-primary:enabled").waitFor();
  const { height: before } = await dialog.boundingBox();
  await moreOptions(dialog);
  await expect.poll(async () => (await dialog.boundingBox()).height).toBeGreaterThan(before);
  await expect
    .poll(() => dialog.evaluate((element) => element.getBoundingClientRect().bottom))
    .toBeLessThanOrEqual(640);
});

it("leaves the chat where it is for someone who has scrolled up", async () => {
  const { seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player1")];
  const passDays = (count: number) =>
    gm.page.evaluate(async (times) => {
      for (let day = 0; day < times; day++) await game.modules.get("make-and-mend").api.passDays(1);
    }, count);
  await passDays(12);
  await player.messages.nth(11).locator(".mm-card").waitFor();
  await player.chat.evaluate((log) => log.scrollTo({ top: 0 }));
  await passDays(1);
  await player.messages.nth(12).locator(".mm-card").waitFor();
  expect(await player.chat.evaluate((log) => log.scrollTop)).toBe(0);
});

it("offers nothing, and does not throw, in an item menu of another package's sheet", async () => {
  const { seat } = await tableFor();
  const offered = await (
    await seat("gm")
  ).page.evaluate(() => {
    const entries = [];
    Hooks.callAll("getItemContextOptions", {}, entries);
    return entries.map((entry) => (entry.visible ?? entry.condition)(document.createElement("li")));
  });
  expect(offered.length).toBeGreaterThan(0);
  expect(offered).not.toContain(true);
});
