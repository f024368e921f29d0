import type { Env } from "../env";
import { entryAt } from "./entries";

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
