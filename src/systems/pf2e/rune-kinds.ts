import type { ItemData } from "../../model/ports/world";
import { asList, asString, stored } from "../common/read";

export interface Rune {
  /** Its field under `system.runes`. */
  field: string;
  /** The runes of its kind, weakest first, with what one release of the system or another stores for each. */
  grades: { name: string; values: (string | number)[]; price?: number }[];
  /** Its own place among them. */
  grade: number;
}

const POTENCIES = ["1", "2", "3", "mythic"];
const STRENGTHS = ["", "greater", "major", "mythic"];

/** By the start of their slugs: the field, and the end of each grade's slug with its price in gold. */
const FUNDAMENTAL: Record<string, [field: string, endings: string[], prices: number[]]> = {
  "weapon-potency": ["potency", POTENCIES, [35, 935, 8935, 70_000]],
  "armor-potency": ["potency", POTENCIES, [160, 1060, 20_560, 70_000]],
  striking: ["striking", STRENGTHS, [65, 1065, 31_065, 70_000]],
  resilient: ["resilient", STRENGTHS, [340, 3440, 49_440, 70_000]],
  "reinforcing-rune": [
    "reinforcing",
    ["minor", "lesser", "moderate", "greater", "major", "supreme"],
    [75, 300, 900, 2500, 8000, 32_000],
  ],
};

const PROPERTY_GRADES = ["lesser", "", "moderate", "greater", "major", "true"];

/** The remaster renamed these runes, and the system may keep them under their old keys. */
const OLD_KEYS: Record<string, string> = {
  animated: "dancing",
  quickstrike: "speed",
  "spell-reservoir": "spell-storing",
  vitalizing: "disrupting",
};

const usageOf = (entry: ItemData): string => asString(stored(entry, "usage.value"));
const camelCase = (slug: string): string => slug.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
const joined = (...words: string[]): string => words.filter(Boolean).join("-");
const titled = (slug: string): string => slug.replace(/-/g, " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

function keysOf(kind: string, grade: string): string[] {
  return [kind, OLD_KEYS[kind]].flatMap((key) => (key ? camelCase(joined(grade, key)) : []));
}

/** A slug ends with its grade, unless that is "mythic". */
function kindAndGrade(slug: string): [kind: string, ending: string] {
  if (slug.startsWith("mythic-")) return [slug.replace("mythic-", ""), "mythic"];
  const [, kind = "", ending = ""] =
    /^(.*?)(?:-(\d|minor|lesser|moderate|greater|major|supreme|true))?$/.exec(slug) ?? [];
  return [kind, ending];
}

/** The rune that an entry stands for, such as "flaming-greater", which is stored as `greaterFlaming`. */
export function runeIn(entry: ItemData, slug: string): Rune | undefined {
  if (entry.source.type !== "equipment" || !usageOf(entry).startsWith("etched-onto")) return undefined;
  const [kind, ending] = kindAndGrade(slug);
  const [field = "property", endings = PROPERTY_GRADES, prices] = FUNDAMENTAL[kind] ?? [];
  const grades = endings.map((one, place) => ({
    name: titled(joined(kind, one)),
    values: prices ? [place + 1] : keysOf(kind, one),
    price: prices?.[place],
  }));
  return endings.includes(ending) ? { field, grades, grade: endings.indexOf(ending) } : undefined;
}

const ARMOUR_WORDS = { light: /light|-lm-/, medium: /med|-lm-/, heavy: /heavy/ };
const DAMAGE_WORDS = { bludgeoning: /bludgeoning/, piercing: /piercing/, slashing: /slashing/ };

/** Where the usage names some of a table's kinds, the item must be of one. */
function isAmong(usage: string, words: Record<string, RegExp>, kind: unknown): boolean {
  const named = Object.entries(words).flatMap(([key, word]) => (word.test(usage) ? key : []));
  return !named.length || named.includes(asString(kind));
}

/** A usage reads like "etched-onto-a-slashing-melee-weapon". */
export function fitsUsage(entry: ItemData, item: ItemData): boolean {
  const usage = usageOf(entry);
  const [type = "weapon"] = /shield|armor/.exec(usage) ?? [];
  if (item.source.type !== type) return false;
  if (type !== "weapon") return isAmong(usage, ARMOUR_WORDS, stored(item, "category"));
  const isThrown = asList(stored(item, "traits.value")).some((trait) => asString(trait).startsWith("thrown"));
  if (usage.includes("melee") && stored(item, "range")) return false;
  if (usage.includes("thrown") && !isThrown) return false;
  return isAmong(usage, DAMAGE_WORDS, stored(item, "damage.damageType"));
}
