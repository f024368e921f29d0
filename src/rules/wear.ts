import type { Field } from "./field";
import type { Rolled } from "./ruleset";
import type { Text, Values } from "./text";

/** What a game system says of an item in a fight. The item's condition may override it. */
export interface Gear {
  kind: "armour" | "melee" | "ranged" | "thrown" | "other";
  /** Protection value; null when the item has none of its own, as for a shield. */
  pv: number | null;
  magazine: boolean;
  maxDamage: number | null;
  /** Ammunition and potions. */
  expendable: boolean;
  equipped: boolean;
}

/** Something that happened to an item. `check` is a test asked for by hand, and `aimed` a blow at the item itself. */
export type WearEvent =
  | { kind: "fired" | "thrown" | "used" | "glanced" | "check" }
  | { kind: "struck"; damage: number; location?: string }
  | { kind: "aimed"; damage: number };

export interface WearContext {
  gear: Gear;
  settings: Values;
  /** The combat that the owner is in. */
  combat?: { id: string; round: number };
  /** For a parry: false when the attack comes from afar. */
  melee?: boolean;
}

export interface ConditionSummary {
  built: string | null;
  current: string | null;
  scars: number;
  destroyed: boolean;
  jammed: boolean;
  /** Cannot be used until repaired, though not destroyed. */
  broken: boolean;
  needsRepair: boolean;
  /** Checked for reliability even where ordinary gear is not. */
  fragile: boolean;
  /** Has a reliability score of its own. */
  scored: boolean;
  /** Follows the item's name, in brackets. */
  suffix: Text | null;
  /** The price on the sheet, as a multiple of the plain price. */
  priceFactor: number;
  lines: Text[];
}

export interface WearResult {
  condition: Values;
  passed: boolean;
  notes: Text[];
}

/** A condition is flat and plain, since it is stored as an item's flags. Absent fields take their `initial`. */
export interface WearRules {
  /** What the GM may edit. */
  fields: Field[];
  /** Checks a stored condition and fills in what is absent; undefined when it is damaged. */
  read(stored: unknown): Values | undefined;
  summary(condition: Values, settings: Values): ConditionSummary;
  /** What the event calls for: a roll, a result with no roll (`formula` is null), or nothing. */
  test(
    condition: Values,
    event: WearEvent,
    context: WearContext,
  ): { formula: string | null; against?: number; label: Text } | undefined;
  resolve(condition: Values, event: WearEvent, rolled: Rolled | null, context: WearContext): WearResult;
  /** Reloads or ejects the bad round; undefined when the item is not jammed. */
  clear?(condition: Values, context: WearContext): { condition: Values; label: Text } | undefined;
  /** Gives the item up against one attack, or says why it cannot be. */
  parry?(condition: Values, context: WearContext, location?: string): { condition: Values; pv: number } | Text;
  /** The damage that an unarmed attacker takes from a hit that does none. */
  recoil?(settings: Values): string;
  /** The hit locations and the Defence Pool, which has 0 tokens when desperate parry is off. A blank `path` is ours. */
  defence?(settings: Values): { locations: string[]; tokens: number; path: string; refills: boolean };
}
