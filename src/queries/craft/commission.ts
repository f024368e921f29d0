import { toCoins } from "../../core/numbers";
import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { coinOf } from "../../domain/inventory/coin";
import { cannotPay } from "../../domain/inventory/purse";
import { recipeFor } from "../../domain/jobs/source-item";
import { quoteCommission, feeFor, type CommissionQuote } from "../../domain/kinds/commission/quote";
import { placeHere } from "../../domain/settings/places";
import type { Artisan } from "../../model/records/place";
import type { ShownPrice } from "../../model/records/shown-price";
import { button, present } from "../kit/buttons";
import type { Notice, Row } from "../kit/widgets";
import type { CraftState } from "./state";

export interface CommissionView {
  /** It is unfolded when the character cannot do the work. */
  open: boolean;
  rows: Row[];
  problems: Text[];
  notices: Notice[];
}

/** What a commission's button showed. */
export interface CommissionArgs {
  artisan: string;
  agreed: ShownPrice;
}

function artisanRow(
  { env, user, lead, jobInput, source, typos }: CraftState,
  commissionQuote: CommissionQuote,
  artisan: Artisan,
): Row {
  const { id, name, actor = "" } = artisan;
  const cost = { money: feeFor(env, commissionQuote, artisan) };
  const items = commissionQuote.usual.quote.quantity * recipeFor(jobInput, source).yield;
  const args: CommissionArgs = { artisan: id, agreed: { materials: cost.money, items } };
  const problems = [...commissionQuote.obstacles, ...cannotPay(env, lead, toCoins(cost.money, coinOf(env)))];
  const label = text(commissionQuote.requests.length ? "craft.main.ask.paying" : "commission.pay", { cost });
  const figures = { price: { money: commissionQuote.cost }, markup: { signed: artisan.markup } };
  return {
    id,
    img: env.world.actor(actor)?.img,
    name,
    detail: {
      sentences: [
        text("commission.takes", { count: commissionQuote.days }),
        text(`commission.price.${jobInput.task}`, figures),
      ],
    },
    buttons: [
      button(label, "craftCommission", args, {
        about: name,
        disabled: typos.length > 0 || (problems.length > 0 && !user.isGM),
      }),
    ],
  };
}

/** Undefined where there is no artisan, or none would take the job. */
export function commissionView(craftState: CraftState, open: boolean): CommissionView | undefined {
  const { env, user, lead, jobInput, source } = craftState;
  const { artisans } = placeHere(env);
  if (!source || !artisans.length) return undefined;
  try {
    const commissionQuote = quoteCommission(env, user, lead, jobInput, source);
    const { obstacles, requests } = commissionQuote;
    return {
      open,
      rows: artisans.map((artisan) => artisanRow(craftState, commissionQuote, artisan)),
      problems: obstacles,
      notices: present(requests.length > 0 && { who: text("craft.gmMustAgree"), line: { sentences: requests } }),
    };
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}
