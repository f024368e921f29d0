import type { Json, Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import { skillNames } from "../../domain/crafters/crafter";
import { localeOf, readTyped, writeTyped } from "../../domain/typing/fields";
import { writeMinutes } from "../../domain/typing/times";
import type { Env } from "../../model/ports/env";
import type { Field, FieldProblem, SettingField } from "../../rules/contract/field";
import { readFields } from "../../rules/contract/values";

/** What has been typed in a form, as typed, by the controls' names. A checkbox gives "yes" or "no". */
export type Typed = Record<string, string>;

export interface Option {
  value: string;
  label: Value;
  /** What choosing it does, shown on its tile. */
  effect?: Value;
}

/** What the partials `field`, `input` and `tiles` draw. */
export interface Control {
  name: string;
  label: Value;
  type: "text" | "search" | "number" | "checkbox" | "select" | "textarea";
  value: string;
  options?: Option[];
  hint?: Value;
  note?: Value;
  placeholder?: Value;
  min?: number;
  max?: number;
  suggestions?: string[];
  disabled?: boolean;
  /** Why the value cannot be saved. */
  problem?: Value;
  /** Why it may be a mistake. */
  warning?: Value;
}

export interface FormState {
  typed: Typed;
  /** The values of the fields that nobody has typed in. */
  current?: Values;
  /** Goes before each name, where one form has several sets of fields. */
  prefix?: string;
}

const LISTS = ["words", "skills", "bonuses"];

/** A field of a window's own, whose words are `key`. */
export function field(name: string, key: string, type: Field["type"], initial: Json, more?: Partial<Field>): Field {
  return { name, label: text(key), type, initial, ...more };
}

/** An option of a field that goes by a user's own words. */
export function named(value: string, name: string): { value: string; label: Text } {
  return { value, label: text("plain", { text: name }) };
}

export function select(name: string, label: Value, options: Option[], value: string): Control {
  return { name, label, type: "select", options, value };
}

export function checkbox(name: string, label: Value, checked: boolean): Control {
  return { name, label, type: "checkbox", value: checked ? "yes" : "no" };
}

export function textbox(name: string, label: Value, value: string, more?: Partial<Control>): Control {
  return { name, label, type: "text", value, ...more };
}

function optionsOf({ type, options, initial }: Field): Option[] | undefined {
  const yesNo = ["yes", "no"].map((value) => ({ value, label: text(`workshop.${value}`) }));
  const listed = type === "boolean" && initial === null ? yesNo : options;
  return listed && initial === null ? [{ value: "", label: text("form.unset") }, ...listed] : listed;
}

/** A number input would drop a decimal comma or a coin's name, so only whole numbers get one. */
function controlType(one: Field): Control["type"] {
  if (optionsOf(one)) return "select";
  if (one.type === "boolean") return "checkbox";
  return one.type === "integer" && !one.unit ? "number" : "text";
}

function noteOf(env: Env, { house, type }: SettingField): Value | undefined {
  const { coins, main } = env.system.currency();
  const coin = type === "money" ? coins.find(({ id }) => id === main)?.label : undefined;
  const notes: Value[] = [...(coin ? [coin] : []), ...(house ? [text("form.house")] : [])];
  return notes.length ? { list: notes } : undefined;
}

const USUAL_MINUTES = [10, 30, 60, 240, 480, 2400];

function shownIn({ world }: Env, one: Field, value: Json): string {
  return one.unit && typeof value === "number" ? writeMinutes(value, world.say) : writeTyped(one, value, world);
}

/** A list of the game system's skills in place of a field for typing one. It stays text where none is known. */
function withSkillList(env: Env, one: Field & { namesSkill?: boolean }, current: Json | undefined): Field {
  const names = one.namesSkill ? skillNames(env) : [];
  if (!names.length) return one;
  const all = typeof current === "string" && current && !names.includes(current) ? [current, ...names] : names;
  return { ...one, type: "select", options: all.map((name) => named(name, name)) };
}

function suggestionsFor(env: Env, one: Field): string[] | undefined {
  if (one.type === "skills") return skillNames(env);
  return one.unit && USUAL_MINUTES.map((minutes) => shownIn(env, one, minutes));
}

export function controlsFor(env: Env, fields: Field[], { typed, current = {}, prefix = "" }: FormState): Control[] {
  return fields.map((given) => {
    const one = withSkillList(env, given, current[given.name]);
    const name = prefix + one.name;
    const howTo = LISTS.includes(one.type) ? [text(`form.howTo.${one.type}`)] : [];
    return {
      name,
      label: one.label,
      type: controlType(one),
      value: typed[name] ?? shownIn(env, one, current[one.name] ?? one.initial),
      suggestions: suggestionsFor(env, one),
      options: optionsOf(one),
      hint: { sentences: [one.hint ?? [], howTo].flat() },
      note: noteOf(env, one),
      min: one.min,
      max: one.max,
    };
  });
}

export interface Reading {
  values: Values;
  problems: FieldProblem[];
}

/** The values of the fields that were typed in. Whether they are in range is not checked. */
export function readEdits(env: Env, fields: Field[], { typed, prefix = "" }: FormState): Reading {
  const values: Values = {};
  const problems: FieldProblem[] = [];
  for (const one of fields) {
    const entered = typed[prefix + one.name];
    if (entered === undefined || one.name in values) continue;
    const isLeftBlank = !entered.trim() && one.initial === null;
    const read = isLeftBlank ? { value: null, problem: undefined } : readTyped(one, entered, localeOf(env));
    if (read.problem) problems.push({ ...read.problem, field: one.name });
    else values[one.name] = read.value;
  }
  return { values, problems };
}

/** A value for every field, and all that is wrong with any. */
export function readForm(env: Env, fields: Field[], form: FormState): Reading {
  const edits = readEdits(env, fields, form);
  const all = readFields(fields, { ...form.current, ...edits.values });
  return { values: all.values, problems: [...edits.problems, ...all.problems] };
}

/** Values as though they had been typed. */
export function asTyped(env: Env, fields: Field[], values: Values, prefix = ""): Typed {
  const given = fields.filter(({ name }) => name in values);
  return Object.fromEntries(given.map((one) => [prefix + one.name, writeTyped(one, values[one.name], env.world)]));
}
