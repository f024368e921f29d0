import type { Json, Values } from "../../core/json";
import { withValues } from "../../core/paths";
import { text, type Text } from "../../core/text";
import type { Enchantment, Etching, Lookup, Placing } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asNumber, asString, derived, stored } from "../common/read";
import { facts, slugOf } from "./items";
import { fitsUsage, runeIn, type Rune } from "./rune-kinds";

// A rune on an item is no item: it is a rank, or a key in a list, under `system.runes`.

const pathOf = ({ field }: Rune): string => `system.runes.${field}`;
const propertiesOf = (item: ItemData): string[] => asList(stored(item, "runes.property")).map(asString).filter(Boolean);
const potencyOf = (item: ItemData): number => asNumber(stored(item, "runes.potency"));
const priceOf = (item: ItemData): number => facts(item)?.price ?? 0;
const nameOf = (item: ItemData): string => item.name ?? item.source.name;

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

/** What to store for the rune; undefined if the system does not know it. It prices every property rune that it knows. */
function valueFor(world: Lookup, rune: Rune, item: ItemData): string | number | undefined {
  const values = rune.grades[rune.grade]?.values ?? [];
  if (rune.field !== "property") return values[0];
  return values.find((key) => priceWith(world, item, written(rune, item, key)) > priceOf(item));
}

function weakerOn(world: Lookup, rune: Rune, item: ItemData): { name: string; price: number } | null {
  const grade = rune.grades[gradeOn(rune, item)];
  if (!grade) return null;
  // The system adds up the prices of an item's runes.
  const price = grade.price ?? priceOf(item) - priceWith(world, item, written(rune, item));
  return { name: grade.name, price };
}

function misfitOf(world: Lookup, entry: ItemData, rune: Rune, { base, from }: Placing): Text | undefined {
  const names = { name: nameOf(base), enchantment: entry.source.name };
  const held = gradeOn(rune, base);
  const isProperty = rune.field === "property";
  if (!fitsUsage(entry, base) || (isProperty && stored(base, "specific"))) return text("product.misfit", names);
  if (held >= rune.grade) return text("product.alreadyHas", names);
  if (held >= 0 && from) return text("product.occupied", names);
  if (!isProperty) return undefined;
  if (held < 0 && propertiesOf(base).length >= potencyOf(base)) return text("product.noRoom", names);
  return valueFor(world, rune, base) ? undefined : text("product.unknownRune", { name: entry.source.name });
}

function runeFact(world: Lookup, entry: ItemData, rune: Rune, { base, from }: Placing): Values {
  return {
    name: entry.source.name,
    level: asNumber(derived(entry, "level.value")),
    price: priceOf(entry),
    property: rune.field === "property",
    onto: { name: nameOf(base), potency: potencyOf(base), properties: propertiesOf(base).length },
    replaces: weakerOn(world, rune, base),
    movedFrom: from ? nameOf(from) : null,
  };
}

export function enchantments(world: Lookup, entry: ItemData): Enchantment[] {
  const rune = runeIn(entry, slugOf(entry));
  if (!rune) return [];
  const price = priceOf(entry);
  const enchantment: Enchantment = {
    name: entry.source.name,
    goesOn: "carried",
    bases: [],
    misfit: (placing) => misfitOf(world, entry, rune, placing),
    price: ({ base, from }) => (from ? price / 10 : price - (weakerOn(world, rune, base)?.price ?? 0)) || null,
    etching: ({ base }) => written(rune, base, valueFor(world, rune, base)),
    removal: (item) => (fitsUsage(entry, item) && gradeOn(rune, item) === rune.grade ? written(rune, item) : undefined),
    facts: (placing) => ({ rune: runeFact(world, entry, rune, placing) }),
  };
  return [enchantment];
}
