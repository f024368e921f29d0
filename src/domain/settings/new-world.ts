import { MODULE_ID } from "../../core/flags";
import { valueAt } from "../../core/paths";
import type { Env } from "../../model/ports/env";
import { SETTING_NAMES } from "../../model/ports/world";
import { keysOf } from "./entries";

/** What a new world starts with. The options' own defaults stay as they were, so that no older world changes. */
export const NEW_WORLD_OPTIONS = { timeOnly: true, freeMinutes: 60, moveClock: true };

const hasOurFlags = ({ source }: { source: object }): boolean => valueAt(source, `flags.${MODULE_ID}`) !== undefined;

export function holdsOurData({ world }: Env): boolean {
  return (
    SETTING_NAMES.some((name) => keysOf(world, name).length > 0) ||
    world.actors().length > 0 ||
    world.worldItems().some(hasOurFlags) ||
    world.characters().some((uuid) => world.actor(uuid)?.items.some(hasOurFlags))
  );
}
