import type { Text } from "../../core/text";
import type { Talent } from "./ruleset";

/** What an activity gives. `amount` is a number or a sum of dice, in the main currency. */
export type ActivityResult =
  | { kind: "coins"; amount: string; perDay: boolean }
  | { kind: "item"; uuid: string; name: string; type?: string; count: number }
  | { kind: "table"; uuid: string; name: string }
  | { kind: "note"; text: string; forGM: boolean }
  | { kind: "oneOf"; texts: string[] }
  | { kind: "proficiency"; id: string; name: string };

export const RESULT_LISTS = ["success", "failure", "critical"] as const;
export type ResultList = (typeof RESULT_LISTS)[number];

/** What a downtime activity takes and gives. Costs are in the main currency. */
export interface ActivityTerms extends Record<ResultList, ActivityResult[]> {
  /** Null lets the player choose. */
  days: number | null;
  cost: number;
  costPerDay: number;
  skill: string | null;
  dc: number | null;
  approval: boolean;
}

/** One of the ways to do an activity, which the player picks. Its terms replace the activity's. */
export interface ActivityOption extends Partial<ActivityTerms> {
  id: string;
  label: string;
}

/** What a character's sheet offers an activity. */
export interface ActivitySheet {
  talents: Talent[];
  /** The languages, tools and the like that the character has yet to learn. */
  unlearned: { id: string; name: string }[];
}

/** An activity from a game's own rules. */
export interface BuiltInActivity extends Partial<ActivityTerms> {
  id: string;
  name: string;
  description: string;
  img: string;
  /** The id of the ruleset that plays it, where its terms cannot say how it goes. */
  rules?: string;
  /** The player types a question, and the GM sets the days and the answer. */
  isQuestion?: boolean;
  /** The usual one first. */
  options?(sheet: ActivitySheet): ActivityOption[];
}

/** One result, as a ruleset plays it: a draw among its rows, and then a count. `output` is what is delivered. */
export type ResultDraw = { perDay: boolean; rows: { label: Text; weight: number; count: string; output: number }[] };

/** What a job is told of its activity, beside its fields. */
export type ActivityPlan = { cost: number; costPerDay: number } & Record<ResultList, ResultDraw[]>;
