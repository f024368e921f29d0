import * as v from "valibot";
import { toCoins } from "../core/numbers";
import { refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { coinOf } from "../domain/inventory/coin";
import { cannotPay } from "../domain/inventory/purse";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { confirmItems } from "../domain/items/confirm";
import { loadProduct } from "../domain/jobs/load";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import { recipeFor } from "../domain/jobs/source-item";
import { quoteForArtisan, quoteCommission } from "../domain/kinds/commission/quote";
import { beginOrPropose } from "../domain/projects/begin";
import { concludeOpening, newDraft } from "../domain/projects/draft";
import { goodsFor, saveGoods } from "../domain/projects/goods";
import { aboutItem } from "../domain/projects/propose";
import { placeHere } from "../domain/settings/places";
import { overruleOrRefuse } from "../domain/users/overrule";
import { JobInput } from "../model/records/job-input";
import { command } from "./command";

const Order = v.object({ ...JobInput.entries, artisan: Id, shoppingEntry: v.optional(Id), agreed: Agreed });

export const commission = command("owner", Order, async (context, lead, input) => {
  const { artisan: id, shoppingEntry, agreed, ...asked } = input;
  const { sender } = context;
  const jobInput = { ...asked, target: "" };
  const artisan = placeHere(context).artisans.find((known) => known.id === id) ?? refuse("commission.noArtisan");
  const source = (await loadProduct(context, sender, lead, jobInput)) ?? refuse("workshop.noItem");
  const commissionQuote = quoteCommission(context, sender, lead, jobInput, source);
  const quotedJob = quoteForArtisan(context, lead, commissionQuote, artisan);
  const { quote } = quotedJob;
  if (!quote.ok) throw new Refused(quote.reasons);

  const { yield: each } = recipeFor(jobInput, source);
  const terms = { materials: quote.materials, items: quote.quantity * each };
  mustKeepShownPrice(agreed, terms);
  const tooPoor = cannotPay(context, lead, toCoins(quote.materials, coinOf(context)));
  const overruled = overruleOrRefuse(context, [...commissionQuote.obstacles, ...tooPoor], jobInput.overrule);

  const draft = newDraft(context, lead, {
    ...(await aboutItem(context, lead, jobInput, source, quotedJob)),
    work: { kind: "commission", artisan: id, name: artisan.name, ruleset: commissionQuote.usual.ruleset.id },
    numbers: {},
    agreed: terms,
    requests: commissionQuote.requests,
  });
  const { project, report } = draft;
  // The artisan has the ingredients and keeps the by-products.
  const { product, enchanting } = await goodsFor(context, jobInput, source);
  saveGoods(context, lead, project.id, {
    product,
    enchanting,
    recipe: { ingredients: [], tools: [], yield: each },
    taken: [],
  });
  if (sender.isGM) confirmItems(context, project.doubted);
  if (shoppingEntry) dropShoppingEntry(context, lead, shoppingEntry);
  report.lines.push(...overruled, ...project.requests);
  return concludeOpening(beginOrPropose(draft));
});
