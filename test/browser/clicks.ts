import type { Locator } from "playwright-core";
import { idFor, type Server } from "../host";
import type { Tab } from "./harness";

// The module's own windows, reached the way a user reaches them.

export const button = (within: Locator, name: string | RegExp): Locator =>
  within.getByRole("button", {
    name: typeof name === "string" ? new RegExp(`^${name.replace(/[()]/g, "\\$&")}(:|$)`) : name,
  });

export const labelled = (within: Locator, name: string): Locator =>
  within.getByLabel(new RegExp(`^${name}( \\(.*\\))?$`));

/** Opens one of our windows from a sheet's header, and closes the sheet. */
async function fromSheet(tab: Tab, sheet: Locator, control: string | RegExp, title: string | RegExp): Promise<Locator> {
  await tab.clickHeader(sheet, control);
  const window = tab.window(title);
  await window.waitFor();
  await tab.closeWindow(sheet);
  return window;
}

export async function craftDialog(tab: Tab, item: string, from?: { compendium?: boolean }): Promise<Locator> {
  return fromSheet(tab, await tab.openItem(item, from), "Craft", `Craft: ${item}`);
}

export async function blueprintOf(tab: Tab, item: string): Promise<Locator> {
  return fromSheet(tab, await tab.openItem(item), "Blueprint", `Blueprint: ${item}`);
}

export async function conditionOf(tab: Tab, actor: string, item: string): Promise<Locator> {
  const actorSheet = await tab.openActor(actor);
  // The title follows the item, whose name shows its condition.
  const title = new RegExp(`^Condition: ${item.replace(/ \(.*/, "").replace(/\W/g, "\\$&")}`);
  const window = await fromSheet(tab, await tab.openItem(item, { actor }), "Condition", title);
  await tab.closeWindow(actorSheet);
  return window;
}

export async function workshopOf(tab: Tab, actor: string, page?: string): Promise<Locator> {
  const window = await fromSheet(tab, await tab.openActor(actor), /^Workshop/, `Workshop: ${actor}`);
  if (page) await button(window, page).first().click();
  return window;
}

export async function menu(tab: Tab, title: string, page?: string): Promise<Locator> {
  await tab.openSettingsMenu(title);
  const window = tab.window(title);
  await window.waitFor();
  if (page) await button(window, page).click();
  return window;
}

/** Presses a button that may be under ⋯. */
export async function choose(within: Locator, name: string | RegExp): Promise<void> {
  const shown = button(within, name);
  const more = within.locator(".mm-more").last();
  await shown.or(more).first().waitFor();
  if (!(await shown.count())) await more.click();
  await shown.click();
}

/** Starts the Craft dialog's job without working on it, and waits for the dialog to close. */
export async function begin(dialog: Locator): Promise<void> {
  await dialog.locator(".mm-primary:enabled").waitFor();
  await choose(dialog, /^(Start$|Pay .* and start|Ask the GM|Invite )/);
  await dialog.waitFor({ state: "detached" });
}

/** Picks one of the Craft dialog's option tiles. */
export function pick(dialog: Locator, group: string, option: string): Promise<void> {
  const radios = dialog.getByRole("group", { name: group, exact: true });
  return radios.getByRole("radio", { name: new RegExp(`^${option}`) }).check();
}

/** One of the Craft dialog's three figures, by how it begins: "Time 2 days". */
export const figure = (dialog: Locator, words: string): Locator => dialog.locator("summary", { hasText: words });

export const moreOptions = (dialog: Locator): Promise<void> => dialog.getByText("More options").click();

/** Presses a button in chat, and waits for the card that answers it. */
export async function press(tab: Tab, name: string | RegExp): Promise<Locator> {
  const target = button(tab.chat, name).last();
  await target.waitFor();
  const next = tab.messages.nth(await tab.messages.count());
  await target.click();
  await next.locator(".mm-card").waitFor();
  return next;
}

export async function setQuality(gm: Tab, actor: string, item: string, values: Record<string, string>): Promise<void> {
  const window = await conditionOf(gm, actor, item);
  await window.getByText("Edit", { exact: true }).click();
  for (const [label, value] of Object.entries(values)) await labelled(window, label).selectOption(value);
  await button(window, "Save").click();
  await window.getByText("Edited by the GM").first().waitFor();
  await gm.closeWindow(window);
}

export interface Stored {
  name: string;
  system: Record<string, unknown> & { quantity: number };
}

export function actorIn(server: Server, name: string): Stored & { items: Stored[] } {
  return server.dump().actors.find(({ _id }) => _id === idFor(name)) as never;
}

export const carried = (server: Server, actor: string, prefix: string): [string, number][] =>
  actorIn(server, actor)
    .items.filter(({ name }) => name.startsWith(prefix))
    .map(({ name, system }) => [name, system.quantity]);
