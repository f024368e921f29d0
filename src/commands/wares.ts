import * as v from "valibot";
import { refuse } from "../core/refusal";
import { Count, Short } from "../core/schemas";
import { text } from "../core/text";
import { money } from "../domain/inventory/coin";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { faceOf } from "../domain/items/marks";
import { isEquipped } from "../domain/items/plain";
import { buyWare } from "../domain/places/buying";
import { costOfWare, loadWares, marketAt } from "../domain/places/wares";
import { postReceipt } from "../domain/receipts/card";
import { placeHere } from "../domain/settings/places";
import { actorOf, mustBeItself } from "../model/ports/env";
import { MOST_OF_AN_ITEM } from "../model/records/source";
import { command } from "./command";

const Order = v.object({
  /** The UUID of a merchant's item. */
  ware: Short,
  count: v.pipe(Count, v.minValue(1), v.maxValue(MOST_OF_AN_ITEM)),
  agreed: Agreed,
});

export const buyFromMerchant = command("owner", Order, async (context, actor, { count, ...input }) => {
  mustBeItself(context, actor);
  await loadWares(context);
  const ware = marketAt(context, placeHere(context), actor).wares.get(input.ware) ?? refuse("wares.notSold");
  const { name } = faceOf(context, ware.item);
  if (count > ware.stock) refuse("wares.tooFew", { name, count: ware.stock });
  const cost = money(context, costOfWare(context, ware, count));
  mustKeepShownPrice(input.agreed, { pays: cost.money });

  buyWare(context, actor, { ware, count });
  const facts = [text("card.from", { what: ware.merchant.name })];
  return postReceipt(context, actor, { how: text("shopping.bought"), facts });
});

/** Some systems equip whatever is dropped on a monster, and what is equipped is not for sale. */
export const unequipAll = command("gm", v.object({}), (context, uuid) => {
  const { name, items } = actorOf(context, uuid);
  for (const item of items.filter((held) => isEquipped(context, held)))
    context.world.set(item, context.system.disabled(item.source));
  return { summary: text("wares.unequipped", { name }) };
});
