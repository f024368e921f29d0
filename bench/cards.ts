import type { Page } from "playwright-core";
import { openTable } from "../test/browser/harness";
import { itemUuid, WREN } from "../test/rig";
import { cpuClockOf, type CpuClock } from "./cpu";
import { atMost, median, type Row } from "./row";

const CHANGES = 25;
/** Longer than the module waits before it looks at what has changed. */
const SETTLE_MS = 70;
const API = `game.modules.get("make-and-mend").api`;

/** A sword that was made, a pistol under way and a check that failed or passed: some cards finished, and some open. */
const PLAY = `(async () => {
  const sword = await ${API}.craft("${WREN}", "${itemUuid("Ferry Sword")}", { buyMissing: true });
  await ${API}.answer("${WREN}", sword.id, sword.asks[0].id, "success");
  await ${API}.checkReliability("${itemUuid("Clockwork Pistol", WREN)}");
  await ${API}.craft("${WREN}", "${itemUuid("Clockwork Pistol")}", { buyMissing: true });
})()`;

/** Fills the log with copies of the cards that are in it. */
async function fillLog(page: Page, count: number): Promise<void> {
  await page.evaluate(`(async () => {
    const cards = game.messages.contents.map((message) => message.toObject());
    const missing = ${count} - cards.length;
    await ChatMessage.createDocuments(Array.from({ length: missing }, (_, place) => cards[place % cards.length]));
  })()`);
  await page.waitForFunction(`document.querySelectorAll(".mm-card").length === ${count}`, null, { timeout: 120_000 });
}

/** The page's CPU time for a change to the hit points of the very character whose cards they are. */
async function costOfChange(page: Page, used: CpuClock): Promise<number> {
  const costs: number[] = [];
  for (let change = 0; change < CHANGES; change++) {
    const before = await used();
    await page.evaluate(`void fromUuidSync("${WREN}").update({ "system.attributes.hp.value": ${1 + (change % 3)} })`);
    await page.waitForTimeout(SETTLE_MS);
    costs.push((await used()) - before);
  }
  return median(costs);
}

export async function cardRows(): Promise<Row[]> {
  const table = await openTable();
  try {
    const { page } = await table.seat("gm");
    // The sandbox rebuilds its own panels at each change, which has Chromium look through the whole page for forms.
    await page
      .getByRole("tabpanel", { includeHidden: true })
      .evaluateAll((panels) => panels.forEach((panel) => panel.remove()));
    const used = await cpuClockOf(page);
    // The first round only warms the code up.
    await costOfChange(page, used);
    const none = await costOfChange(page, used);
    await page.evaluate(PLAY);
    const rows: Row[] = [];
    for (const count of [100, 1000]) {
      await fillLog(page, count);
      const measure = `CPU for a hit-point change with ${count.toLocaleString("en")} cards in the log (ms), against none`;
      rows.push(atMost(measure, await costOfChange(page, used), none, 1.5));
    }
    return rows;
  } finally {
    await table.close();
  }
}
