import fc from "fast-check";
import { expect, it } from "vitest";
import type { SystemId } from "../../host/common/protocol";
import { ID, RAIDER, WREN } from "../../rig";
import { campaign, drop, entry, saveBlueprint } from "../../rig/campaign";
import { pass, savePlace } from "../../rig/places";
import {
  actorAt,
  configure,
  countOf,
  finish,
  itemsNamed,
  parts,
  projectOf,
  start,
  stockOf,
  wealthOf,
} from "../../rig/steps";

// Whatever a GM writes on a blueprint, getting an item and salvaging it gives back at most half of what that cost.

const trips = fc.record({
  price: fc.constantFrom(0.1, 2, 15, 120),
  rarity: fc.constantFrom("", "uncommon", "rare"),
  consumable: fc.boolean(),
  yield: fc.constantFrom(1, 1, 4, 20),
  fixedMaterials: fc.constantFrom(undefined, undefined, 0.5, 1, 500),
  ores: fc.constantFrom(0, 0, 1, 3),
  byTag: fc.boolean(),
  replacesBill: fc.boolean(),
  quantity: fc.constantFrom(1, 1, 3),
  markup: fc.constantFrom(0, 20),
  way: fc.constantFrom("craft", "craft", "buy", "commission"),
  merged: fc.boolean(),
});

/** `made` is the blueprints' ruleset, and `world` the one whose materials salvage gives. */
const TABLES: [made: string, world: string, system: SystemId][] = [
  ["ashen-age", "ashen-age", "dnd5e"],
  ["futurepath", "futurepath", "dnd5e"],
  ["dnd-2024", "dnd-2024", "dnd5e"],
  ["pathfinder-2e", "pathfinder-2e", "pf2e"],
  ["recipe", "ashen-age", "dnd5e"],
  ["assembly", "ashen-age", "dnd5e"],
];

it.each(TABLES)("no way to get an item gains from its salvage, under %s", async (made, world, system) => {
  const { rig, gm, player1 } = await campaign({ system });
  await configure(gm, "world", { ruleset: world, askMagic: false });
  const isPathfinder = system === "pf2e";
  const priced = (gp: number) => ({ value: isPathfinder ? { cp: gp * 100 } : gp });
  const stock = async (item) => {
    const ware = await drop(gm, item, RAIDER);
    if (!isPathfinder && "equipped" in ware.system) await ware.update({ "system.equipped": false });
    return ware;
  };
  if (isPathfinder) await itemsNamed(gm, WREN, "Gold")[0].update({ "system.quantity": 1e6 });
  else await actorAt(gm, WREN).update({ "system.currency.gp": 1e6 });
  const ore = await entry(gm, { name: "Ore", type: isPathfinder ? "equipment" : "loot", system: { price: priced(1) } });
  await saveBlueprint(gm, ore, { tags: ["ore"] });
  await stock(ore);
  const worth = () => wealthOf(gm, WREN) / 100 + stockOf(gm, WREN);
  let salvaged = 0;

  for (const [number, trip] of fc.sample(trips, { seed: 7, numRuns: 24 }).entries()) {
    const name = `Thing ${number}.`;
    const rarity = isPathfinder
      ? { traits: { rarity: trip.rarity || "common" } }
      : { rarity: trip.rarity, properties: trip.rarity ? ["mgc"] : [] };
    const type = trip.consumable ? "consumable" : "equipment";
    const item = await entry(gm, { name, type, system: { price: priced(trip.price), ...rarity } });
    const option = trip.byTag ? { tag: "ore" } : { uuid: ore.uuid, name: "Ore" };
    await saveBlueprint(gm, item, {
      ruleset: made,
      yield: trip.yield,
      replacesBill: trip.replacesBill,
      ingredients: trip.ores ? [{ count: trip.ores, any: [option] }] : [],
      fields: made === "recipe" || !trip.fixedMaterials ? {} : { fixedMaterials: trip.fixedMaterials },
      byRuleset: { [made]: { recipe: { cost: trip.fixedMaterials ?? 1 }, assembly: { cost: 1, wr: 1 } }[made] ?? {} },
    });
    const merchants = [{ actor: RAIDER, endless: true, markup: trip.markup }];
    const town = await savePlace(rig, gm, {
      name: "Town",
      merchants,
      artisans: [{ name: "Smith", markup: -trip.markup }],
    });
    await gm.do("goTo", null, { place: town.id });

    const before = worth();
    const isBatch = trip.consumable && !["futurepath", "assembly"].includes(made);
    const order = { item: item.uuid, given: isBatch ? { quantity: trip.quantity } : {} };
    if (trip.way === "buy") await player1.do("buyFromMerchant", WREN, { ware: (await stock(item)).uuid, count: 20 });
    else if (trip.way === "craft") await finish(gm, WREN, await start(gm, WREN, null, { ...order, overrule: true }));
    else {
      const id = String(await player1.do("commission", WREN, { ...order, artisan: town.artisans[0].id }));
      // What the GM agrees to is the GM's own doing.
      if (projectOf(gm, WREN, id).status === "active") await pass(gm, 3650);
      else await player1.do("cancel", WREN, { project: id });
    }
    const [paid, count] = [before - worth(), countOf(gm, WREN, name)];
    const [got] = itemsNamed(gm, WREN, name);
    if (!got) continue;
    // A system that merges a stack into a looted one keeps the looted one's flags.
    if (trip.merged) await got.update({ [`flags.-=${ID}`]: null });
    await gm
      .do("salvage", WREN, { item: got.id, count })
      .catch((error) => expect(error.message).toMatch(/worth|nothing/));
    const gained = worth() - before + paid;
    expect(gained, JSON.stringify(trip)).toBeLessThanOrEqual(paid / 2 + 0.01);
    salvaged += Number(gained > 0);
  }
  expect(salvaged).toBeGreaterThan(3);
});

const moves = fc.record({
  kind: fc.constantFrom("queue", "queue", "work", "cancel", "run", "leftover", "trade", "give", "pass"),
  days: fc.integer({ min: 1, max: 9 }),
});

it("pays for no more days of work than the GM gave, however they are queued, stopped and traded", async () => {
  const { rig, gm, player1 } = await campaign();
  const worth = () => wealthOf(gm, WREN) / 100 + stockOf(gm, WREN);
  const before = worth();
  let given = 0;
  for (const { kind, days } of fc.sample(moves, { seed: 11, numRuns: 80 })) {
    const open = gm.api.projects(WREN).find(({ status }) => status === "active")?.id ?? "none";
    const play = {
      queue: () => player1.do("startActivity", WREN, { activity: "work", days }),
      work: () => rig.clock.settle(player1.api.work(WREN, open)),
      cancel: () => player1.do("cancel", WREN, { project: open }),
      run: () => player1.do("runOwn", WREN, {}),
      leftover: () => player1.do("setLeftover", WREN, { choice: days % 2 ? { activity: "work" } : null }),
      trade: async () => {
        await player1.do("buy", WREN, { material: parts(), worth: days / 10 });
        await player1.do("sellMaterials", WREN, { material: parts(), worth: days / 10 });
      },
      give: () => gm.do("grantTime", null, { days, actors: [WREN] }),
      pass: () => pass(gm, days),
    }[kind];
    if (kind === "give" || kind === "pass") given += days;
    // A refused move changes nothing, which the next line holds it to as well.
    await play().catch(() => undefined);
    expect(worth() - before, `${kind} ${days}`).toBeLessThanOrEqual(given + 1e-6);
  }
  expect(worth() - before).toBeGreaterThan(given / 3);
  expect(rig.errors).toEqual([]);
});
