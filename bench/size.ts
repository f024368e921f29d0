import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "../scripts/build";
import { openTable } from "../test/browser/harness";
import { withinBudget, type Row } from "./row";

const SCRIPTS = join(DIST, "scripts");

const gzipped = (names: string[]): number =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SCRIPTS, name))).length, 0);

/** The scripts that a browser had asked for by the time that `ready` was called. */
async function loadedBeforeReady(): Promise<string[]> {
  const table = await openTable();
  try {
    const { page } = await table.seat("gm");
    await page.addInitScript(`
      const timer = setInterval(() => {
        if (!globalThis.Hooks) return;
        clearInterval(timer);
        Hooks.once("ready", () => (globalThis.readyAt = performance.now()));
      });`);
    await page.reload();
    await page.waitForFunction("globalThis.readyAt");
    const urls = await page.evaluate<string[]>(
      `performance.getEntriesByType("resource").filter((entry) => entry.startTime < readyAt).map((entry) => entry.name)`,
    );
    return urls.flatMap((url) => /make-and-mend\/scripts\/(.*\.js)$/.exec(url)?.[1] ?? []);
  } finally {
    await table.close();
  }
}

export async function sizeRows(): Promise<Row[]> {
  const early = await loadedBeforeReady();
  if (!early.includes("main.js")) throw new Error("The browser did not load the module.");
  return [withinBudget("JavaScript loaded before ready (bytes, gzipped)", gzipped(early), 47_000)];
}

/** Without the early copy, which repeats a part of the rest and is rarely fetched. */
export function totalSize(): number {
  return gzipped(readdirSync(SCRIPTS).filter((name) => name.endsWith(".js") && name !== "early.js"));
}
