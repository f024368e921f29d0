import type { NamedFacts } from "../../model/ports/adapter";
import type { Products } from "../../model/ports/products";
import { asNumber, stored } from "../common/read";
import { damageOf } from "./items";
import { scribing, writtenSpell } from "./scrolls";
import { enchantments, loadProfiles, profilesOf } from "./templates";

export const products: Products = {
  scribing,
  enchantments,
  loadFor: loadProfiles,
  spell: (item) =>
    item.source.type === "spell" ? { level: asNumber(stored(item, "level")), damage: damageOf(item) } : undefined,
};

/** As they are before anything is chosen. */
export const productFacts: NonNullable<NamedFacts["item"]> = {
  spell: writtenSpell,
  enchantment: (item) => (profilesOf(item).profiles.length ? { name: null, rarity: null } : null),
  base: (item) => (profilesOf(item).areVariants ? null : { name: null, price: 0, supplied: false }),
};
