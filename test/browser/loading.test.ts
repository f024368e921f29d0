import { expect, it } from "vitest";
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

it("fetches no early copy of the rules unless someone asks early", async () => {
  const { page } = await (await tableFor()).seat("gm");
  await page.waitForFunction(`game.settings.settings.has("${ID}.ruleset")`);
  const fetched = await page.evaluate<string[]>(`performance.getEntriesByType("resource").map(({ name }) => name)`);
  expect([/main\.js/, /early\.js/].map((script) => fetched.some((url) => script.test(url)))).toEqual([true, false]);
});
