import type { Bonus, Field } from "../../rules/field";
import { text, type Json, type Text, type Value } from "../../rules/text";
import type { Currency } from "../adapter";
import { readNumber, readPrice, writeNumber } from "./numbers";

// A field's value as people type it, in a form or a spreadsheet's cell.

export interface Tongue {
  currency: Currency;
  say(value: Value): string;
}

export type Typed = { value: Json; problem?: undefined } | { value?: undefined; problem: Text };

const YES = /^(y|yes|true|x|1|on)$/;
const NO = /^(n|no|false|0|off|-|)$/;

/** Ignores letter case, accents, spaces and punctuation. */
export function loosely(words: string): string {
  return words
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

function entries(typed: string): string[] {
  return typed
    .split(/[,;\n]/)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** "Mechanics 14", "Mechanics: 14" or "Mechanics". */
function named(entry: string): { name: string; number: number | null } {
  const [, name = entry, digits] = /^(.*?)[\s:=]*(?<![\p{L}\d])([-+−]?\s?\d+)$/u.exec(entry) ?? [];
  return { name: name.trim(), number: digits ? Number(digits.replace("−", "-").replace(/\s/, "")) : null };
}

function bonus(entry: string, expertWord: string): Json {
  const bare = entry.replace(/\s*\((.*)\)$/, (whole, word: string) =>
    loosely(word) === loosely(expertWord) ? "" : whole,
  );
  const { name, number } = named(bare);
  return { name, value: number, expert: bare !== entry || loosely(name) === loosely(expertWord) };
}

/** Reads what was typed. Whether the value is in range is for `readFields` to say. */
export function readTyped(field: Field, typed: string, { currency, say }: Tongue): Typed {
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
      return yes || no ? { value: yes } : wrong(text("workshop.notYesNo", { typed }));
    }
    case "select": {
      const is = (words: string): boolean => loosely(words) === loosely(trimmed);
      const option =
        field.options?.find(({ value }) => value === trimmed) ??
        field.options?.find(({ value, label }) => is(value) || is(say(label)));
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
      const value = field.type === "money" ? readPrice(trimmed, currency) : readNumber(trimmed);
      return typeof value === "number" ? { value } : wrong(value);
    }
  }
}

/** Writes a value so that `readTyped` gives it back. */
export function writeTyped(field: Field, value: Json | undefined, { say }: Pick<Tongue, "say">): string {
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
