import { WREN, type Player } from "../rig";
import { cookbook, entry, formula, hand } from "../rig/recipes";
import { itemsNamed, nextAsk } from "../rig/steps";
import type { SCENARIOS, Seats } from "./scenarios";

async function stocked({ rig, gm }: Seats, things: Record<string, number>, more = ""): Promise<Player> {
  await cookbook(rig, gm, more);
  await hand(gm, things);
  return gm;
}

const SLOW_NAIL = "Nail,,1,,,1 x Ore,,,60,\nCrate,,1,,,1 x Nail,,,,\n";

export const RECIPE_SCENARIOS: typeof SCENARIOS = {
  "start, a recipe that is done at once": async (seats) => {
    const gm = await stocked(seats, { Ore: 3, Coal: 1 });
    return ["player1", "start", WREN, { item: entry(gm, "Iron Bar") }];
  },
  queueChain: async (seats) => {
    const gm = await stocked(seats, { Ore: 2, Coal: 3 });
    return ["player1", "queueChain", WREN, { item: entry(gm, "Steel Bar") }];
  },
  "work, which starts the next step of a chain": async (seats) => {
    const gm = await stocked(seats, { Ore: 1 }, SLOW_NAIL);
    await seats.player1.do("queueChain", WREN, { item: entry(gm, "Crate") });
    return ["player1", "work", WREN, nextAsk(gm, WREN, gm.api.projects(WREN)[0].id)];
  },
  "salvage, into what the blueprint lists": async (seats) => {
    const gm = await stocked(seats, { "Steel Helm": 1 });
    return ["player1", "salvage", WREN, { item: itemsNamed(gm, WREN, "Steel Helm")[0].id, count: 1 }];
  },
  makeFormula: async (seats) => {
    const gm = await stocked(seats, {});
    return ["gm", "makeFormula", null, { keys: [entry(gm, "Tea"), entry(gm, "Elixir")], name: "Herbal", hide: true }];
  },
  learn: async (seats) => {
    const { id } = await formula(await stocked(seats, {}), ["Tea", "Elixir"]);
    return ["player1", "learn", WREN, { item: id }];
  },
};
