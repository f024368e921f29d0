import * as v from "valibot";
import { toCoins } from "../core/numbers";
import { refuse, Refused } from "../core/refusal";
import { Amount, Count, Id } from "../core/schemas";
import { text } from "../core/text";
import { coinOf, money } from "../domain/inventory/coin";
import { receive } from "../domain/inventory/purse";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { shortages, takeMaterials } from "../domain/inventory/supply";
import { holdsAnything } from "../domain/items/contents";
import { faceOf } from "../domain/items/marks";
import { takeCount } from "../domain/items/stacking";
import { inCombat } from "../domain/jobs/needs";
import { hasMarketHere, proceedsOf, saleTest, saleWorth } from "../domain/jobs/selling";
import { postReceipt } from "../domain/receipts/card";
import type { Context, Done } from "../model/ports/context";
import { ownedItem } from "../model/ports/env";
import { Material } from "../model/records/material";
import type { ShownPrice } from "../model/records/shown-price";
import { command } from "./command";
import { MOST_WORTH } from "./market";

function sold(context: Context, actor: string, worth: number, agreed: ShownPrice): Done {
  const coins = proceedsOf(context, worth);
  const obstacles = [...inCombat(context, [actor]), ...(hasMarketHere(context) ? [] : [text("market.noMarket")])];
  if (obstacles.length) throw new Refused(obstacles);
  if (!coins) refuse("market.worthTooLittle");
  mustKeepShownPrice(agreed, { receives: money(context, coins).money });
  receive(context, actor, coins);
  return postReceipt(context, actor, { how: text("market.title.sold") });
}

const Sale = v.object({ item: Id, count: v.pipe(Count, v.minValue(1)), agreed: Agreed });

export const sell = command("owner", Sale, async (context, actor, { count, agreed, ...input }) => {
  const item = ownedItem(context, actor, input.item) ?? refuse("workshop.noItem");
  const { name } = faceOf(context, item);
  const quantity = context.system.facts(item)?.quantity ?? 0;
  if (!saleTest(context)(item) || holdsAnything(context, item)) refuse("market.notBought", { name });
  if (count > quantity) refuse("workshop.tooFew", { name, count: quantity });
  const worth = count * (await saleWorth(context, actor, item));
  takeCount(context, item, count);
  return sold(context, actor, worth, agreed);
});

const MaterialSale = v.object({ material: Material, worth: v.pipe(Amount, v.maxValue(MOST_WORTH)), agreed: Agreed });

export const sellMaterials = command("owner", MaterialSale, (context, actor, { material, worth, agreed }) => {
  const need = { material, coins: toCoins(worth, coinOf(context)), fromStash: false };
  const lacks = shortages(context, actor, need, false);
  if (lacks.length) throw new Refused(lacks);
  takeMaterials(context, actor, need, false);
  return sold(context, actor, money(context, need.coins).money, agreed);
});
