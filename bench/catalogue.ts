import { openTable, type Tab } from "../test/browser/harness";
import { demoWorld, idFor, type World } from "../test/host";
import { cpuClockOf, type CpuClock } from "./cpu";
import { atMost, median, type Row } from "./row";

const BLUEPRINTS = 2_000;
const ROUNDS = 5;
const CHANGES = 10;
/** Longer than the module lets changes gather, so that each is paid for by itself. */
const PAUSE_MS = 80;

/** The demo world, with a blueprint for each of many more swords. */
function largeWorld(): World {
  const world = demoWorld("dnd5e");
  const sword = world.items.find(({ name }) => name === "Ferry Sword");
  const swords = Array.from({ length: BLUEPRINTS }, (_, number) => ({
    ...sword,
    _id: `blade${String(number).padStart(11, "0")}`,
    name: `Blade ${number}`,
  }));
  const ingredients = [{ count: 1, any: [{ uuid: `Item.${idFor("Copper Ingot")}`, name: "Copper Ingot" }] }];
  const blueprints = Object.fromEntries(swords.map(({ _id, name }) => [`Item.${_id}`, { name, ingredients }]));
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
