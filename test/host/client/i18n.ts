import { expand, getProperty, type Data } from "../common/data";
import { merge } from "../common/merge";
import { strict } from "../common/strict";

const CORE = { Yes: "Yes", No: "No", Cancel: "Cancel", Close: "Close", Confirm: "Confirm", Save: "Save" };

/** A key has dots and no spaces. Foundry localises titles and labels that may be plain text, and so do we. */
const KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

export function createI18n(...languages: Data[]) {
  const translations = languages.reduce<Data>((all, language) => merge(all, expand(language)), { ...CORE });
  const has = (key: string) => typeof getProperty(translations, key) === "string";

  function localize(key: string): string {
    const text = getProperty(translations, key);
    if (typeof text === "string") return text;
    if (KEY.test(key)) throw new Error(`The language key "${key}" is missing.`);
    return key;
  }

  const format = (key: string, values: Data = {}) =>
    localize(key).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));

  return strict("game.i18n", { lang: "en", has, localize, format });
}

export type I18n = ReturnType<typeof createI18n>;
