import type { Values } from "../../core/json";
import type { Job } from "../../rules";
import type { ActivityTerms, ResultList } from "../../rules/contract/activity";

// What the API gives and takes.

export interface ProjectInfo {
  id: string;
  status: "active" | "awaiting-approval" | "finished" | "ruined" | "cancelled";
  name: string;
  job: Job;
  /** From 0 to 1. */
  progress: number;
  checks: number;
  minutes: number;
  asks: { id: string; kind: "roll" | "choice" | "labour" | "supply"; label: string; options: string[] }[];
}

export interface MaterialInfo {
  ruleset: string;
  kind: string;
  grade: number;
  name: string;
  /** In the main currency. */
  value: number;
}

export type ConditionInfo = Values & {
  ruleset: string;
  maker: string | null;
  built: string | null;
  current: string | null;
  scars: number;
  destroyed: boolean;
  jammed: boolean;
  broken: boolean;
  needsRepair: boolean;
};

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
  /** Where its source gives every find whose DC the roll meets. With none, it has the source's. */
  dc?: number;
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
  /** Whether a success draws one find by weight, or gives every find whose DC it meets. */
  mode: "draw" | "every";
  /** For a GM: the UUID of the roll table that its finds were read from. */
  table?: string;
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

export interface ImportResult {
  /** How many blueprints were added or changed. */
  imported: number;
  /** How many places, harvest rules and activities were added or changed. Absent when none were. */
  places?: number;
  /** How many of those were harvest rules. Absent when the file has none. */
  harvestRules?: number;
  /** The rows that were left out. `line` is the row's number as a spreadsheet shows it, or its place in a JSON list. */
  bad: { line: number; name: string; message: string }[];
  /** Names the columns that were ignored or set aside, and the totals that were skipped. Absent when there are none. */
  notes?: string[];
}

/** One result of an activity. `coins` is a number or dice, in the main currency. */
export type ResultInfo =
  | { coins: number | string; perDay?: boolean }
  | { item: string | { uuid: string }; count?: number }
  | { table: string | { uuid: string } }
  | { note: string; forGM?: boolean }
  | { oneOf: string[] };

export interface ActivityInfo extends Omit<ActivityTerms, ResultList> {
  id: string;
  name: string;
  img: string;
  description: string;
  hidden: boolean;
  /** The ids of the places that offer it. With none, all do. */
  places: string[];
  success?: ResultInfo[];
  failure?: ResultInfo[];
  critical?: ResultInfo[];
}
