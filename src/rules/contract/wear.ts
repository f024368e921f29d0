import type { Values } from "../../core/json";
import type { Result } from "../../core/refusal";
import type { Text } from "../../core/text";
import type { Field } from "./field";
import type { Rolled } from "./rolled";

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
  /** The system does not say what `pv` and `maxDamage` are, so the table is asked for them. */
  numbersUnknown?: boolean;
}

/** Something that happened to an item. `check` is a test asked for by hand, and `aimed` a blow at the item itself. */
export type WearEvent =
  | { kind: "fired" | "thrown" | "used" | "glanced" | "check" }
  | { kind: "struck"; damage: number; location?: string }
  | { kind: "aimed"; damage: number };

export interface WearContext {
  gear: Gear;
  settings: Values;
  /** The combat that the holder is in. */
  combat?: { id: string; round: number };
}

/** What is added to a weapon's attack and damage, and to armour's protection. */
export type Bonuses = { attack: number; damage: number; armour: number };

/** A row of the table of quality, with the bonuses that it has until the GM edits it. */
export type Grade = { id: string; label: Text } & Partial<Bonuses>;

/** What a condition does to an item's figures. */
export interface Modifiers {
  /** A multiple of the plain price. */
  price: number;
  /** The ids of the rows of `grades` that count, each as often as it does. */
  grades?: string[];
}

export interface ConditionSummary {
  /** Why it cannot be used now, in words that are given its `{name}`; null when it can. */
  unusable: Text | null;
  /** It cannot be worn or held either. */
  disabled: boolean;
  /** It is worth nothing, and only a GM can have it repaired. */
  destroyed: boolean;
  needsRepair: boolean;
  /** What is wrong with it, worst first. */
  badges: Text[];
  modifiers: Modifiers;
  /** Whether a fight tests it: always, unless it is expendable, or only where the GM has all gear checked. */
  tested: "always" | "unlessExpendable" | "withAllGear";
  /** Equal on items that may share a stack; null on a sound one. */
  lot: string | null;
  /** Follows the item's name, in brackets. */
  suffix: Text | null;
  lines: Text[];
}

/** A roll, or with a null `formula`, a result that needs none. */
export interface WearTest {
  formula: string | null;
  against?: number;
  label: Text;
  /** Set when a failure voids the attack that called for the test: what the attack's card then says. */
  voidsAttack?: Text;
}

export interface WearResult {
  condition: Values;
  passed: boolean;
  notes: Text[];
}

/** An event that a table can report by hand. */
export interface WearReport {
  kind: WearEvent["kind"];
  /** Asked for beside the damage. Each is a field of the event. */
  fields: Field[];
  /** Fields of the condition that must be filled in first. */
  missing: Field[];
}

export interface ActionContext extends WearContext {
  /** The names of the item and of the actor who holds it. */
  name: string;
  holder: string;
  /** The values of the action's `fields`. */
  answers: Values;
  /** For a reaction: false when the attack comes from afar. */
  melee: boolean;
  /** What is left on the holder's counter. */
  left: number;
}

/** What an action would do to one item. */
export interface ActionOutcome {
  /** On its button, or in the list that a reaction's item is picked from. */
  label: Text;
  condition: Values;
  /** Fields of the condition that must be filled in first. */
  missing: Field[];
  /** Harm falls on one unit of a stack, and is told to other modules. Anything else is done to the whole stack. */
  harms: boolean;
  card: { title: Text; line: Text };
  /** What it takes off the damage of the attack that it answers. */
  absorbs?: number;
  /** For the item's history. */
  story?: Text;
}

/** The words of an action that is offered to whoever an attack hits. They pick the item. */
export interface Reaction {
  label: Text;
  offer(holder: string): Text;
  instructions(left: number): Text;
  pick: Text;
  confirm: Text;
  nothingToPick(holder: string): Text;
}

/** Something that a holder can do with an item. */
export interface WearAction {
  id: string;
  /** A Font Awesome name. */
  icon: string;
  /** How much it takes from the holder's counter. */
  cost: number;
  fields: Field[];
  /** Without it, the action is a button on each item that it suits. */
  reaction?: Reaction;
  /** What it would do, or why the item does not suit. */
  consider(condition: Values, context: ActionContext): Result<ActionOutcome>;
}

/** A number on each actor, which actions spend. */
export interface Counter {
  /** The flag in which the module keeps it, unless `path` names a number of the game system's. */
  flag: string;
  path: string;
  size: number;
  /** It is filled when a combat starts. */
  refills: boolean;
  words: {
    status(left: number): Text;
    empty(holder: string): Text;
    refilled: Text;
    /** The GM's button, its field, and the step that it makes. */
    set: Text;
    field: Text;
    wasSet(left: number): Text;
  };
}

/** A condition is flat and plain, since it is stored as an item's flags. Absent fields take their `initial`. */
export interface WearRules {
  /** That of the ruleset whose settings it reads, and under which its items are repaired. */
  id: string;
  /** The table of quality, which counts where the GM has turned it on. */
  grades?: Grade[];
  /** What the GM may edit. */
  fields: Field[];
  /** Checks a stored condition and fills in what is absent; undefined when it is damaged. */
  read(stored: unknown): Values | undefined;
  summary(condition: Values, settings: Values): ConditionSummary;
  /** Undefined when the event calls for nothing. */
  test(condition: Values, event: WearEvent, context: WearContext): WearTest | undefined;
  resolve(condition: Values, event: WearEvent, rolled: Rolled | null, context: WearContext): WearResult;
  reports(condition: Values, context: WearContext): WearReport[];
  /** The fields that the rules need and the game system does not give. An item's owner may fill these in. */
  missing?(condition: Values, context: WearContext): Field[];
  /** What the rules take from the game system, for the Condition window. */
  describeGear?(gear: Gear): Text;
  actions?(settings: Values): WearAction[];
  counter?(settings: Values): Counter | undefined;
  /** The damage that an unarmed attacker takes from a hit that does none. */
  recoil?(settings: Values): string;
}
