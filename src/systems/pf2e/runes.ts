import type { Json, Values } from "../../core/json";
import { valueAt, withValues } from "../../core/paths";
import { text, type Text } from "../../core/text";
import type { Enchantment, Etching, Lookup, Placing } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asNumber, asString, derived, stored } from "../common/read";
import { facts, HIT_POINTS, hitPointsOf, slugOf } from "./items";
import { fitsUsage, runeIn, type Rune } from "./rune-kinds";
import { goldPiece, systemId, systemSetting } from "./starfinder";

// A rune on an item is no item: it is a rank, or a key in a list, under `system.runes`.

const pathOf = ({ field }: Rune): string => `system.runes.${field}`;
const propertiesOf = (item: ItemData): string[] => asList(stored(item, "runes.property")).map(asString).filter(Boolean);
const potencyOf = (item: ItemData): number => asNumber(stored(item, "runes.potency"));
const priceOf = (item: ItemData): number => facts(item)?.price ?? 0;
const nameOf = (item: ItemData): string => item.name ?? item.source.name;

/** The levels at which Automatic Bonus Progression gives each step of potency. */
const AUTOMATIC_POTENCY: Record<string, number[]> = { weapon: [2, 10, 16], armor: [5, 11, 18] };

/** How many property runes it holds. */
function slotsOf(world: Lookup, item: ItemData): number {
  const bearer = world.actor(item.actor ?? "");
  const isExempt = valueAt(bearer?.source, `flags.${systemId()}.disableABP`) === true;
  const isAutomatic = (systemSetting("automaticBonusVariant") ?? "noABP") !== "noABP" && !isExempt;
  const level = asNumber(bearer && derived(bearer, "details.level.value"), 20);
  const automatic = AUTOMATIC_POTENCY[item.source.type]?.filter((from) => from <= level).length ?? 0;
  return (isAutomatic ? automatic : potencyOf(item)) + Number(stored(item, "material.type") === "orichalcum");
}

function priceWith(world: Lookup, item: ItemData, { fields }: Etching): number {
  return priceOf(world.prepare(withValues(item.source, fields)));
}

/** Which of the rune's grades the item has, weakest first; -1 for none. */
function gradeOn(rune: Rune, item: ItemData): number {
  if (rune.field !== "property") return asNumber(stored(item, `runes.${rune.field}`)) - 1;
  return rune.grades.findIndex(({ values }) => propertiesOf(item).some((key) => values.includes(key)));
}

/** Puts a grade in the place of whichever is there, or with none, takes that off. */
function written(rune: Rune, item: ItemData, value?: string | number): Etching {
  const others = propertiesOf(item).filter((key) => !rune.grades.some(({ values }) => values.includes(key)));
  const now: Json = rune.field === "property" ? [...others, ...(value ? [value] : [])] : (value ?? 0);
  return {
    fields: { [pathOf(rune)]: now },
    effects: [],
    requires: { "system.runes": (stored(item, "runes") ?? null) as Json },
  };
}

/** What to store for the rune; undefined if the system does not know it. It prices every property rune that it knows and has room for. */
function valueFor(world: Lookup, rune: Rune, item: ItemData): string | number | undefined {
  const values = rune.grades[rune.grade]?.values ?? [];
  if (rune.field !== "property") return values[0];
  const bare = world.prepare(withValues(item.source, { "system.runes.potency": 1, "system.runes.property": [] }));
  return values.find((key) => priceWith(world, bare, written(rune, bare, key)) > priceOf(bare));
}

/** A reinforcing rune changes a shield's Hit Points along with their maximum. */
function withHitPoints(world: Lookup, item: ItemData, etching: Etching): Etching {
  const [before, after] = [item, world.prepare(withValues(item.source, etching.fields))].map(hitPointsOf);
  if (!before || !after || before.max === after.max) return etching;
  const value = Math.max(1, before.value + after.max - before.max);
  return { ...etching, fields: { ...etching.fields, [HIT_POINTS]: value } };
}

function weakerOn(world: Lookup, rune: Rune, item: ItemData): { name: string; price: number } | null {
  const grade = rune.grades[gradeOn(rune, item)];
  if (!grade) return null;
  // The system adds up the prices of an item's runes.
  const price = grade.price ? grade.price * goldPiece() : priceOf(item) - priceWith(world, item, written(rune, item));
  return { name: grade.name, price };
}

function misfitOf(world: Lookup, entry: ItemData, rune: Rune, { base, from }: Placing): Text | undefined {
  const names = { name: nameOf(base), enchantment: entry.source.name };
  const held = gradeOn(rune, base);
  const isProperty = rune.field === "property";
  if (!fitsUsage(entry, base) || (isProperty && stored(base, "specific"))) return text("product.misfit", names);
  if (held >= rune.grade) return text("product.alreadyHas", names);
  if (held >= 0 && from) return text("product.occupied", names);
  return valueFor(world, rune, base) ? undefined : text("product.unknownRune", { name: entry.source.name });
}

function lackOfRoom(world: Lookup, rune: Rune, base: ItemData): Text | undefined {
  const count = slotsOf(world, base);
  const isFull = rune.field === "property" && gradeOn(rune, base) < 0 && propertiesOf(base).length >= count;
  return isFull ? text("product.runesFull", { name: nameOf(base), count }) : undefined;
}

const isRunestone = (entry: ItemData, item: ItemData): boolean =>
  item.source.type === "equipment" && slugOf(item) === slugOf(entry);

function removalFrom(world: Lookup, entry: ItemData, rune: Rune, item: ItemData): Etching | undefined {
  if (isRunestone(entry, item)) return { fields: {}, effects: [], requires: {}, usesUp: true };
  const isOnIt = fitsUsage(entry, item) && gradeOn(rune, item) === rune.grade;
  return isOnIt ? withHitPoints(world, item, written(rune, item)) : undefined;
}

function runeFact(world: Lookup, entry: ItemData, rune: Rune, { base, from }: Placing): Values {
  return {
    name: entry.source.name,
    level: asNumber(derived(entry, "level.value")),
    price: priceOf(entry),
    onto: { name: nameOf(base) },
    replaces: weakerOn(world, rune, base),
    movedFrom: from ? nameOf(from) : null,
    isLoose: from !== undefined && isRunestone(entry, from),
  };
}

export function enchantments(world: Lookup, entry: ItemData): Enchantment[] {
  const rune = runeIn(entry, slugOf(entry));
  if (!rune) return [];
  const price = priceOf(entry);
  const enchantment: Enchantment = {
    name: entry.source.name,
    goesOn: "carried",
    without: text("product.loose"),
    bases: [],
    misfit: (placing) => misfitOf(world, entry, rune, placing),
    obstacle: ({ base }) => lackOfRoom(world, rune, base),
    price: ({ base, from }) => (from ? price / 10 : price - (weakerOn(world, rune, base)?.price ?? 0)) || null,
    etching: ({ base }) => withHitPoints(world, base, written(rune, base, valueFor(world, rune, base))),
    removal: (item) => removalFrom(world, entry, rune, item),
    facts: (placing) => ({ rune: runeFact(world, entry, rune, placing) }),
  };
  return [enchantment];
}
