import * as v from "valibot";
import { refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { money } from "../domain/inventory/coin";
import { giveMaterial } from "../domain/inventory/materials";
import { cannotPay } from "../domain/inventory/purse";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { purchase } from "../domain/inventory/supply";
import { loadProduct } from "../domain/jobs/load";
import { quoteInput } from "../domain/jobs/quote";
import { dropShoppingEntry, entryTitle, shoppingList } from "../domain/jobs/shopping";
import { buyWare } from "../domain/places/buying";
import { postReceipt } from "../domain/receipts/card";
import { actorOf } from "../model/ports/env";
import { JobInput } from "../model/records/job-input";
import { MOST_ON_LIST, shoppingRecord } from "../model/records/shopping-list";
import { command } from "./command";

export const addToShoppingList = command("owner", JobInput, async (context, actor, jobInput) => {
  const source = await loadProduct(context, context.sender, actor, jobInput);
  const { quote } = quoteInput(context, context.sender, actor, jobInput, source);
  if (!quote.ok) throw new Refused(quote.reasons);
  const { list } = shoppingRecord.read(actorOf(context, actor));
  if (list.length >= MOST_ON_LIST) refuse("shopping.full", { count: MOST_ON_LIST });
  const name = jobInput.name || (source?.facts.disguise ?? source?.item.source)?.name || refuse("workshop.needsName");
  shoppingRecord.write(context, actor, {
    list: [...list, { id: context.dice.newId(), name, jobInput: { ...jobInput, overrule: false } }],
  });
  return { summary: text("shopping.planned", { name: entryTitle(context, { name, jobInput }) }) };
});

export const removeFromShoppingList = command("owner", v.object({ shoppingEntry: Id }), (context, actor, input) => {
  return {
    summary: text("shopping.dropped", {
      name: entryTitle(context, dropShoppingEntry(context, actor, input.shoppingEntry)),
    }),
  };
});

export const buyAll = command("owner", v.object({ agreed: Agreed }), async (context, actor, { agreed }) => {
  const { materials, purchases, total } = await shoppingList(context, context.sender, actor);
  const unsold = materials.flatMap(({ cost }) => (typeof cost === "number" ? [] : cost));
  const sold = materials.filter(({ cost }) => typeof cost === "number");
  const problems = [
    ...cannotPay(context, actor, total),
    ...(sold.length || purchases.length ? [] : [text("shopping.nothing"), ...unsold]),
  ];
  if (problems.length) throw new Refused(problems);
  mustKeepShownPrice(agreed, { pays: money(context, total).money });
  for (const { material, coins } of sold) {
    purchase(context, actor, material, coins);
    giveMaterial(context, actor, material, coins);
  }
  for (const ware of purchases) buyWare(context, actor, ware);
  return postReceipt(context, actor, {
    how: text(purchases.length ? "shopping.bought" : "market.title.bought"),
    lines: unsold,
  });
});
