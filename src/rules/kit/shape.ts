import { isRecord } from "../../core/json";
import { isLike } from "../contract/values";

/** Each part of a shape may be null. */
export type Parts<Shape> = { [Name in keyof Shape]: Shape[Name] | null };

/** A fact from a game system, with null for each part that is absent or not built like the sample's. */
export function partsOf<Shape extends object>(fact: unknown, sample: Shape): Parts<Shape> {
  const found = isRecord(fact) ? fact : {};
  const parts = Object.entries(sample).map(([name, part]) => [name, isLike(found[name], part) ? found[name] : null]);
  return Object.fromEntries(parts) as Parts<Shape>;
}
