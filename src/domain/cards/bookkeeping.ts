import { isRecord } from "../../core/json";
import type { Text } from "../../core/text";

type Bookkeeping = Text & { bookkeeping: true };

/** Marks a sentence that only accounts for what went as agreed, or is over and done with. A card folds it away. */
export function bookkeeping(words: Text): Bookkeeping {
  return { ...words, bookkeeping: true };
}

export function isBookkeeping(words: unknown): boolean {
  return isRecord(words) && words.bookkeeping === true;
}

function without(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((entry) => !isBookkeeping(entry)).map(without);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, without(entry)]));
}

/** The words with no such sentence left in them, at any depth. */
export function withoutBookkeeping(words: Text): Text {
  return without(words) as Text;
}
