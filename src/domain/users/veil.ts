import { text, type Text, type Value } from "../../core/text";
import type { Veil } from "../../model/ports/context";
import { isSecret, secret } from "./secret";

function veiledValue(value: Value, veil: Veil): Value {
  const { name, alias, readers } = veil;
  if (typeof value !== "object") return value === name && name !== alias ? secret(value, readers, alias) : value;
  if ("money" in value || "minutes" in value) return secret(value, readers, text("secret.amount"));
  if ("list" in value) return { list: value.list.map((entry) => veiledValue(entry, veil)) };
  if ("sentences" in value) return { sentences: value.sentences.map((entry) => veiled(entry, veil)) };
  return "key" in value ? veiled(value, veil) : value;
}

export function veiled(words: Text, veil: Veil | undefined): Text {
  if (!veil || !words.values) return words;
  const values = Object.entries(words.values).map(([name, value]) => [name, veiledValue(value, veil)]);
  const inner = isSecret(words) && { secret: { ...words.secret, words: veiled(words.secret.words, veil) } };
  return { ...words, ...inner, values: Object.fromEntries(values) as Text["values"] };
}
