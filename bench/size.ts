import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "../scripts/build";
import { openTable } from "../test/browser/harness";
import { withinBudget, type Row } from "./row";

const SCRIPTS = join(DIST, "scripts");
const BUDGET = 250_000;

const gzipped = (names: string[]): number =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SCRIPTS, name))).length, 0);

/** The scripts that a player's browser fetches, once it has stopped asking, in a world with one of our cards in chat. */
async function loadedWhenIdle(): Promise<string[]> {
  const table = await openTable();
  try {
    const { page, chat } = await table.seat("player1");
    await page.evaluate(
      `game.modules.get("make-and-mend").api.craft(game.user.character, game.items.getName("Ferry Sword"), { buyMissing: true })`,
    );
    await page.reload({ waitUntil: "networkidle" });
    await chat.locator(".mm-card").first().waitFor();
    const urls = await page.evaluate<string[]>(`performance.getEntriesByType("resource").map((entry) => entry.name)`);
    return urls.flatMap((url) => /make-and-mend\/scripts\/(.*\.js)$/.exec(url)?.[1] ?? []);
  } finally {
    await table.close();
  }
}

export async function sizeRows(): Promise<Row[]> {
  const scripts = await loadedWhenIdle();
  return [withinBudget("JavaScript on a player's idle client (bytes, gzipped)", gzipped(scripts), BUDGET)];
}

export function totalSize(): number {
  return gzipped(readdirSync(SCRIPTS).filter((name) => name.endsWith(".js")));
}
