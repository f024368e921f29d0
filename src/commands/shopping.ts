import * as v from "valibot";
import { refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { money } from "../domain/inventory/coin";
import { giveMaterial } from "../domain/inventory/materials";
import { cannotPay } from "../domain/inventory/purse";
import { purchase } from "../domain/inventory/supply";
import { Agreed, mustKeepTerms } from "../domain/inventory/terms";
import { appraise } from "../domain/jobs/appraise";
import { loadProduct } from "../domain/jobs/load";
import { dropShoppingEntry, entryTitle, shoppingList } from "../domain/jobs/shopping";
import { buyWare } from "../domain/places/buying";
import { postReceipt } from "../domain/receipts/card";
import { actorOf } from "../model/ports/env";
import { MOST_ON_LIST, shoppingRecord } from "../model/records/shopping-list";
import { Spec } from "../model/records/spec";
import { command } from "./command";

export const addToShoppingList = command("owner", Spec, async (context, actor, spec) => {
  const source = await loadProduct(context, context.sender, actor, spec);
  const { quote } = appraise(context, context.sender, actor, spec, source);
  if (!quote.ok) throw new Refused(quote.reasons);
  const { list } = shoppingRecord.read(actorOf(context, actor));
  if (list.length >= MOST_ON_LIST) refuse("shopping.full", { count: MOST_ON_LIST });
  const name = spec.name || (source?.facts.disguise ?? source?.item.source)?.name || refuse("workshop.needsName");
  shoppingRecord.write(context, actor, {
    list: [...list, { id: context.dice.newId(), name, spec: { ...spec, overrule: false } }],
  });
  return { summary: text("shopping.planned", { name: entryTitle(context, { name, spec }) }) };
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
  mustKeepTerms(agreed, { pays: money(context, total).money });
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
