import { numberAt, stringAt, valueAt } from "../../core/paths";
import type { ActorData, ItemData } from "../../model/ports/world";

// A merchant that Item Piles runs has its prices and stock set there, in flags.

/** How one of a merchant's items is sold. `factor` multiplies its price. */
export interface Sale {
  factor: number;
  endless: boolean;
  /** A stack that is sold out stays, at 0. */
  keepsEmpty: boolean;
  /** How many its listed price buys, where the merchant says so. */
  per?: number;
}

const listAt = (root: unknown, path: string): unknown[] => {
  const list = valueAt(root, path);
  return Array.isArray(list) ? list : [];
};
const folded = (root: unknown, path: string): string => (stringAt(root, path) ?? "").trim().toLowerCase();

/** Undefined unless Item Piles has it as a merchant. */
export function pileOf({ source }: ActorData): unknown {
  const pile = valueAt(source, "flags.item-piles.data");
  return valueAt(pile, "enabled") && valueAt(pile, "type") === "merchant" ? pile : undefined;
}

function modified(factor: number, rule: unknown): number {
  const modifier = numberAt(rule, "buyPriceModifier");
  if (modifier === undefined) return factor;
  return valueAt(rule, "override") ? modifier : factor * modifier;
}

function factorOf(pile: unknown, own: unknown, item: ItemData, buyer: string): number {
  const byType = listAt(pile, "itemTypePriceModifiers");
  const category = folded(own, "customCategory");
  const ofCategory = byType.find(
    (rule) => category && valueAt(rule, "type") === "custom" && folded(rule, "category") === category,
  );
  const ofType = byType.find((rule) => valueAt(rule, "type") === item.source.type);
  const ofBuyer = listAt(pile, "actorPriceModifiers").find(
    (rule) => valueAt(rule, "actorUuid") === buyer || `Actor.${stringAt(rule, "actor")}` === buyer,
  );
  return Math.max(0, [pile, own, ofCategory ?? ofType, ofBuyer].reduce(modified, 1));
}

/** A service, a macro and a price in other things than coin are for Item Piles alone to sell. */
function isWithheld(pile: unknown, own: unknown): boolean {
  const isClosed = valueAt(pile, "openTimes.enabled") && valueAt(pile, "openTimes.status") === "closed";
  const hasOverhead = [pile, own].some((flags) => listAt(flags, "overheadCost").length);
  const isSetApart = ["hidden", "notForSale", "isService", "macro", "disableNormalCost"].some((name) =>
    valueAt(own, name),
  );
  return Boolean(isClosed) || hasOverhead || isSetApart;
}

/** Undefined when it is not for sale. */
export function pileSale(pile: unknown, item: ItemData, buyer: string): Sale | undefined {
  const own = valueAt(item.source, "flags.item-piles.item");
  if (isWithheld(pile, own)) return undefined;
  const stock = stringAt(own, "infiniteQuantity") ?? "default";
  return {
    factor: valueAt(own, "free") ? 0 : factorOf(pile, own, item, buyer),
    endless: stock === "default" ? Boolean(valueAt(pile, "infiniteQuantity")) : stock === "yes",
    per: numberAt(item.source, "flags.item-piles.system.quantityForPrice"),
    keepsEmpty: [pile, own].some((flags) => valueAt(flags, "keepZeroQuantity")),
  };
}
