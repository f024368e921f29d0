import { harvestRules } from "../../src/domain/places/creatures";
import { daysOnClock } from "../../src/domain/places/days";
import { placesOf } from "../../src/domain/settings/places";
import { ODO, RAIDER, type Player } from "../rig";
import { PARTY } from "../rig/places";
import type { Luck } from "../rules/chance";
import { HILLS, INGOTS, MINE, SMITH } from "./countryside";
import type { WeightedMoves } from "./move";

/** Gathering and buying by the players, while the GM changes the places under their feet. */
export function placeMoves(player: Player, { pick, chance }: Luck, actor: string, isIdle: boolean): WeightedMoves {
  const env = player.liveEnv();
  const places = placesOf(env);
  const hills = places.find(({ name }) => name === HILLS)!;
  const camp = places.find(({ name }) => name === "Camp");
  const destination = chance(0.8) ? hills : (camp ?? places.find(({ name }) => name === "Moor")!);

  // The books count the mine's uses, so only the other sources are edited and refilled.
  const seam = hills.sources.find(({ id }) => id !== MINE) ?? null;
  const other = pick([RAIDER, seam?.id ?? RAIDER, camp?.sources[0]?.id ?? RAIDER]);
  const source = chance(0.6) ? MINE : other;
  const vein = (name: string) => ({ name, uses: pick([2, 6]), renewDays: pick([null, 3]), finds: INGOTS });
  const rule = harvestRules(env).find(({ name }) => name === "Oozes") ?? null;
  const oozes = { name: "Oozes", mode: "every", kinds: ["ooze"], finds: INGOTS };

  const until = pick([{ kind: "attempts", count: 1 }, { kind: "attempts", count: 3 }, { kind: "time" }]);
  const ware = pick(env.world.actor(ODO)!.items.filter(({ source }) => source.name === "Copper Ingot"))?.uuid ?? "none";
  const traders = {
    merchants: chance(0.85) ? [{ actor: ODO, name: "Odo", markup: pick([0, 20, 50]) }] : [],
    artisans: chance(0.85) ? [{ id: SMITH, name: "Smith", markup: pick([0, 10]) }] : [],
  };

  return [
    [isIdle ? 6 : 1, () => ["gather", actor, { source, until, now: chance(0.6), toStash: chance(0.2) }]],
    [2, () => ["buyFromMerchant", actor, { ware, count: pick([1, 3]) }]],
    [1, () => ["goTo", null, { place: destination.id }]],
    [
      1,
      () => [
        "savePlace",
        null,
        chance(0.5) ? { id: hills.id, ...traders } : { name: "Camp", sources: [vein("Scree")] },
      ],
    ],
    [1, () => ["deletePlace", null, { place: camp?.id ?? "none" }]],
    [1, () => ["saveSource", null, { place: hills.id, source: chance(0.8) ? vein("Seam") : null, before: seam }]],
    [0.5, () => ["saveHarvest", null, { source: chance(0.7) ? oozes : null, before: rule }]],
    [1, () => ["setHarvest", RAIDER, { marked: chance(0.8), source: { name: "Raider", finds: INGOTS } }]],
    [1, () => ["refillSource", null, { source: other }]],
    [0.5, () => ["addPlaces", null, {}]],
    [0.5, () => ["unequipAll", pick([ODO, actor]), {}]],
    [1, () => ["followClock", null, { actors: PARTY, days: Math.max(0, daysOnClock(env)) }]],
    [0.5, () => ["resetClockMark", null, {}]],
  ];
}
