import { isRecord } from "./json";
import { valueAt } from "./paths";

/** The module's flags, and its id. */
export const MODULE_ID = "make-and-mend";

/** Item Piles stacks items by name, unless this flag says "no". */
export const CAN_STACK = "flags.item-piles.item.canStack";

const OWN_FLAGS = `flags.${MODULE_ID}`;

export function flagPath(name: string): string {
  return `${OWN_FLAGS}.${name}`;
}

export function flagOf(source: unknown, name: string): unknown {
  return valueAt(valueAt(source, OWN_FLAGS), name);
}

/** The entries of a flag that is a map. */
export function flagEntries(source: unknown, name: string): [string, unknown][] {
  const map = flagOf(source, name);
  return isRecord(map) ? Object.entries(map) : [];
}

/** dnd5e's flag for an NPC's gear that is handed over as it is. */
export const PRESERVE_GEAR = "flags.dnd5e.gear.preserve";
