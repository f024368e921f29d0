import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { foldName, isInWorld, isPacked } from "../items/identity";

/** A typed name as it is compared. Word processors and phones put in curly quotes and long dashes unasked. */
export function foldTypedName(name: string): string {
  return foldName(name)
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-");
}

/** Of namesakes, the first of these that any fit: a thing before a spell, and a loose one before a pack's contents. */
export function likeliest(env: Env, namesakes: ItemData[]): ItemData[] {
  const preferences = [
    (item: ItemData) => env.system.facts(item) !== undefined,
    (item: ItemData) => !isPacked(env, item),
    isInWorld,
  ];
  return preferences.reduce((left, fits) => (left.some(fits) ? left.filter(fits) : left), namesakes);
}
