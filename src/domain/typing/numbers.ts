import { text, type Text } from "../../core/text";
import type { Currency } from "../../model/ports/adapter";

/** The most characters that a typed number or price may have. */
export const MAX_TYPED_LENGTH = 100;

/** Above this, a count of smallest coins may no longer be exact. */
const LARGEST = 1e12;

/** The ways to write a number: the whole part, then the decimals. The first that fits wins. */
const NOTATIONS = [
  /^([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
  /^([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,](\d+))?$/,
  /^(\d+|(?=[.,]))(?:[.,](\d+))?$/,
];

/** A thousand and more in much of Europe, and a little over one elsewhere. */
const AMBIGUOUS = /^[1-9]\d{0,2}\.\d{3}$/;
const RANGE = /\d[^\d-]*(?:[-–—~…]|\.\.| to )\D*\d/;
const NEGATIVE = /^\D*[-−–] ?[^\d ]*[.,]?\d|^\(.*\d.*\)$|\d ?[-−]$/;

/** A point straight after a letter ends an abbreviation, as in "Rs.300". */
const AMOUNT = /((?:(?<![\p{L}])[.,])?\d+(?:[.,'’]\d+| \d{3}(?!\d))*)/u;
const METAL = /^(platinum|gold|electrum|silver|copper)(?: pieces?| coins?)?$/;

/** As a spreadsheet writes a number in a "Scientific" cell, or one too long for its column: "3E+00". */
const SCIENTIFIC = /(?<![\d.,])(\d+(?:[.,]\d+)?)e([-+]?\d+)(?![.,]?\d)/gi;

/** Words that change the amount, and so cannot be taken for another name of a world's only coin. */
const NOT_THE_COIN = /^(?:[kmbcpx¢]|[scep]p|bn|mil|mio|pence|(?:cent|dozen|hundred|thousand|[mb]illion)s?)$/;

function inFull(_whole: string, digits: string, exponent: string): string {
  const value = Number(`${digits.replace(",", ".")}e${exponent}`);
  // Whatever is too large stays so, and is short enough to write.
  return writeNumber(Math.min(value, LARGEST + 1));
}

/** Evens out what keyboards and spreadsheets vary: spaces, invisible marks, wide characters, "300,-" and exponents. */
function tidy(typed: string): string {
  return typed
    .replace(/\p{Cf}/gu, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replace(/(\d)[.,][-–]+(?= |$)/, "$1")
    .replace(SCIENTIFIC, inFull)
    .trim();
}

function problemWith(typed: string): Text | undefined {
  if (typed.length > MAX_TYPED_LENGTH) return text("typed.tooLong", { limit: MAX_TYPED_LENGTH });
  const tidied = tidy(typed);
  if (!tidied) return text("typed.empty");
  return RANGE.test(tidied) ? text("typed.range", { typed }) : undefined;
}

function readDigits(digits: string, typed: string): number | Text {
  if (AMBIGUOUS.test(digits)) {
    const decimal = digits.endsWith("0") ? String(Number(digits)) : `${digits}0`;
    return text("typed.ambiguous", { typed, whole: digits.replace(".", ""), decimal });
  }
  const [, whole, decimals = "0"] = NOTATIONS.map((notation) => notation.exec(digits)).find(Boolean) ?? [];
  if (whole === undefined) return text("typed.notNumber", { typed });
  const value = Number(`${whole.replace(/\D/g, "")}.${decimals}`);
  return value > LARGEST ? text("typed.tooLarge", { typed }) : value;
}

/** A number in any common notation, or why it cannot be read. It may be negative, as a modifier is. */
export function readNumber(typed: string): number | Text {
  const problem = problemWith(typed);
  if (problem) return problem;
  const [, minus, digits = ""] = /^(?:([-−–])|\+)? ?(.*)$/.exec(tidy(typed)) ?? [];
  const value = readDigits(digits, typed);
  return minus && typeof value === "number" ? 0 - value : value;
}

/** Writes a number so that `readNumber` gives it back: three decimals alone would be ambiguous. */
export function writeNumber(value: number): string {
  const digits = value.toFixed(9).replace(/\.?0+$/, "");
  return /\.\d{3}$/.test(digits) ? `${digits}0` : digits;
}

/** A coin's name without its plural ending or its full stop. */
function stem(name: string): string {
  return name.toLowerCase().replace(/(?<=.)s?\.?$/, "");
}

/** "Gold Crowns" and "silver coins" are known by their first word. */
function worthOf(name: string, { coins }: Currency): number | undefined {
  const named = (wanted: string) =>
    coins.find(({ id, label, words = [] }) => [id, label, ...words].map(stem).includes(stem(wanted)));
  const [, first = ""] = /^(\p{L}+) \p{L}+$/u.exec(name) ?? [];
  return (named(name) ?? named(shortName(name)) ?? (first ? named(first) : undefined))?.worth;
}

function shortName(name: string): string {
  return METAL.test(name) ? `${name.charAt(0)}p` : name;
}

/** A price in the main currency, or why it cannot be read. Coins may be named before or after their amounts. */
export function readPrice(typed: string | number, currency: Currency): number | Text {
  if (typeof typed === "number") {
    if (Number.isNaN(typed)) return text("typed.notPrice", { typed: String(typed) });
    if (typed < 0) return text("typed.negative", { typed: String(typed) });
    return typed > LARGEST ? text("typed.tooLarge", { typed: String(typed) }) : typed;
  }
  const problem = problemWith(typed);
  if (problem) return problem;
  const tidied = tidy(typed).toLowerCase();
  if (NEGATIVE.test(tidied)) return text("typed.negative", { typed });

  // Words and amounts alternate, with a word, perhaps empty, at each end.
  const parts = tidied.split(AMOUNT);
  const amounts = parts.filter((_, index) => index % 2);
  const names = parts.filter((_, index) => index % 2 === 0).map((word) => word.replace(/(?:[ .,;+&]| and )+$/, ""));
  const spare = names[0] ? names.pop() : names.shift();
  if (spare || !amounts.length) return text("typed.notPrice", { typed });

  const coins = currency.coins.filter((coin) => !coin.fraction);
  const main = coins.find((coin) => coin.id === currency.main)?.worth ?? 1;
  let total = 0;
  for (const [index, digits] of amounts.entries()) {
    const name = names[index]?.trim() ?? "";
    const amount = readDigits(digits, typed);
    if (typeof amount !== "number") return amount;
    const alone = amounts.length === 1;
    const unnamed = alone ? main : undefined;
    let worth = name ? worthOf(name, currency) : unnamed;
    if (worth === undefined) {
      if (!/^[\p{L}\p{Sc}]+$/u.test(shortName(name))) return text("typed.notPrice", { typed });
      if (coins.length > 1 || !alone || NOT_THE_COIN.test(shortName(name))) {
        return text("typed.unknownCoin", { typed, name, coins: { list: coins.map((coin) => coin.label) } });
      }
      worth = main;
    }
    total += amount * worth;
  }
  return readPrice(Number((total / main).toPrecision(15)), currency);
}
