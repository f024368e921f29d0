import { fileURLToPath } from "node:url";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { findBrowser } from "../../scripts/browser";
import type { Notice, Server } from "../host";
import type { TestHandles } from "../host/browser/tab";
import { startSandbox, type SandboxOptions } from "../host/sandbox";

declare const standIn: TestHandles;

const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const ACTION_MILLISECONDS = 15_000;
const LOAD_MILLISECONDS = 60_000;

export interface SeatOptions {
  theme?: "dark" | "light";
  lang?: string;
  viewport?: { width: number; height: number };
}

export interface CombatChoices {
  attacker?: string;
  item?: string;
  thrown?: boolean;
  targets?: string[];
  amount?: number;
  type?: string;
}

/** One seat's page, with the clicks that reach the module through the host's interface. */
export class Tab {
  readonly chat: Locator;
  readonly messages: Locator;

  constructor(readonly page: Page) {
    this.chat = page.getByRole("log", { name: "Chat log" });
    this.messages = this.chat.locator(".chat-message");
  }

  /** A window, by its title. */
  window(title: string | RegExp): Locator {
    return this.page.getByRole("dialog", { name: title, exact: true });
  }

  async sidebar(
    name: "Actors" | "Items" | "Tables" | "Compendiums" | "Combat" | "Macros" | "Settings",
  ): Promise<Locator> {
    await this.page.getByRole("tab", { name }).press("Enter");
    return this.page.getByRole("tabpanel", { name });
  }

  async openActor(name: string): Promise<Locator> {
    return this.#openSheet(await this.sidebar("Actors"), name);
  }

  /** A world item, one that an actor carries, or one in a compendium. */
  async openItem(name: string, from: { actor?: string; compendium?: boolean } = {}): Promise<Locator> {
    const list = from.actor ? this.openActor(from.actor) : this.sidebar(from.compendium ? "Compendiums" : "Items");
    return this.#openSheet(await list, name);
  }

  /** Works on both kinds of sheet: a new one keeps its controls in a menu. */
  async clickHeader(sheet: Locator, label: string | RegExp): Promise<void> {
    const header = sheet.locator(".window-header");
    const toggle = header.getByRole("button", { name: "Toggle Controls" });
    if (await toggle.count()) await toggle.press("Enter");
    await header.getByRole("button", { name: label, exact: true }).press("Enter");
  }

  async closeWindow(window: Locator): Promise<void> {
    await window
      .locator(".window-header")
      .getByRole("button", { name: /^Close/ })
      .press("Enter");
  }

  /** Clicks a menu's button in Game Settings, and closes Game Settings. */
  async openSettingsMenu(label: string | RegExp): Promise<void> {
    await (await this.sidebar("Settings")).getByRole("button", { name: "Configure Settings" }).press("Enter");
    const settings = this.window("Game Settings");
    await settings.getByRole("button", { name: label }).click();
    await settings.getByRole("button", { name: "Close Window" }).dispatchEvent("click");
  }

  /** Fills in the Combat tab, where earlier choices stay, and presses one of its buttons. */
  async combat(press: string, { attacker, item, thrown, targets, amount, type }: CombatChoices = {}): Promise<void> {
    const panel = await this.sidebar("Combat");
    const list = (name: string) => panel.getByRole("combobox", { name });
    if (attacker) await list("Attacker").selectOption({ label: attacker });
    if (item) await list("Item").selectOption({ label: item });
    if (type) await list("Type").selectOption(type);
    if (amount !== undefined) await panel.getByRole("spinbutton", { name: "Amount" }).fill(String(amount));
    if (thrown !== undefined) await panel.getByRole("checkbox", { name: "Thrown" }).setChecked(thrown);
    if (targets) {
      const group = panel.getByRole("group", { name: "Targets" });
      for (const box of await group.getByRole("checkbox").all()) await box.uncheck();
      for (const name of targets) await group.getByRole("checkbox", { name, exact: true }).check();
    }
    await panel.getByRole("button", { name: press, exact: true }).press("Enter");
  }

  /** Makes the next dice rolled on this page show these faces, each given as `[face, sides]`. */
  scriptDice(...faces: [face: number, sides: number][]): Promise<void> {
    return this.page.evaluate((queue) => standIn.scriptDice(queue), faces);
  }

  /** Every notification since the page loaded. */
  notifications(): Promise<Notice[]> {
    return this.page.evaluate(() => standIn.notifications);
  }

  /** Drops the connection and leaves the page running. */
  disconnect(): Promise<void> {
    return this.page.evaluate(() => standIn.disconnect());
  }

  // Keys reach a control that another window covers; the mouse would not.
  async #openSheet(list: Locator, name: string): Promise<Locator> {
    const entry = list.getByRole("button", { name, exact: true }).first();
    const uuid = (await entry.locator("xpath=ancestor::*[@data-uuid][1]").getAttribute("data-uuid")) ?? "";
    await entry.press("Enter");
    const sheet = this.page.locator(`[id="sheet-${uuid.replaceAll(".", "-")}"]`);
    await sheet.waitFor();
    return sheet;
  }
}

export interface Table {
  url: string;
  server: Server;
  /** Uncaught errors and console errors of every page. A test should end with none. */
  errors: string[];
  /** Opens a page and waits for `game.ready`. The same seat may be opened twice. */
  seat(name: string, options?: SeatOptions): Promise<Tab>;
  close(): Promise<void>;
}

/** What a table's seats share. */
interface Room {
  browser: Browser;
  url: string;
  pages: Page[];
  errors: string[];
}

async function openSeat({ browser, url, pages, errors }: Room, name: string, options: SeatOptions = {}) {
  const { theme = "dark", lang = "en", viewport = { width: 1366, height: 768 } } = options;
  const page = await browser.newPage({ viewport });
  pages.push(page);
  page.setDefaultTimeout(ACTION_MILLISECONDS);
  page.on("pageerror", (error) => errors.push(`${name}: ${error.stack ?? error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${name}: ${message.text()} (${message.location().url})`);
  });
  await page.goto(`${url}?user=${name}&theme=${theme}&lang=${lang}`, { timeout: LOAD_MILLISECONDS });
  await page.locator("#interface, #notifications .error").first().waitFor({ timeout: LOAD_MILLISECONDS });
  if (!(await page.evaluate("globalThis.game?.ready")))
    throw new Error(`${name} could not join.\n${errors.join("\n")}`);
  return new Tab(page);
}

export const launchBrowser = (): Promise<Browser> => chromium.launch({ executablePath: findBrowser(), args: QUIET });

/**
 * Starts a sandbox on a free port. It serves `dist/` as it is, unless given another module. Without a `shared` browser,
 * it launches one and closes it with the table.
 */
export async function openTable(options: Partial<SandboxOptions> = {}, shared?: Browser): Promise<Table> {
  const sandbox = await startSandbox({ moduleDir: DIST, ...options });
  try {
    const room: Room = { browser: shared ?? (await launchBrowser()), url: sandbox.url, pages: [], errors: [] };
    const opened = shared ? room.pages : [room.browser];
    return {
      url: sandbox.url,
      server: sandbox.server,
      errors: room.errors,
      seat: (name, seatOptions) => openSeat(room, name, seatOptions),
      close: () => Promise.all(opened.map((one) => one.close())).then(sandbox.close, sandbox.close),
    };
  } catch (error) {
    await sandbox.close();
    throw error;
  }
}
