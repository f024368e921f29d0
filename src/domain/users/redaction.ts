import { text, type Text, type Value } from "../../core/text";
import type { Redaction } from "../../model/ports/context";
import { isSecret, secret } from "./secret";

function redactValue(value: Value, redaction: Redaction): Value {
  const { name, alias, readers } = redaction;
  if (typeof value !== "object") return value === name && name !== alias ? secret(value, readers, alias) : value;
  if ("money" in value || "minutes" in value) return secret(value, readers, text("secret.amount"));
  if ("list" in value) return { list: value.list.map((entry) => redactValue(entry, redaction)) };
  if ("sentences" in value) return { sentences: value.sentences.map((entry) => redact(entry, redaction)) };
  return "key" in value ? redact(value, redaction) : value;
}

export function redact(words: Text, redaction: Redaction | undefined): Text {
  if (!redaction || !words.values) return words;
  const values = Object.entries(words.values).map(([name, value]) => [name, redactValue(value, redaction)]);
  const inner = isSecret(words) && { secret: { ...words.secret, words: redact(words.secret.words, redaction) } };
  return { ...words, ...inner, values: Object.fromEntries(values) as Text["values"] };
}
