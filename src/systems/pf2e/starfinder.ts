// Starfinder 2e is built from pf2e's code. It keeps settings, flags and compendiums under its own id, and counts in credits.

import { fromGlobal } from "../common/read";

export const isStarfinder = (): boolean => fromGlobal("game.system.id") === "sf2e";

export const systemId = (): string => (isStarfinder() ? "sf2e" : "pf2e");

export const equipmentPack = (): string => (isStarfinder() ? "sf2e.equipment" : "pf2e.equipment-srd");

/** In the main currency. The books' tables count in gold, and a credit is a silver piece. */
export const goldPiece = (): number => (isStarfinder() ? 10 : 1);

export function systemSetting(key: string): unknown {
  const settings = fromGlobal("game.settings") as { get(system: string, key: string): unknown } | undefined;
  return settings?.get(systemId(), key);
}
