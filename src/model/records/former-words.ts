import { text, type Text, type Value } from "../../core/text";

type Values = Record<string, Value>;

/**
 * Cards, steps and requests store a text as its key and values. Keys that are no longer used stay in the language file,
 * under `former`. These are the texts whose values were once others.
 */
const FORMER: Record<string, (values: Values) => Text> = {
  "salvage.done": (values) => text("salvage.done", { what: text("salvage.materials", values), ...values }),
  "formula.canMake": (values) => text(values.name ? "formula.canMake" : "former.formula.canMake", values),
  plain: (values) => text("plain", { text: "", ...values }),
};

export function inPresentWords(words: Text): Text {
  return Object.hasOwn(FORMER, words.key) ? (FORMER[words.key]?.(words.values ?? {}) ?? words) : words;
}
