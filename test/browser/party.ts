import type { Locator } from "playwright-core";
import { idFor } from "../host";
import type { Tab } from "./harness";

// The party board, and projects to put on it.

export const BOARD = "The party’s work";

export async function openBoard(tab: Tab): Promise<Locator> {
  await tab.page.evaluate(`game.modules.get("make-and-mend").api.open("overview")`);
  await tab.window(BOARD).waitFor();
  return tab.window(BOARD);
}

/** Starts a project through the API. Actor and item go by their names in the demo world. */
export async function craft({ page }: Tab, actor: string, item: string, choices: object = {}): Promise<void> {
  const call = JSON.stringify([`Actor.${idFor(actor)}`, `Item.${idFor(item)}`, { buyMissing: true, ...choices }]);
  await page.evaluate(`game.modules.get("make-and-mend").api.craft(...${call}).then(() => 0)`);
}

/** Presses one of a project's rare actions. */
export async function fromMenu(within: Locator, project: string, label: string): Promise<void> {
  await within
    .getByRole("button", { name: `More: ${project}`, exact: true })
    .last()
    .click();
  await within.getByRole("button", { name: `${label}: ${project}`, exact: true }).click();
}

export function useRuleset(gm: Tab, ruleset: string): Promise<unknown> {
  return gm.page.evaluate(`{
    const options = JSON.parse(game.settings.get("make-and-mend", "options"));
    options.world = { ...options.world, ruleset: "${ruleset}" };
    game.settings.set("make-and-mend", "options", JSON.stringify(options));
  }`);
}
