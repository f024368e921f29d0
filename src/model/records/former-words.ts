import { text, type Text, type Value } from "../../core/text";

type Values = Record<string, Value>;

/** Texts are stored as a key and values, in cards, steps and requests. These are the ones that earlier versions stored otherwise. */
const FORMER: Record<string, (values: Values) => Text> = {
  "salvage.done": (values) => text("salvage.done", { what: text("salvage.materials", values), ...values }),
  "request.noSource": () => text("former.noSource"),
  "request.ownPrice": (values) => text("former.ownPrice", values),
  "request.ownRarity": () => text("former.ownRarity"),
  "ashen-age.scroungeRequest": (values) => text("former.scrounging", values),
  "formula.from": (values) => text("former.from", values),
  "formula.unnamed": () => text("former.unnamed"),
  "formula.canMake": (values) => text(values.name ? "formula.canMake" : "former.canMake", values),
  plain: (values) => text("plain", { text: "", ...values }),
  "downtime.paused": () => text("downtime.stopped"),
};

export function inPresentWords(words: Text): Text {
  return Object.hasOwn(FORMER, words.key) ? (FORMER[words.key]?.(words.values ?? {}) ?? words) : words;
}
