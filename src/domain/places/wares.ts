import { toCoins } from "../../core/numbers";
import type { Env } from "../../model/ports/env";
import type { ActorData, ItemData } from "../../model/ports/world";
import type { Ingredient } from "../../model/records/blueprint";
import type { Merchant, Place } from "../../model/records/place";
import { indexInventory, inventoryOfItems, type Inventory } from "../blueprints/inventory";
import { candidates } from "../blueprints/matching";
import { optionFor } from "../blueprints/options";
import { coinOf } from "../inventory/coin";
import { readCondition } from "../items/condition";
import { attachmentsOf, carriedContents, holdsAnything, outvaluesContainer } from "../items/contents";
import { checkFirst } from "../items/owed";
import { isEquipped } from "../items/plain";
import { whyUnverified } from "../items/verification";
import { workOn } from "../items/work-on";
import { loadWorth, plainFacts } from "../items/worth";
import { placeHere } from "../settings/places";
import { pileOf, pileSale, type Sale } from "./item-piles";

/** One stack that a merchant sells. `each` is its price in the main currency, with the markup and not yet rounded. */
export interface Ware extends Sale {
  item: ItemData;
  /** What is sold in it, as in a pack. */
  contents: ItemData[];
  merchant: ActorData;
  each: number;
  /** Infinity where it is endless. */
  stock: number;
}

/** A player who owns the merchant could otherwise make up an item, and have it without end. */
function isSellable(env: Env, item: ItemData, { endless }: Sale): boolean {
  const facts = env.system.facts(item);
  if (!facts || facts.money || facts.disguise || facts.temporary || facts.attuned || isEquipped(env, item))
    return false;
  const isWhole = !attachmentsOf(env, item.source).length;
  const isFree = !workOn(env, item).length && !checkFirst(env, item);
  return isWhole && isFree && !(endless && whyUnverified(env, item).length);
}

/** Lower quality lowers what the system shows, so that counts here. */
function priceOf(env: Env, item: ItemData, { per = 1 }: Sale): number {
  const { price, bundle } = plainFacts(env, item) ?? {};
  const each = per > 1 ? (bundle?.price ?? price ?? 0) / per : (price ?? 0);
  return each * (readCondition(env, item)?.summary.modifiers.price ?? 1);
}

/** A pack is sold with its contents. A bag that holds the merchant's coins or stock is not for sale, and what is in it is. */
function isSoldWhole(env: Env, item: ItemData, contents: ItemData[], sale: Sale): boolean {
  const ids = contents.map(({ source }) => source._id);
  if ([item, ...contents].some((one) => holdsAnything(env, one, ids) || !isSellable(env, one, sale))) return false;
  return !outvaluesContainer(env, env.system.facts(item), contents);
}

export function waresOf(env: Env, { actor, markup, endless }: Merchant, buyer: string): Ware[] {
  const merchant = env.world.actor(actor);
  if (!merchant || actor === buyer) return [];
  const pile = pileOf(merchant);
  const wares = merchant.items.flatMap((item) => {
    const sale: Sale | undefined = pile
      ? pileSale(pile, item, buyer)
      : { factor: 1 + markup / 100, endless, keepsEmpty: false };
    const contents = env.system.stacks(item.source) ? [] : carriedContents(env, item);
    if (!sale || !isSoldWhole(env, item, contents, sale)) return [];
    const price = priceOf(env, item, sale);
    const stock = sale.endless ? Infinity : Math.floor(env.system.facts(item)?.quantity ?? 0);
    // What has no price is not given away, unless the GM says so.
    return stock && (price || !sale.factor)
      ? { ...sale, item, contents, merchant, each: price * sale.factor, stock }
      : [];
  });
  const packed = new Set(wares.flatMap(({ contents }) => contents));
  return wares.filter(({ item }) => !packed.has(item));
}

/** In smallest coins. */
export function costOfWare(env: Env, { each }: Ware, count: number): number {
  return toCoins(each * count, coinOf(env));
}

/** A merchant's name is known wherever its wares are. */
export function merchantsOf(env: Env, { merchants }: Place): (Merchant & { data: ActorData })[] {
  return merchants.flatMap((merchant) => {
    const data = env.world.actor(merchant.actor);
    return data ? { ...merchant, name: data.name, data } : [];
  });
}

/** What one buyer can get at a place, indexed like an inventory. */
export interface Market {
  wares: Map<string, Ware>;
  inventory: Inventory;
}

// One drawing of a dialog asks many times, and a snapshot of an actor never changes.
const markets = new WeakMap<Place, { from: unknown[]; market: Market }>();

export function marketAt(env: Env, place: Place, buyer: string): Market {
  const from = [env.world, buyer, ...merchantsOf(env, place).map(({ data }) => data)];
  const known = markets.get(place);
  if (known?.from.length === from.length && known.from.every((part, index) => part === from[index]))
    return known.market;

  const wares = place.merchants.flatMap((merchant) => waresOf(env, merchant, buyer));
  const items = wares.map(({ item }) => item);
  const market = {
    wares: new Map(wares.map((ware) => [ware.item.uuid, ware])),
    inventory: inventoryOfItems(env, items),
  };
  markets.set(place, { from, market });
  return market;
}

/** The cheapest first. As an ingredient, only a plain one will do. */
export function waresFor({ wares, inventory }: Market, wanted: Ingredient, asTool: boolean): Ware[] {
  const stacks = candidates(asTool ? inventory.tools : inventory.takeable, indexInventory(inventory.env, wanted));
  return stacks.flatMap(({ item }) => wares.get(item.uuid) ?? []).sort((a, b) => a.each - b.each);
}

/** A merchant's own item, or else the wares that are copies of this one, the cheapest first. */
export function waresLike(market: Market, item: ItemData): Ware[] {
  const own = market.wares.get(item.uuid);
  return own ? [own] : waresFor(market, { count: 1, any: [optionFor(market.inventory.env, item)] }, false);
}

/** Loads from the compendiums what it takes to price and match the wares of the place where the party is. */
export async function loadWares(env: Env): Promise<void> {
  const items = merchantsOf(env, placeHere(env)).flatMap(({ data }) => data.items);
  await Promise.all(items.map((item) => loadWorth(env, item)));
}
