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
const nameOf = (item: ItemData): string => item.name ?? item.source.name;

/** Which of the rune's grades the item has, weakest first; -1 for none. */
function gradeOn(rune: Rune, item: ItemData): number {
  const held: unknown[] = rune.field === "property" ? propertiesOf(item) : [stored(item, `runes.${rune.field}`)];
  return rune.grades.findIndex(({ value }) => held.includes(value));
}

/** Puts a grade in the place of whichever is there, or with none, takes that off. */
function written(rune: Rune, item: ItemData, value?: string | number): Etching {
  const others = propertiesOf(item).filter((key) => !rune.grades.some((grade) => grade.value === key));
  const now: Json = rune.field === "property" ? [...others, ...(value ? [value] : [])] : (value ?? 0);
  return {
    fields: { [pathOf(rune)]: now },
    effects: [],
    requires: { "system.runes": (stored(item, "runes") ?? null) as Json },
  };
}

function weakerOn(world: Lookup, rune: Rune, item: ItemData): { name: string; price: number } | null {
  const grade = rune.grades[gradeOn(rune, item)];
  if (!grade) return null;
  // The system adds up the prices of an item's runes.
  const without = world.prepare(withValues(item.source, written(rune, item).fields));
  const price = grade.price ?? (facts(item)?.price ?? 0) - (facts(without)?.price ?? 0);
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
  // The system prices every rune that it knows.
  const etched = world.prepare(withValues(base.source, written(rune, base, rune.grades[rune.grade]?.value).fields));
  const isKnown = (facts(etched)?.price ?? 0) > (facts(base)?.price ?? 0);
  return isKnown ? undefined : text("product.unknownRune", { name: entry.source.name });
}

function runeFact(world: Lookup, entry: ItemData, rune: Rune, { base, from }: Placing): Values {
  return {
    name: entry.source.name,
    level: asNumber(derived(entry, "level.value")),
    price: facts(entry)?.price ?? 0,
    property: rune.field === "property",
    onto: { name: nameOf(base), potency: potencyOf(base), properties: propertiesOf(base).length },
    replaces: weakerOn(world, rune, base),
    movedFrom: from ? nameOf(from) : null,
  };
}

export function enchantments(world: Lookup, entry: ItemData): Enchantment[] {
  const rune = runeIn(entry, slugOf(entry));
  if (!rune) return [];
  const price = facts(entry)?.price ?? 0;
  const enchantment: Enchantment = {
    name: entry.source.name,
    goesOn: "carried",
    bases: [],
    misfit: (placing) => misfitOf(world, entry, rune, placing),
    price: ({ base, from }) => (from ? price / 10 : price - (weakerOn(world, rune, base)?.price ?? 0)) || null,
    etching: ({ base }) => written(rune, base, rune.grades[rune.grade]?.value),
    removal: (item) => (fitsUsage(entry, item) && gradeOn(rune, item) === rune.grade ? written(rune, item) : undefined),
    facts: (placing) => ({ rune: runeFact(world, entry, rune, placing) }),
  };
  return [enchantment];
}
