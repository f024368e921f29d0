import { text, type Text } from "../../core/text";
import { DAY_MINUTES } from "../../rules/kit/days";
import { loosely } from "./loosely";
import { MAX_TYPED_LENGTH, readNumber } from "./numbers";

type Say = (words: Text) => string;

/** In minutes. A day is a working day, and a week has five of them. */
const UNITS = { days: DAY_MINUTES, hours: 60, minutes: 1, weeks: 5 * DAY_MINUTES };

const ENGLISH: Record<string, RegExp> = {
  minutes: /^(m|mins?|minutes?)$/,
  hours: /^(h|hrs?|hours?)$/,
  days: /^(d|(work(ing)?)?days?)$/,
  weeks: /^(w|wks?|(work)?weeks?)$/,
};

/** In English, or in the user's language. */
export function minutesIn(unit: string, say: Say): number | undefined {
  const word = loosely(unit);
  const isCalled = (name: string): boolean =>
    [1, 2].some((count) => loosely(say(text(`figures.units.${name}`, { count }))).replace(/\d/g, "") === word);
  return Object.entries(UNITS).find(([name]) => ENGLISH[name]?.test(word) || isCalled(name))?.[1];
}

/** "90", "2 hours" or "1 day 4 h", in whole minutes. */
export function readMinutes(typed: string, say: Say): number | Text {
  const plain = readNumber(typed);
  if (typeof plain === "number" || typed.length > MAX_TYPED_LENGTH) return plain;
  const [before, ...parts] = typed.split(/(\d+(?:[.,]\d+)?)/);
  let total = 0;
  for (let place = 0; place < parts.length; place += 2) {
    const [amount, unit] = [readNumber(parts[place] ?? ""), minutesIn(parts[place + 1] ?? "", say)];
    total += typeof amount === "number" && unit ? amount * unit : NaN;
  }
  return before?.trim() || !parts.length || Number.isNaN(total) ? text("typed.notTime", { typed }) : Math.round(total);
}

/** In the largest unit that makes it whole. */
export function writeMinutes(minutes: number, say: Say): string {
  const [name, unit = 1] = Object.entries(UNITS).find(([, size]) => minutes >= size && minutes % size === 0) ?? [];
  const count = minutes / unit;
  // A larger number would be written with a mark between its thousands.
  return count < 1000 ? say(text(`figures.units.${name ?? "minutes"}`, { count })) : String(minutes);
}
