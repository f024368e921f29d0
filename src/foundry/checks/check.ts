import type { ItemSource } from "../../core/item-source";
import { same } from "../../core/json";
import type { Text } from "../../core/text";
import type { Scratch } from "../../model/ports/adapter";

export interface WorldScratch extends Scratch {
  /** Creates a world item, and gives its UUID. */
  item(source: Omit<ItemSource, "_id">): Promise<string>;
}

/** It throws when its assumption is false, and is skipped when the world lacks something that it needs. */
export type Trial = (scratch: WorldScratch) => Promise<void | "skipped"> | void | "skipped";

export interface WorldCheck {
  name: Text;
  run: Trial;
}

export interface CheckResult {
  name: Text;
  status: "passed" | "failed" | "skipped";
  detail: string;
}

/** The message is for a bug report, so it holds data and no words. */
export function expect(found: unknown, expected: unknown): void {
  if (!same(found, expected)) throw new Error(`${JSON.stringify(found)} ≠ ${JSON.stringify(expected)}`);
}

export function present<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`${what} = ${value}`);
  return value;
}
