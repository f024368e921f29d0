import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import { entryAt, keysOf } from "./entries";

/**
 * What a GM has granted. It lives in a world setting, which no player can write.
 * - `allowed`: an item, by source UUID, that needs no request.
 * - `trusted`: a project, by lead and id, whose checks need no approval.
 * - `learned`: a blueprint that an actor knows.
 */
export type Grant = ["allowed", item: string] | ["trusted", lead: string, id: string] | ["learned", string, string];

export function isGranted({ world }: Env, ...grant: Grant): boolean {
  return entryAt(world, "grants", grant.join(" ")) === true;
}

export function setGrant({ world }: Context, granted: boolean, ...grant: Grant): void {
  world.setEntry("grants", grant.join(" "), granted || null);
}

/** The rest of each grant of one kind. */
export function grantsOf({ world }: Env, kind: Grant[0]): string[][] {
  return keysOf(world, "grants")
    .filter((key) => key.startsWith(`${kind} `))
    .map((key) => key.split(" ").slice(1));
}
