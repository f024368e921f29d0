import type { SystemId } from "../common/protocol";
import { dnd5e } from "./dnd5e";
import { pf2e } from "./pf2e";
import type { GameSystem } from "./system";
import { worldbuilding } from "./worldbuilding";

export const SYSTEMS: Record<SystemId, GameSystem> = { dnd5e, pf2e, worldbuilding };
