// The Babele module translates compendiums in each client, and keeps the original name beside the translation.

import { stringAt } from "./paths";

export const ORIGINAL_NAME_PATH = "flags.babele.originalName";

export function originalName(source: object): string | undefined {
  return stringAt(source, ORIGINAL_NAME_PATH) || undefined;
}

/** A document's name and, if that is a translation, the original. */
export function bothNames(source: { name?: unknown }, name = String(source.name)): string[] {
  const original = originalName(source);
  return original && original !== name ? [name, original] : [name];
}
