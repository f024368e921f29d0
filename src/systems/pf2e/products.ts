import { valueAt } from "../../core/paths";
import type { NamedFacts } from "../../model/ports/adapter";
import type { KitPart, Products } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asNumber, asRecord, asString, stored } from "../common/read";
import { HIT_POINTS, hitPointsOf } from "./items";
import { enchantments } from "./runes";
import { scribing } from "./scrolls";

function partsIn(items: unknown): KitPart[] {
  return Object.values(asRecord(items)).map((entry) => {
    const { uuid, quantity, items: inside } = asRecord(entry);
    return { uuid: asString(uuid), quantity: asNumber(quantity, 1), contents: partsIn(inside) };
  });
}

function spell(item: ItemData): { level: number; damage: string } | undefined {
  if (item.source.type !== "spell") return undefined;
  const formulas = Object.values(asRecord(stored(item, "damage"))).map((part) => asString(asRecord(part).formula));
  return { level: asNumber(stored(item, "level.value"), 1), damage: formulas.join(" + ") };
}

export const products: Products = {
  scribing,
  enchantments,
  spell,
  kitParts: (item) => (item.type === "kit" ? partsIn(valueAt(item, "system.items")) : undefined),
  hitPoints: { path: HIT_POINTS, of: hitPointsOf },
};

/** As they are before anything is chosen. A rune that goes on no item is made loose, like any other item. */
export const productFacts: NonNullable<NamedFacts["item"]> = {
  spell: (item) => (scribing.isBlank(item) ? { name: null } : null),
  rune: () => null,
  hitPoints: (item) => hitPointsOf(item) ?? null,
};
