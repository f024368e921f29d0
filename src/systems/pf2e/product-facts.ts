import type { NamedFacts } from "../../model/ports/adapter";
import { hitPointsOf, products } from "./products";

/** As they are before anything is chosen. A rune that goes on no item is made loose, like any other item. */
export const productFacts: NonNullable<NamedFacts["item"]> = {
  spell: (item) => (products.scribing?.isBlank(item) ? { name: null } : null),
  rune: () => null,
  hitPoints: (item) => hitPointsOf(item) ?? null,
};
