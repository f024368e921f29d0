import type { Json } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Currency } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { Bonus, Field } from "../../rules/contract/field";
import { loosely } from "./loosely";
import { readNumber, readPrice, writeNumber } from "./numbers";
import { rarityNamed } from "./rarities";
import { readMinutes } from "./times";

// A field's value as people type it, in a form or a spreadsheet's cell.

export interface Locale {
  currency: Currency;
  say(words: Text): string;
}

export function localeOf({ system, world }: Env): Locale {
  return { currency: system.currency(), say: world.say };
}

export type Typed = { value: Json; problem?: undefined } | { value?: undefined; problem: Text };

const YES = /^(y|yes|true|x|1|on)$/;
const NO = /^(n|no|false|0|off|-|)$/;

/** On one line, with plain single spaces, whatever kind was pasted in. */
export function singleSpaced(words: string): string {
  return words
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Short enough to quote in a message. */
export function clipped(words: string, length = 100): string {
  return words.length > length ? `${words.slice(0, length)}…` : words;
}

function entries(typed: string): string[] {
  return typed
    .split(/[,;\n]/)
    .map(singleSpaced)
    .filter(Boolean);
}

/** "Mechanics 14", "Mechanics: 14" or "Mechanics". */
function named(entry: string): { name: string; number: number | null } {
  const digits = /(?<![\p{L}\d])[-+−]? ?\d+$/u.exec(entry);
  if (!digits) return { name: entry, number: null };
  return {
    // The lookbehind keeps a long run of these from being tried at each of its characters.
    name: entry.slice(0, digits.index).replace(/(?<![ :=])[ :=]+$/, ""),
    number: Number(digits[0].replace("−", "-").replace(" ", "")),
  };
}

function bonus(entry: string, expertWord: string): Json {
  const open = entry.endsWith(")") ? entry.lastIndexOf("(") : -1;
  const marked = open >= 0 && loosely(entry.slice(open)) === loosely(expertWord);
  const bare = marked ? entry.slice(0, open).trim() : entry;
  const { name, number } = named(bare);
  return { name, value: number, expert: marked || loosely(name) === loosely(expertWord) };
}

/** A difficulty is often typed as "DC 15". */
function readAmount({ type }: Field, typed: string, currency: Currency): number | Text {
  return type === "money" ? readPrice(typed, currency) : readNumber(typed.replace(/^DC:? ?(?=\d)/i, ""));
}

/** Reads what was typed. Whether the value is in range is for `readFields` to say. */
export function readTyped(field: Field, typed: string, { currency, say }: Locale): Typed {
  const trimmed = typed.trim();
  const wrong = (why: Text): Typed => ({ problem: text("workshop.inField", { field: field.label, why }) });
  switch (field.type) {
    case "text":
    case "formula":
      return { value: trimmed || (field.initial === null ? null : "") };
    case "boolean": {
      const word = trimmed.toLowerCase();
      const [yes, no] = [
        YES.test(word) || word === say(text("workshop.yes")),
        NO.test(word) || word === say(text("workshop.no")),
      ];
      return yes || no ? { value: yes } : wrong(text("workshop.notYesNo", { typed: clipped(typed) }));
    }
    case "select": {
      const wanted = loosely(trimmed);
      const is = (words: string): boolean => loosely(words) === wanted;
      const option =
        field.options?.find(({ value }) => value === trimmed) ??
        field.options?.find(({ value, label }) => is(value) || is(say(label))) ??
        field.options?.find(({ value }) => value === rarityNamed(wanted));
      return { value: option?.value ?? (trimmed || null) };
    }
    case "words":
      return { value: entries(trimmed) };
    case "skills":
      return {
        value: entries(trimmed)
          .map(named)
          .map(({ name, number }) => ({ name, target: number })),
      };
    case "bonuses":
      return { value: entries(trimmed).map((entry) => bonus(entry, say(text("workshop.expert")))) };
    default: {
      if (!trimmed) return { value: null };
      const value = field.unit ? readMinutes(trimmed, say) : readAmount(field, trimmed, currency);
      return typeof value === "number" ? { value } : wrong(value);
    }
  }
}

/** Writes a value so that `readTyped` gives it back. */
export function writeTyped(field: Field, value: Json | undefined, { say }: Pick<Locale, "say">): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return writeNumber(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!Array.isArray(value)) return String(value);
  const entry = (part: Json): string => {
    if (field.type === "words") return String(part);
    const { name, target, value: size, expert } = part as Partial<Bonus> & { target?: number | null };
    const number = size === undefined ? (target ?? "") : `${size < 0 ? "" : "+"}${size}`;
    return `${name} ${number}`.trim() + (expert ? ` (${say(text("workshop.expert"))})` : "");
  };
  return value.map(entry).join(", ");
}
