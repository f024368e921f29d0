import type { Values } from "../../core/json";

// Places as the API gives and takes them.

/** One of `item`, `materials`, `hazard` and `nothing` says what it is. */
export interface FindInfo {
  id?: string;
  /** An item's UUID. */
  item?: string;
  /** True for whatever the world's ruleset uses. */
  materials?: true | { ruleset: string; kind: string; grade: number };
  /** What the GM is told. A player reads only that it is a hazard. */
  hazard?: string;
  nothing?: true;
  name?: string;
  /** A whole number, or dice. For materials, their worth in the main currency. */
  count?: number | string;
  /** Absent for a player while some finds are secret. */
  weight?: number;
}

export interface SourceInfo {
  id: string;
  name: string;
  minutes: number;
  skill: string | null;
  /** Null for no limit. */
  uses: number | null;
  renewDays: number | null;
  secret: boolean;
  /** Absent for a player until something has been found at a secret source. */
  dc?: number | null;
  /** An item's UUID, or a tag after a #. */
  tool: string | null;
  /** Null for no limit. */
  usesLeft: number | null;
  finds: FindInfo[];
}

export interface PlaceInfo {
  id: string;
  name: string;
  hidden: boolean;
  /** By ruleset, the settings of the place that differ from the default. */
  rules: Record<string, Values>;
  merchants: { actor: string; name: string; markup: number; endless: boolean }[];
  artisans: { id: string; name: string; actor?: string; markup: number }[];
  here: boolean;
  /** A scene's id. Only a GM is told. */
  scene: string | null;
  sources: SourceInfo[];
}
