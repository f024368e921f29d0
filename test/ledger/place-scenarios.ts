import { idFor } from "../host";
import { BRAM, itemUuid, ODO, RAIDER, WREN, type Player } from "../rig";
import { drop, needOf } from "../rig/campaign";
import { INGOT, PARTY, ROPE } from "../rig/places";
import { asSeen, configure, nextAsk, work } from "../rig/steps";
import type { SCENARIOS, Seats } from "./scenarios";

const item = (uuid: string, name: string, count: string) => ({ kind: "item", uuid, name, count });
const MINE = {
  id: "mine",
  name: "Old Mine",
  dc: 2,
  uses: 20,
  renewDays: 2,
  secret: true,
  finds: [
    item(INGOT, "Copper Ingot", "1d2"),
    item(itemUuid("Delver's Pack"), "Delver's Pack", "1"),
    { kind: "materials", count: "1d4" },
    { kind: "hazard", text: "Gas" },
  ],
};
const SIX = { source: "mine", until: { kind: "attempts" as const, count: 6 } };

function town(gm: Player): Promise<unknown> {
  return gm.do("savePlace", null, {
    name: "Town",
    sources: [MINE],
    merchants: [{ actor: ODO, name: "Odo", markup: 10 }],
    artisans: [{ id: "smith", name: "Smith" }],
  });
}

async function stocked({ gm }: Seats): Promise<string> {
  await town(gm);
  return (await drop(gm, "Tarred Rope", ODO)).uuid;
}

const hills = async ({ gm }: Seats) => String(await gm.do("savePlace", null, { name: "Hills" }));

/** Too far for the days to pass unasked. */
async function clockAhead({ gm }: Seats, days: number): Promise<void> {
  await configure(gm, "world", { followClock: true });
  await gm.globals.game.time.advance(days * 86_400);
}

export const PLACE_SCENARIOS: typeof SCENARIOS = {
  "gather six times in one click": async ({ gm }) => (
    await town(gm),
    ["player1", "gather", WREN, { ...SIX, now: true, crew: [{ uuid: BRAM }] }]
  ),
  async "roll an attempt that waits for the GM"({ gm }) {
    await town(gm);
    const id = String(await gm.do("gather", WREN, SIX));
    await configure(gm, "rules:gathering", { approval: "every" });
    return ["player1", "work", WREN, nextAsk(gm, WREN, id)];
  },
  async "void an attempt"({ gm, player1 }) {
    await town(gm);
    const id = String(await gm.do("gather", WREN, SIX));
    await configure(gm, "rules:gathering", { approval: "every" });
    await work(player1, WREN, id);
    return ["gm", "reject", WREN, asSeen(gm, WREN, id)];
  },
  async harvest({ gm }) {
    await gm.do("setHarvest", RAIDER, {
      marked: true,
      source: { name: "Raider", finds: [item(ROPE, "Tarred Rope", "2")] },
    });
    return ["player1", "gather", WREN, { source: RAIDER, now: true }];
  },
  "buy a merchant's last one": async (seats) => [
    "player1",
    "buyFromMerchant",
    WREN,
    { ware: await stocked(seats), count: 1 },
  ],
  async "start, buying an ingredient from a merchant"(seats) {
    await stocked(seats);
    await seats.gm.do("saveBlueprint", null, {
      key: itemUuid("Marsh Bow"),
      blueprint: { name: "Marsh Bow", ingredients: [needOf("Tarred Rope")] },
    });
    return ["player1", "start", WREN, { item: itemUuid("Marsh Bow"), buyMissing: true }];
  },
  unequipAll: () => ["gm", "unequipAll", RAIDER, {}],
  commission: async ({ gm }) => (
    await town(gm),
    ["player1", "commission", WREN, { item: itemUuid("Ferry Sword"), artisan: "smith" }]
  ),
  async "pass days that deliver commissions and gather"({ gm }) {
    await town(gm);
    await gm.do("editCondition", BRAM, { item: idFor("Ferry Sword"), values: { current: "poor" } });
    await gm.do("commission", BRAM, { item: itemUuid("Ferry Sword", BRAM), task: "repair", artisan: "smith" });
    await gm.do("commission", WREN, { item: itemUuid("Ferry Sword"), artisan: "smith" });
    await gm.do("gather", WREN, SIX);
    return ["gm", "passDays", null, { days: 7, actors: PARTY }];
  },
  savePlace: () => ["gm", "savePlace", null, { name: "Hills", sources: [MINE] }],
  deletePlace: async (seats) => ["gm", "deletePlace", null, { place: await hills(seats) }],
  goTo: async (seats) => ["gm", "goTo", null, { place: await hills(seats) }],
  saveSource: () => ["gm", "saveSource", null, { place: "first", source: MINE, before: null }],
  saveHarvest: () => ["gm", "saveHarvest", null, { source: MINE, before: null }],
  setHarvest: () => ["gm", "setHarvest", RAIDER, { marked: true }],
  async refillSource({ gm }) {
    await town(gm);
    await gm.do("gather", WREN, { source: "mine", now: true });
    return ["gm", "refillSource", null, { source: "mine" }];
  },
  addPlaces: () => ["gm", "addPlaces", null, {}],
  followClock: async (seats) => (await clockAhead(seats, 40), ["gm", "followClock", null, { actors: PARTY, days: 40 }]),
  resetClockMark: async (seats) => (await clockAhead(seats, 40), ["gm", "resetClockMark", null, {}]),
};
