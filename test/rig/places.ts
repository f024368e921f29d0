import type { PlaceInput } from "../../src/api/types";
import type { InputOf } from "../../src/commands";
import { BRAM, ISOLDE, itemUuid, WREN, type Player, type Rig } from ".";

// Places, and the passing of days, as tests set them up.

export const ROPE = itemUuid("Tarred Rope");
export const INGOT = itemUuid("Copper Ingot");
export const PARTY = [WREN, BRAM, ISOLDE];

type SourceInput = NonNullable<PlaceInput["sources"]>[number];

export const savePlace = (rig: Rig, gm: Player, place: PlaceInput) => rig.clock.settle(gm.api.savePlace(place));

/** Brings the party to a place with one source, which gives an ingot an hour unless it says otherwise. */
export async function visit(rig: Rig, gm: Player, source: SourceInput = {}, more: PlaceInput = {}) {
  const sources = [{ name: "Old Mine", minutes: 60, uses: 3, finds: [{ item: INGOT, count: 1 }], ...source }];
  const place = await savePlace(rig, gm, { name: "Rust Hills", sources, ...more });
  await gm.do("goTo", null, { place: place.id });
  return { place, source: place.sources[0]!.id };
}

export const gather = async (
  player: Player,
  actor: string,
  source: string,
  more: Partial<InputOf<"gather">> = {},
): Promise<string> => String(await player.do("gather", actor, { source, now: true, ...more }));

export const attempts = (count: number) => ({ until: { kind: "attempts" as const, count } });

export const pass = (gm: Player, days: number, clock = false) =>
  gm.do("passDays", null, { days, actors: PARTY, clock });

export const usesLeft = (player: Player, source: string) =>
  player.api
    .places()
    .flatMap(({ sources }) => sources)
    .find(({ id }) => id === source)?.usesLeft;
