import { openTable, type Tab } from "../test/browser/harness";
import { demoWorld, idFor, type World } from "../test/host";
import { cpuClockOf, type CpuClock } from "./cpu";
import { atMost, median, type Row } from "./row";

const BLUEPRINTS = 2_000;
const ROUNDS = 5;
const CHANGES = 10;
/** Longer than the module lets changes gather, so that each is paid for by itself. */
const PAUSE_MS = 80;

/** The demo world, with many more swords, of which the first 2,000 have a blueprint. */
function largeWorld(count = BLUEPRINTS): World {
  const world = demoWorld("dnd5e");
  const sword = world.items.find(({ name }) => name === "Ferry Sword");
  const swords = Array.from({ length: count }, (_, number) => ({
    ...sword,
    _id: `blade${String(number).padStart(11, "0")}`,
    name: `Blade ${number}`,
  }));
  const ingredients = [{ count: 1, any: [{ uuid: `Item.${idFor("Copper Ingot")}`, name: "Copper Ingot" }] }];
  const blueprints = Object.fromEntries(
    swords.slice(0, BLUEPRINTS).map(({ _id, name }) => [`Item.${_id}`, { name, ingredients }]),
  );
  return {
    ...world,
    items: [...world.items, ...swords],
    settings: { ...world.settings, "make-and-mend.blueprints": JSON.stringify({ ...blueprints, v: 1 }) },
  };
}

/** The CPU time of the player's page, in milliseconds, for each change that the GM makes to another's hit points. */
async function cpuPerChange(gm: Tab, { page }: Tab, used: CpuClock): Promise<number> {
  const before = await used();
  for (let change = 1; change <= CHANGES; change++) {
    await gm.page.evaluate(`game.actors.getName("Odo Flint").update({ "system.attributes.hp.value": ${change} })`);
    await page.waitForTimeout(PAUSE_MS);
  }
  const after = await used();

  return (after - before) / CHANGES;
}

export async function catalogueRows(): Promise<Row[]> {
  const table = await openTable({ world: largeWorld() });
  try {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    const workshop = player.window("Workshop: Wren Tallow");
    const used = await cpuClockOf(player.page);
    const times = { closed: [] as number[], open: [] as number[] };
    for (let round = 0; round < ROUNDS; round++) {
      times.closed.push(await cpuPerChange(gm, player, used));
      await player.page
        .getByRole("group", { name: "Token Controls" })
        .getByRole("button", { name: "Workshop" })
        .click();
      await workshop.getByText(/^Showing 40 of 2,0\d\d$/).waitFor();
      times.open.push(await cpuPerChange(gm, player, used));
      await player.closeWindow(workshop);
      await workshop.waitFor({ state: "detached" });
    }
    const measure = "CPU for a hit-point change with the catalogue open on 2,000 blueprints (ms), against nothing open";
    return [atMost(measure, median(times.open), median(times.closed), 2)];
  } finally {
    await table.close();
  }
}

/** From the click on Workshop until the list has rows, in a tab that has not opened it before. */
async function firstPage(count: number): Promise<number> {
  const table = await openTable({ world: largeWorld(count) });
  try {
    const times: number[] = [];
    while (times.length < 3) {
      const { page } = await table.seat("player1");
      const button = page.getByRole("group", { name: "Token Controls" }).getByRole("button", { name: "Workshop" });
      await button.waitFor();
      times.push(await button.evaluate(timeToFirstRow));
      await page.close();
    }
    return median(times);
  } finally {
    await table.close();
  }
}

/** Runs in the page. */
function timeToFirstRow(button: HTMLElement): Promise<number> {
  const began = performance.now();
  button.click();
  return new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelector(".mm-catalogue-list [data-action=choose]")) resolve(performance.now() - began);
    }).observe(document.body, { childList: true, subtree: true });
  });
}

export async function firstPageRows(): Promise<Row[]> {
  const measure = "The Workshop's first page among 20,000 items (ms), against 2,000";
  return [atMost(measure, await firstPage(20_000), await firstPage(2_000), 2)];
}
