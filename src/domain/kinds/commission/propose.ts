import * as v from "valibot";
import { toCoins } from "../../../core/numbers";
import { refuse, Refused } from "../../../core/refusal";
import { Id } from "../../../core/schemas";
import type { Context } from "../../../model/ports/context";
import { JobInput } from "../../../model/records/job-input";
import type { ProposedProject } from "../../../model/records/project";
import type { ProposedWork } from "../../../model/work/kind";
import { coinOf } from "../../inventory/coin";
import { cannotPay } from "../../inventory/purse";
import { loadProduct } from "../../jobs/load";
import { recipeFor } from "../../jobs/source-item";
import { goodsFor } from "../../projects/goods";
import { aboutItem } from "../../projects/propose";
import { placeHere } from "../../settings/places";
import { quoteCommission, quoteForArtisan } from "./quote";

export const CommissionInput = v.object({ ...JobInput.entries, artisan: Id });

export async function proposeCommission(
  context: Context,
  lead: string,
  { artisan: id, ...asked }: v.InferOutput<typeof CommissionInput>,
): Promise<ProposedWork> {
  const { sender } = context;
  const jobInput = { ...asked, target: "" };
  const artisan = placeHere(context).artisans.find((known) => known.id === id) ?? refuse("commission.noArtisan");
  const source = (await loadProduct(context, sender, lead, jobInput)) ?? refuse("workshop.noItem");
  const commissionQuote = quoteCommission(context, sender, lead, jobInput, source);
  const { usual, requests, obstacles } = commissionQuote;
  const quotedJob = quoteForArtisan(context, lead, commissionQuote, artisan);
  const { quote } = quotedJob;
  if (!quote.ok) throw new Refused(quote.reasons);

  const { yield: each } = recipeFor(jobInput, source);
  const project: ProposedProject = {
    ...(await aboutItem(context, lead, jobInput, source, quotedJob)),
    work: { kind: "commission", artisan: id, name: artisan.name, ruleset: usual.ruleset.id },
    numbers: {},
    agreed: { materials: quote.materials, items: quote.quantity * each },
    requests,
  };
  // The artisan has the ingredients and keeps the by-products.
  const { product, enchanting } = await goodsFor(context, jobInput, source);
  const goods = { product, enchanting, recipe: { ingredients: [], tools: [], yield: each }, taken: [] };
  const tooPoor = cannotPay(context, lead, toCoins(quote.materials, coinOf(context)));
  return { project, goods, obstacles: [...obstacles, ...tooPoor] };
}
