import type { Json, Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { readTyped, writeTyped, type Locale } from "../../domain/typing/fields";
import { currentSystem } from "../../foundry/system";
import { say, t } from "../../foundry/words";
import type { Field, FieldProblem, SettingField } from "../../rules/contract/field";
import type { View } from "./view";

/** What the field partial draws. */
export interface Control {
  id: string;
  input: string;
  label: string;
  hint?: string;
  note?: string;
  value?: string;
  checkbox?: boolean;
  checked?: boolean;
  options?: { value: string; label: string; selected: boolean }[];
  suggestions?: string[];
  disabled?: boolean;
  /** Why the value cannot be saved. */
  problem?: string;
  /** Why it may be a mistake. */
  warning?: string;
}

export function userLocale(): Locale {
  return { currency: currentSystem().currency(), say };
}

/** A field of a window's own, whose words are `key`. */
export function field(name: string, key: string, type: Field["type"], initial: Json, more?: Partial<Field>): Field {
  return { name, label: text(key), type, initial, ...more };
}

export function named(value: string, name: string): { value: string; label: Text } {
  return { value, label: text("plain", { text: name }) };
}

function optionsOf({ type, options, initial }: Field): Field["options"] {
  const yesNo = ["yes", "no"].map((value) => ({ value, label: text(`workshop.${value}`) }));
  const listed = type === "boolean" && initial === null ? yesNo : options;
  return listed && initial === null ? [{ value: "", label: text("form.unset") }, ...listed] : listed;
}

function noteOf({ house, type }: SettingField): string | undefined {
  const { coins, main } = currentSystem().currency();
  const notes = [type === "money" && coins.find(({ id }) => id === main)?.label, house && t("form.house")];
  return notes.filter(Boolean).join(", ") || undefined;
}

let forms = 0;

/** Holds what has been typed, as typed, so that no redrawing can lose it. */
export class Form {
  readonly #typed = new Map<string, string>();
  readonly #name = `form${++forms}`;

  constructor(private readonly changed: (name: string) => void) {}

  get touched(): boolean {
    return this.#typed.size > 0;
  }

  raw(name: string): string | undefined {
    return this.#typed.get(name);
  }

  set(name: string, typed: string): void {
    this.#typed.set(name, typed);
    this.changed(name);
  }

  fill(fields: Field[], values: Values): void {
    for (const one of fields)
      if (one.name in values) this.#typed.set(one.name, writeTyped(one, values[one.name], { say }));
  }

  clear(): void {
    this.#typed.clear();
  }

  /** `current` gives the values of the fields that nobody has typed in. */
  controls(view: View, fields: Field[], current: Values = {}): Control[] {
    return fields.map((one) => {
      const { name, type, label, hint, initial } = one;
      const value = this.#typed.get(name) ?? writeTyped(one, current[name] ?? initial, { say });
      const options = optionsOf(one)?.map((option) => ({
        value: option.value,
        label: say(option.label),
        selected: option.value === value,
      }));
      const checkbox = type === "boolean" && !options;
      const input = view.input((control) =>
        this.set(name, checkbox ? (control.checked ? "yes" : "no") : control.value),
      );
      const listed = ["words", "skills", "bonuses"].includes(type) ? [text(`form.howTo.${type}`)] : [];
      const sentences = [hint ?? [], listed].flat();
      return {
        id: view.id(`${this.#name}-${name}`),
        input,
        label: say(label),
        hint: say({ sentences }),
        note: noteOf(one),
        value,
        options,
        checkbox,
        checked: value === "yes",
      };
    });
  }

  /** The values of the fields that were typed in. */
  read(fields: Field[]): { values: Values; problems: FieldProblem[] } {
    const values: Values = {};
    const problems: FieldProblem[] = [];
    for (const one of fields) {
      const typed = this.#typed.get(one.name);
      if (typed === undefined || one.name in values) continue;
      const { value, problem } =
        !typed.trim() && one.initial === null
          ? { value: null, problem: undefined }
          : readTyped(one, typed, userLocale());
      if (problem) problems.push({ ...problem, field: one.name });
      else values[one.name] = value;
    }
    return { values, problems };
  }
}

/** A lone list that acts as soon as something is picked from it. */
export function picker(
  view: View,
  name: string,
  label: string,
  options: { value: string; label: string }[],
  current: string,
  picked: (value: string) => unknown,
): Control {
  const input = view.input(({ value }) => picked(value));
  return {
    id: view.id(name),
    input,
    label,
    options: options.map((option) => ({ ...option, selected: option.value === current })),
  };
}

export function checkbox(
  view: View,
  name: string,
  label: string,
  checked: boolean,
  set: (checked: boolean) => unknown,
): Control {
  return { id: view.id(name), input: view.input((box) => set(box.checked)), label, checkbox: true, checked };
}
