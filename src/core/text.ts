/**
 * Words that are not yet in any language. `key` lies under `MAKE_AND_MEND` in the language file. With a `count` among
 * the values, the key may hold plural forms (`one`, `other`).
 */
export type Text = { key: string; values?: Record<string, Value> };

/**
 * A string is shown as it is. `money` is in the main currency, and `percent` runs from 0 to 100. With `day`, the
 * minutes in a working day, a long time is shown in days.
 */
export type Value =
  | string
  | number
  | Text
  | { money: number }
  | { minutes: number; day?: number }
  | { percent: number }
  | { signed: number }
  | { list: Value[] }
  | { sentences: Text[] };

export function text(key: string, values?: Record<string, Value>): Text {
  return values ? { key, values } : { key };
}
