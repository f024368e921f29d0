import { bothNames } from "../../core/babele";
import { groupedBy } from "../../core/groups";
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

/** Items by their typed names. A translated one is also under its original name. */
export function byTypedName(items: ItemData[]): Map<string, ItemData[]> {
  const named = items.flatMap((item) => bothNames(item.source).map((name) => ({ name: foldTypedName(name), item })));
  return new Map([...groupedBy(named, ({ name }) => name)].map(([name, all]) => [name, all.map(({ item }) => item)]));
}
