import type { Text, Value } from "../core/text";
import { isSecret, mayRead } from "../domain/users/secret";
import type { Currency } from "../model/ports/adapter";
import { inPresentWords } from "../model/records/former-words";
import { currentSystem } from "./system";

export const LANGUAGE_ROOT = "MAKE_AND_MEND";

const formats = new Map<string, Intl.NumberFormat>();

function number(value: number, options: Intl.NumberFormatOptions = {}): string {
  const key = game.i18n.lang + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(game.i18n.lang, { maximumFractionDigits: 2, ...options });
  formats.set(key, format);
  return format.format(value);
}

function unit(value: number, name: string): string {
  return number(value, { style: "unit", unit: name, unitDisplay: "long", maximumFractionDigits: 1 });
}

/** In the main coin and the everyday ones below it. What is less than a coin shows as decimals of the last. */
export function sayMoney(amount: number, { coins, main }: Currency = currentSystem().currency()): string {
  const top = coins.find(({ id }) => id === main)?.worth ?? 1;
  const shown = coins.filter(({ id, worth, rare, fraction }) => id === main || (worth < top && !rare && !fraction));
  let left = Number((amount * top).toFixed(6));
  const parts = shown.flatMap(({ label, singular = label, worth }, place) => {
    const count = place === shown.length - 1 ? left / worth : Math.floor(left / worth);
    left -= count * worth;
    return count || (!amount && !place)
      ? say({
          key: "coins",
          values: { amount: number(count, { maximumFractionDigits: 4 }), coin: count === 1 ? singular : label },
        })
      : [];
  });
  return parts.join(" ");
}

function sayTime(minutes: number, day = Infinity): string {
  if (minutes >= day) return say({ key: "workingDays", values: { count: Math.round((10 * minutes) / day) / 10 } });
  const [hours, rest] = [Math.floor(Math.round(minutes) / 60), Math.round(minutes) % 60];
  return [hours ? unit(hours, "hour") : [], rest || !hours ? unit(rest, "minute") : []].flat().join(" ");
}

/** A chance that is not quite none, or not quite all, is never rounded to either. */
function sayPercent(percent: number): string {
  const shown = (value: number): string => number(value / 100, { style: "percent", maximumFractionDigits: 1 });
  if (percent > 1e-9 && percent < 0.1) return `< ${shown(0.1)}`;
  return percent > 99.9 && percent < 100 - 1e-9 ? `> ${shown(99.9)}` : shown(percent);
}

function phrase({ key, values }: Text): string {
  const count = values?.count;
  const forms = typeof count === "number" ? [`.${new Intl.PluralRules(game.i18n.lang).select(count)}`, ".other"] : [];
  const paths = [key, `former.${key}`].flatMap((path) =>
    ["", ...forms].map((form) => `${LANGUAGE_ROOT}.${path}${form}`),
  );
  const found = paths.find((candidate) => game.i18n.has(candidate));
  if (!found) console.error(`The language file has no ${paths[0]}.`);
  return found ? game.i18n.localize(found) : key;
}

/** Plain text in the user's language, with the secrets that they may read. Whoever shows it as HTML escapes it. */
export function say(value: Value): string {
  if (typeof value !== "object" || !value) return typeof value === "number" ? number(value) : String(value);
  if (isSecret(value) && mayRead(value, game.user)) return say(value.secret.words);
  if ("money" in value) return sayMoney(value.money);
  if ("minutes" in value) return sayTime(value.minutes, value.day);
  if ("percent" in value) return sayPercent(value.percent);
  if ("signed" in value) return number(value.signed, { signDisplay: "always" });
  if ("list" in value) return new Intl.ListFormat(game.i18n.lang, { type: "unit" }).format(value.list.map(say));
  if ("sentences" in value) return value.sentences.map(say).join(" ");
  const words = inPresentWords(value);
  // One pass, so that braces in a user's text are never taken for a placeholder.
  return phrase(words).replace(/\{(\w+)\}/g, (whole, name: string) =>
    words.values?.[name] === undefined ? whole : say(words.values[name]),
  );
}

export function t(key: string, values?: Text["values"]): string {
  return say({ key, values });
}
