import { expect, it } from "vitest";
import { tableFor } from "./table";
import { editTemplates, failures, reportOf } from "./world-check";

it("names the window, the tab and the card whose template throws", async () => {
  const { seat } = await tableFor();
  const gm = await seat("gm");
  const broken: Record<string, (source: string) => string> = {
    "condition/window.hbs": (source) => source.replace("{{this.heading}}", "{{editor}}"),
    "workshop/history.hbs": (source) => `${source}{{editor}}`,
    "cards/card.hbs": (source) => `${source}{{#if this.struckOut}}{{editor}}{{/if}}`,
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
