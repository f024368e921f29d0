import type { Products } from "../../model/ports/products";
import { asNumber, stored } from "../common/read";
import { damageOf } from "./items";

export const products: Products & Partial<typeof import("./makers")> = {
  load: async () => void Object.assign(products, await import("./makers")),
  spell: (item) =>
    item.source.type === "spell" ? { level: asNumber(stored(item, "level")), damage: damageOf(item) } : undefined,
};
