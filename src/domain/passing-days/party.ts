import type { Env } from "../../model/ports/env";
import { cannotWork } from "../inventory/stash";

/** The players' characters, without the stash and its like. */
export function partyOf(env: Env): string[] {
  return env.world.characters().filter((uuid) => !cannotWork(env, uuid).length);
}
