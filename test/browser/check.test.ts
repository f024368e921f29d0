import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { everythingIn } from "../rig/everything";
import { GENERATION, tableFor } from "./table";
import { editTemplates, failures, reportOf } from "./world-check";

const TEMPLATES = (readdirSync(new URL("../../templates", import.meta.url), { recursive: true }) as string[]).filter(
  (name) => name.endsWith(".hbs"),
);

it("draws every template, so a new window must be added to the check", async () => {
  const { seat, server } = await tableFor();
  // With a player online, no check is left out.
  const [gm] = [await seat("gm"), await seat("player1")];
  const drawn = new Set<string>();
  await gm.page.exposeFunction("drawn", (name: string) => drawn.add(name));
  await gm.page.evaluate(`{
    const localize = game.i18n.localize.bind(game.i18n);
    game.i18n.localize = (key) => (key.endsWith(".hbs") ? (drawn(key), "") : localize(key));
  }`);
  await editTemplates(gm, (name, source) => `{{localize "${name}"}}${source}`);
  const before = everythingIn(server);

  const report = await reportOf(gm);
  expect(failures(report)).toEqual([]);
  expect(report.join("\n")).toMatch(new RegExp(`^Foundry ${GENERATION}.*dnd5e.* 0 failed, 0 not run`, "s"));
  expect(TEMPLATES.filter((name) => !drawn.has(name))).toEqual(["refused.hbs"]);
  expect(everythingIn(server)).toEqual(before);
  expect(await gm.page.locator(".application.make-and-mend").count()).toBe(1);
});
