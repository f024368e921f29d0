import { isRecord, type Json, type Values } from "../../core/json";
import { valueAt } from "../../core/paths";
import { canWrite } from "../../domain/settings/can-write";
import { readNumber, writeNumber } from "../../domain/typing/numbers";
import type { Currency } from "../../model/ports/adapter";
import type { Bonuses } from "../../rules/contract/wear";
import { asRecord, FLAGS } from "../common/read";
import { coinNamed, type Coin } from "./coins";
import { BONUS_PATHS, type PathName, type Setup } from "./setup";

/** What systems call a field. The others are read only where the GM has mapped them. */
const USUAL_NAMES: Partial<Record<PathName | "price", string[]>> = {
  price: ["price", "cost"],
  quantity: ["quantity", "qty", "amount"],
  rarity: ["rarity"],
  ml: ["ml"],
  size: ["size"],
  category: ["category"],
  weight: ["weight"],
  health: ["health", "hp"],
};

/** Our own flag holds what the system has no place for. */
export const ownFlag = (name: PathName | "price"): string => `${FLAGS}.${name}`;

export const guessesFor = (name: PathName | "price"): string[] =>
  (USUAL_NAMES[name] ?? []).flatMap((key) => [
    `system.${key}`,
    `system.attributes.${key}`,
    `system.attributes.${key.charAt(0).toUpperCase()}${key.slice(1)}`,
  ]);

/** Where to look for a field, best first. */
export function placesFor({ paths }: Setup, name: PathName): string[] {
  const mapped = paths[name];
  if (mapped) return [mapped];
  return name in USUAL_NAMES ? [...guessesFor(name), ownFlag(name)] : [];
}

/** Many systems wrap a number as `{value}`, and a GM may name either. */
export const unwrapped = (source: unknown, path: string): string =>
  isRecord(valueAt(source, path)) ? `${path}.value` : path;

/** The first of these paths that the document has. */
export const pathIn = (source: object, places: string[]): string | undefined =>
  places.map((path) => unwrapped(source, path)).find((path) => valueAt(source, path) !== undefined);

export const readField = (source: object, setup: Setup, name: PathName): unknown =>
  valueAt(source, pathIn(source, placesFor(setup, name)) ?? "");

/** The fields in a group such as `{gp, sp, cp}` that are named after coins, dearest first. */
export function coinFields(source: object, group: string, currency: Currency): { coin: Coin; path: string }[] {
  const fields = Object.keys(asRecord(valueAt(source, group))).flatMap((key) => {
    const coin = coinNamed(currency, key);
    const path = coin && pathIn(source, [`${group}.${key}`]);
    return path ? { coin, path } : [];
  });
  return fields.sort((a, b) => b.coin.worth - a.coin.worth);
}

export function numberIn(value: unknown): number | undefined {
  const number = typeof value === "string" ? readNumber(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** A number for a field that exists. Text stays text. */
export const likeStored = (source: object, path: string, value: number): Json =>
  typeof valueAt(source, path) === "string" ? writeNumber(value) : value;

/** The change to a field that the document has; undefined when it has none that can be written. */
export function writeField(source: object, places: string[], value: number): Values | undefined {
  const path = pathIn(source, places);
  return path && canWrite(source, path) ? { [path]: likeStored(source, path, value) } : undefined;
}

export function withBonuses(source: object, setup: Setup, bonuses: Bonuses): Values {
  const fields = Object.entries(BONUS_PATHS).flatMap(([bonus, name]) => {
    const by = bonuses[bonus as keyof Bonuses];
    const plain = numberIn(readField(source, setup, name));
    return by && plain !== undefined
      ? Object.entries(writeField(source, placesFor(setup, name), plain + by) ?? {})
      : [];
  });
  return Object.fromEntries(fields);
}
