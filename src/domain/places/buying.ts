import { CAN_STACK, flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Json } from "../../core/json";
import { range } from "../../core/numbers";
import { valueAt, withValue, withValues } from "../../core/paths";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { isMet, shortBy, type Allotment, type Want } from "../blueprints/allotment";
import { pay, receive } from "../inventory/purse";
import { renumbered } from "../items/copies";
import { entryOf } from "../items/identity";
import { documentsFor, mustHaveRoomFor } from "../items/limit";
import { markOf, storedMark } from "../items/marks";
import { FIGHT_FLAGS } from "../items/owed";
import { joinedToItsLike, takeCount } from "../items/stacking";
import { renamedFrom, verifiedField, whyUnverified } from "../items/verification";
import { placeHere } from "../settings/places";
import { costOfWare, marketAt, waresFor, type Market, type Ware } from "./wares";

export interface Purchase {
  ware: Ware;
  count: number;
}

/** What would be bought for some ingredients and tools. */
export interface Basket<Row extends Want = Allotment> {
  /** For each row, what makes up all that it lacks. Empty when it lacks nothing, or too little is on sale. */
  forRows: Purchase[][];
  purchases: Purchase[];
  /** In smallest coins. */
  cost: number;
  /** The rows that would still be short. */
  unmet: Row[];
}

export function costOfPurchases(env: Env, purchases: Purchase[]): number {
  return purchases.reduce((sum, { ware, count }) => sum + costOfWare(env, ware, count), 0);
}

function purchasesFor(market: Market, row: Want, taken: Map<Ware, number>): Purchase[] {
  const purchases: Purchase[] = [];
  let left = shortBy(row);
  for (const ware of waresFor(market, row.wanted, row.tool)) {
    const count = Math.min(left, ware.stock - (taken.get(ware) ?? 0));
    if (count > 0) purchases.push({ ware, count });
    left -= count;
  }
  return left > 0 ? [] : purchases;
}

/** `marketOf` is asked only when something is lacking. */
export function basketFor<Row extends Want>(env: Env, rows: Row[], marketOf: () => Market): Basket<Row> {
  const market = rows.every(isMet) ? undefined : marketOf();
  const taken = new Map<Ware, number>();
  const forRows = rows.map((row) => {
    const purchases = market && !isMet(row) ? purchasesFor(market, row, taken) : [];
    for (const { ware, count } of purchases) taken.set(ware, count + (taken.get(ware) ?? 0));
    return purchases;
  });
  const purchases = [...taken].map(([ware, count]) => ({ ware, count }));
  const unmet = rows.filter((row, index) => !isMet(row) && !forRows[index]?.length);
  return { forRows, purchases, cost: costOfPurchases(env, purchases), unmet };
}

export function basketHere<Row extends Want>(env: Env, buyer: string, rows: Row[]): Basket<Row> {
  return basketFor(env, rows, () => marketAt(env, placeHere(env), buyer));
}

function takeFromStock(context: Context, { ware, count }: Purchase): void {
  const { item, merchant, endless, keepsEmpty, stock } = ware;
  if (endless) return;
  for (const inside of ware.contents) context.world.remove(inside);
  if (count < stock || !keepsEmpty) takeCount(context, item, count);
  else context.world.add(merchant.uuid, item.uuid, context.system.quantityPath(), -count);
}

/** How the merchant sold it does not go with it. */
function asSold(context: Context, item: ItemData): ItemSource {
  const canStack = valueAt(item.source, CAN_STACK) as Json | undefined;
  const dropped = ["flags.item-piles", ...["stamp", ...FIGHT_FLAGS].map(flagPath)];
  const bare = dropped.reduce((source, path) => withValue(source, path, undefined), item.source);
  const source = markOf(item).source ?? entryOf(context, item)?.uuid;
  return withValues(bare, {
    ...context.system.received?.(item.source),
    ...(canStack && { [CAN_STACK]: canStack }),
    ...(!whyUnverified(context, item).length && !renamedFrom(context, item) && verifiedField(context, item)),
    [flagPath("mark")]: storedMark({ ...markOf(item), source, stack: undefined }),
  });
}

/** `parts` are the item and then its contents. */
function handOver(context: Context, buyer: string, parts: ItemSource[], count: number): ItemData | undefined {
  const { system, world } = context;
  const create = (): ItemData | undefined => renumbered(context, parts).map((part) => world.create(buyer, part))[0];
  const [source] = renumbered(context, parts);
  if (!source || !system.stacks(source)) return range(count).map(create)[0];
  return joinedToItsLike(context, world.create(buyer, withValues(source, { [system.quantityPath()]: count })), count);
}

/** Moves the items to the buyer and the coins to the merchant. Gives the Item that has them. */
export function buyWare(context: Context, buyer: string, purchase: Purchase): ItemData | undefined {
  const { ware, count } = purchase;
  const { merchant } = ware;
  const cost = costOfWare(context, ware, count);
  const parts = [ware.item, ...ware.contents];
  const sources = parts.map((part) => asSold(context, part));
  mustHaveRoomFor(context, documentsFor(context, parts, count));
  context.permitted.add(merchant.uuid);
  pay(context, buyer, cost);
  receive(context, merchant.uuid, cost);
  takeFromStock(context, purchase);
  return handOver(context, buyer, sources, count);
}
