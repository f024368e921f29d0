import type { SystemId } from "../common/protocol";
import { dnd5e } from "./dnd5e";
import { dnd5e6 } from "./dnd5e/six";
import { pf2e, sf2e } from "./pf2e";
import { PLAIN_SYSTEMS } from "./plain";
import type { GameSystem } from "./system";
import { worldbuilding } from "./worldbuilding";

export const SYSTEMS: Record<SystemId, GameSystem> = {
  dnd5e,
  "dnd5e-6": dnd5e6,
  pf2e,
  sf2e,
  worldbuilding,
  ...PLAIN_SYSTEMS,
};
