import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { everythingIn } from "../rig/everything";
import { button, menu } from "./clicks";
import type { Tab } from "./harness";
import { tableFor } from "./table";

const TEMPLATES = (readdirSync(new URL("../../templates", import.meta.url), { recursive: true }) as string[]).filter(
  (name) => name.endsWith(".hbs"),
);

/** Serves each template as `edit` gives it. Templates are fetched when the first window opens. */
async function editTemplates(tab: Tab, edit: (name: string, source: string) => string): Promise<void> {
  await tab.page.route("**/modules/make-and-mend/templates/**", async (route) => {
    const response = await route.fetch();
    const name = route.request().url().split("/templates/")[1] ?? "";
    await route.fulfill({ response, body: edit(name, await response.text()) });
  });
}

async function reportOf(gm: Tab): Promise<string[]> {
  const check = await menu(gm, "Check this world");
  await button(check, "Run the checks").click();
  return (await check.getByRole("textbox").inputValue({ timeout: 120_000 })).split("\n");
}

const failures = (report: string[]): string[] => report.filter((line) => line.startsWith("FAILED"));

it("draws every template, so a new window must be added to the check", async () => {
  const { seat, server } = await tableFor();
  const gm = await seat("gm");
  const drawn = new Set<string>();
  await gm.page.exposeFunction("drawn", (name: string) => drawn.add(name));
  await gm.page.evaluate(`{
    const localize = game.i18n.localize.bind(game.i18n);
    game.i18n.localize = (key) => (key.endsWith(".hbs") ? (drawn(key), "") : localize(key));
  }`);
  await editTemplates(gm, (name, source) => `{{localize "${name}"}}${source}`);
  const before = everythingIn(server);

  expect(failures(await reportOf(gm))).toEqual([]);
  expect(TEMPLATES.filter((name) => !drawn.has(name))).toEqual(["refused.hbs"]);
  expect(everythingIn(server)).toEqual(before);
  expect(await gm.page.locator(".application.make-and-mend").count()).toBe(1);
});

it("names the window, the tab and the card whose template throws", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  const broken: Record<string, (source: string) => string> = {
    "condition/window.hbs": (source) => source.replace("{{this.heading}}", "{{editor}}"),
    "workshop/history.hbs": (source) => `${source}{{editor}}`,
    "cards/card.hbs": (source) => `${source}{{#if this.undone}}{{editor}}{{/if}}`,
  };
  await editTemplates(gm, (name, source) => broken[name]?.(source) ?? source);
  expect(failures(await reportOf(gm))).toEqual([
    expect.stringMatching(/^FAILED: The window opens: Workshop .*History: TypeError/),
    expect.stringMatching(/^FAILED: The window opens: Condition .*TypeError/),
    expect.stringMatching(/^FAILED: The card is drawn: A step that was undone .*TypeError/),
  ]);
});

it("fails a window that shows a refusal in place of its content", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  // The item is lost to this tab just before its Condition window opens.
  await gm.page.evaluate(`Hooks.on("closeApplicationV2", ({ title }) => {
    const { items } = game.actors.contents.at(-1);
    if (title.startsWith("Repair")) items.delete(items.find(({ type }) => type === "weapon").id);
  })`);
  expect(failures(await reportOf(gm))).toEqual([expect.stringMatching(/^FAILED: The window opens: Condition .*item/)]);
});

it.each([
  ["pf2e", 14],
  ["worldbuilding", 13],
] as const)("passes in %s on v%i, in a world with strict settings", async (system, generation) => {
  const { seat } = await tableFor({ system, generation });
  const gm = await seat("gm");
  await gm.page.evaluate(() => {
    const { settings } = (globalThis as any).game;
    const options = JSON.parse(settings.get("make-and-mend", "options"));
    const world = { welcomed: true, ruleset: "futurepath", otherRulesets: "no", policy: "learned", timeOnly: true };
    return settings.set("make-and-mend", "options", JSON.stringify({ ...options, world }));
  });
  expect(failures(await reportOf(gm))).toEqual([]);
});
