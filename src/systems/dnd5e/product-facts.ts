import type { NamedFacts } from "../../model/ports/adapter";
import { products } from "./products";

/** As they are before anything is chosen. */
export const productFacts: NonNullable<NamedFacts["item"]> = {
  spell: () => null,
  enchantment: (item) => (products.profilesOf?.(item).profiles.length ? { name: null, rarity: null } : null),
  base: (item) =>
    products.profilesOf?.(item).areVariants === false ? { name: null, price: 0, supplied: false } : null,
};
