import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DIST } from "../../scripts/build";
import { ID } from "../rig";
import { tableFor } from "./table";

/** Runs in the page before any module, and asks from Foundry's `ready` hook as another module would. */
const ASK_AT_READY = `
  Object.defineProperty(globalThis, "Hooks", {
    configurable: true,
    set(value) {
      Object.defineProperty(globalThis, "Hooks", { value });
      value.once("ready", () => {
        const { api } = game.modules.get("${ID}");
        const actor = game.actors.getName("Bram Ironwood");
        const job = api.jobFor(actor, game.items.getName("Ferry Sword"));
        globalThis.answers = {
          materials: api.quote(job).materials,
          forecast: api.forecast(job).ok,
          projects: api.projects(actor),
          stocks: api.materials(actor),
          condition: api.condition(actor.items.getName("Ferry Sword")).current,
        };
      });
    },
  });`;

it.each(["dnd5e", "pf2e", "worldbuilding"] as const)(
  "answers questions in Foundry's ready hook in %s",
  async (system) => {
    const { page } = await (await tableFor({ system })).seat("gm");
    await page.addInitScript(ASK_AT_READY);
    await page.reload();
    await page.waitForFunction("globalThis.game?.ready");
    expect(await page.evaluate("globalThis.answers")).toEqual({
      materials: 7.5,
      forecast: true,
      projects: [],
      stocks: [],
      condition: "normal",
    });
  },
);

it("names its entry by a hash, so that no cached script outlives an upgrade", () => {
  const [entry] = JSON.parse(readFileSync(join(DIST, "module.json"), "utf8")).esmodules;
  const scripts = readdirSync(join(DIST, "scripts")).filter((name) => name.endsWith(".js"));
  expect(scripts).toContain(entry.replace("scripts/", ""));
  expect(scripts.filter((name) => !/-[\w-]{8}\.js$/.test(name))).toEqual([]);
});

it("says once that the windows could not be loaded, and still carries out commands", async () => {
  const { seat, errors } = await tableFor();
  const tab = await seat("player1");
  await tab.page.route(/scripts\/applications-/, (route) => route.fulfill({ status: 404 }));
  // After a reload, no request can be from before the route was set.
  await tab.page.reload();
  await tab.page.waitForFunction("globalThis.game?.ready");
  await expect.poll(() => tab.page.keyboard.press("k").then(() => tab.page.getByRole("alert").count())).toBe(1);
  await tab.page.keyboard.press("k");
  const crafting = `game.modules.get("${ID}").api.craft(game.user.character, game.items.getName("Ferry Sword"), { buyMissing: true })`;
  expect(await tab.page.evaluate(crafting)).toMatchObject({ status: "active" });
  expect(await tab.notifications()).toMatchObject([
    { type: "error", message: expect.stringContaining("reload the page") },
  ]);
  expect(errors.splice(0).filter((error) => !error.includes("/applications-"))).toEqual([]);
});
