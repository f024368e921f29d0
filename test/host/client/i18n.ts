import { expand, getProperty, type Data } from "../common/data";
import { strict } from "../common/strict";

const CORE = { Yes: "Yes", No: "No", Cancel: "Cancel", Close: "Close", Confirm: "Confirm", Save: "Save" };

/** A key has dots and no spaces. Foundry localises titles and labels that may be plain text, and so do we. */
const KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

const expansions = new WeakMap<Data, Data>();

/** Thousands of seats share one language file. */
function expanded(language: Data): Data {
  if (!expansions.has(language)) expansions.set(language, expand(language));
  return expansions.get(language) as Data;
}

export function createI18n(lang: string, ...languages: Data[]) {
  const files = [CORE, ...languages].map(expanded).reverse();
  const find = (key: string) => files.map((file) => getProperty(file, key)).find((text) => typeof text === "string");
  const has = (key: string) => find(key) !== undefined;

  function localize(key: string): string {
    const text = find(key);
    if (text !== undefined) return text;
    if (KEY.test(key)) throw new Error(`The language key "${key}" is missing.`);
    return key;
  }

  const format = (key: string, values: Data = {}) =>
    localize(key).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));

  return strict("game.i18n", { lang, has, localize, format });
}

export type I18n = ReturnType<typeof createI18n>;
