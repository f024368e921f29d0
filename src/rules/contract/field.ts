import type { Json } from "../../core/json";
import type { Text } from "../../core/text";

/** One input of a job, a setting, a profile or a condition. Forms, validation and spreadsheets all work from it. */
export interface Field {
  /** Letters and digits only, so that it is safe in a form name and a data path. */
  name: string;
  label: Text;
  hint?: Text;
  /** `money` is in the main currency. `words` is a list of strings, `skills` of `Skill` and `bonuses` of `Bonus`. */
  type: "boolean" | "integer" | "number" | "money" | "select" | "text" | "formula" | "words" | "skills" | "bonuses";
  /** Null makes the field optional: it may be left blank. */
  initial: Json;
  options?: { value: string; label: Text }[];
  min?: number;
  max?: number;
  /** It is stored in this unit, and may be typed in others: "2 hours". */
  unit?: "minutes";
  /** The text is the data path of a number on an actor, which the module changes. One out of its reach reads as blank. */
  writtenPath?: boolean;
  /** The text is the data path of a value on an actor, which is only read. */
  readPath?: boolean;
}

/** What is wrong with a value. A form shows it beside the field that is named. */
export type FieldProblem = Text & { field?: string };

export interface JobField extends Field {
  /** A player is free to set a `choice`. The others come from the world, and changing one asks the GM. */
  from: "choice" | "item" | "crafter" | "place";
  /** It takes the place of a figure that the ruleset would work out, so the dialog keeps it out of the way. */
  overrides?: boolean;
  /** The dialog compares the odds of this field's options. */
  compare?: boolean;
  /** It aims at a better or worse product. It is ignored for an item that is enchanted in place, and artisans do not offer it. */
  setsQuality?: boolean;
  /** Its text is the name of the skill or tool that the workers' talents are in. */
  namesSkill?: boolean;
  /** Only a GM is shown its value. */
  secret?: boolean;
  /** May change while the project is under way. */
  amend?: boolean;
  /** It corrects this part of what the system says of the item. An item that is created for a blueprint takes it. */
  describes?: "category" | "consumable";
}

export interface SettingField extends Field {
  /** The source is silent, so the value is the module's own. */
  house?: boolean;
  /** Describes where the party is now, so it is set in the market as well. */
  place?: boolean;
  /** What it is in the starter places that lie away from town. */
  inWilds?: Json;
  /** The name of a setting that this one may not be below when they are saved. */
  notBelow?: string;
}

export type Skill = { name: string; target: number };

export type Bonus = { name: string; value: number; expert: boolean };
