import { valueAt } from "../../ledger/paths";
import type { Values } from "../../rules/text";
import { isRecord } from "../../rules/values";
import { readNumber, writeNumber } from "../../workshop/typing/numbers";
import { FLAGS } from "../read";
import type { PathName, Setup } from "./setup";

/** What systems also call a field. */
const ALIASES: Partial<Record<PathName, string[]>> = {
  price: ["cost"],
  quantity: ["qty", "amount"],
  health: ["hp"],
};

/** Where to look for a field, best first. Our own flag holds what the system has no place for. */
export function placesFor({ paths }: Setup, name: PathName): string[] {
  const mapped = paths[name];
  if (mapped) return [mapped];
  const guesses = [name, ...(ALIASES[name] ?? [])].flatMap((key) => [
    `system.${key}`,
    `system.attributes.${key}`,
    `system.attributes.${key.charAt(0).toUpperCase()}${key.slice(1)}`,
  ]);
  return [...guesses, `${FLAGS}.${name}`];
}

/** Many systems wrap a number as `{value}`, and a GM may name either. */
export const unwrapped = (source: unknown, path: string): string =>
  isRecord(valueAt(source, path)) ? `${path}.value` : path;

/** The first of these paths that the document has. */
export const pathIn = (source: object, places: string[]): string | undefined =>
  places.map((path) => unwrapped(source, path)).find((path) => valueAt(source, path) !== undefined);

export function numberIn(value: unknown): number | undefined {
  const number = typeof value === "string" ? readNumber(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** The changes that put a value in a field. Text stays text, and a missing field is made. */
export function writeField(systemId: string, source: object, places: string[], value: number | string): Values {
  const found = pathIn(source, places);
  if (found) {
    const asText = typeof value === "number" && typeof valueAt(source, found) === "string";
    return { [found]: asText ? writeNumber(value) : value };
  }
  // Simple Worldbuilding shows any attribute that has a type, and lists its groups apart.
  const attribute = systemId === "worldbuilding" && places.find((path) => path.startsWith("system.attributes."));
  if (!attribute) return { [places.at(-1)!]: value };
  const path = attribute.replace(/\.value$/, "");
  const [, , group = "", inner] = path.split(".");
  const dtype = typeof value === "number" ? "Number" : "String";
  return {
    [`${path}.value`]: value,
    [`${path}.dtype`]: dtype,
    ...(inner && { [`${path}.group`]: group, [`system.groups.${group}.key`]: group }),
  };
}
