import type { Values } from "../../core/json";
import type { Text } from "../../core/text";
import type { Field, FieldProblem } from "../../rules/contract/field";
import type { ActorData, ItemData } from "./world";

export interface Currency {
  /**
   * Dearest first. `worth` is in smallest coins. A coin marked `rare` is spent, but never given as change. One marked
   * `fraction` is no coin of the world's: it stands for the decimals of the main coin. `singular` is the label for
   * exactly one, where that differs. `words` are other names that a price may use for it.
   */
  coins: {
    id: string;
    label: string;
    singular?: string;
    words?: string[];
    worth: number;
    rare?: boolean;
    fraction?: boolean;
  }[];
  /** The id of the coin that prices are quoted in. */
  main: string;
}

/** A number on an actor or item that counts coins of one kind. */
export interface Pile {
  uuid: string;
  path: string;
  coin: string;
  count: number;
  /** The field holds `count` × `scale`, as a decimal purse in the main coin does. */
  scale?: number;
  /** The field is one sum, counted in the smallest coin. Coins of every kind go into it. */
  sum?: boolean;
  /** Coins are taken from it, and never added. */
  spendOnly?: boolean;
  /** Set when the field holds text, which no difference can change: replace `from` with `to(the new count)`. */
  written?: { from: string; to(count: number): string };
}

/** One of the GM's settings for a game system. */
export interface ConfigField extends Field {
  /** It holds a data path on this kind of document. */
  path?: "item" | "actor";
  /** It may hold several paths, as `name = path, name = path`. */
  named?: boolean;
}

/** A question that sets the system up from an example. Each answer has the values that it sets. */
export interface ConfigQuestion {
  label: Text;
  answers: { label: string; values: Values }[];
}

/** The part of an adapter that a GM sets up. */
export interface Configurable {
  /** What the GM may set. The stored configuration holds the values by field name. */
  configFields?(): ConfigField[];
  /** What is wrong in a draft of the configuration. The adapter itself passes over such values. */
  configProblems?(values: Values): FieldProblem[];
  /** What can be saved but may be a mistake, such as a path that finds nothing in this world. */
  configWarnings?(values: Values): Promise<FieldProblem[]>;
  /** Values that suit what this world holds, for a game whose coin has this name. */
  configProposal?(coin: string): Promise<Values>;
  /** Ready-made values for this game system. A new world starts with them, and any other is offered them. */
  configPreset?(): Promise<Values | undefined>;
  configQuestions?(item: ItemData | undefined, actor: ActorData | undefined): Promise<ConfigQuestion[]>;
  /** Its items have no prices, so only recipes can make them. */
  lacksPrices?(): boolean;
  /** What is stored when the GM replaces `before` with `after`. It may hold records that are not fields. */
  configToStore?(before: Values, after: Values): Promise<Values>;
}
