import { toCoins } from "../../core/numbers";
import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { coinOf } from "../../domain/inventory/coin";
import { cannotPay } from "../../domain/inventory/purse";
import { recipeFor } from "../../domain/jobs/source";
import { errandFor, feeFor, type Errand } from "../../domain/kinds/commission/quote";
import { placeHere } from "../../domain/settings/places";
import type { Artisan } from "../../model/records/place";
import type { Terms } from "../../model/records/terms";
import { button, present } from "../kit/buttons";
import type { Notice, Row } from "../kit/widgets";
import type { Sheet } from "./sheet";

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
  agreed: Terms;
}

function artisanRow({ env, user, lead, spec, source, typos }: Sheet, errand: Errand, artisan: Artisan): Row {
  const { id, name, actor = "" } = artisan;
  const cost = { money: feeFor(env, errand, artisan) };
  const items = errand.usual.quote.quantity * recipeFor(spec, source).yield;
  const args: CommissionArgs = { artisan: id, agreed: { materials: cost.money, items } };
  const problems = [...errand.obstacles, ...cannotPay(env, lead, toCoins(cost.money, coinOf(env)))];
  const label = text(errand.requests.length ? "craft.main.ask.paying" : "commission.pay", { cost });
  const figures = { price: { money: errand.cost }, markup: { signed: artisan.markup } };
  return {
    id,
    img: env.world.actor(actor)?.img,
    name,
    detail: {
      sentences: [text("commission.takes", { count: errand.days }), text(`commission.price.${spec.task}`, figures)],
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
export function commissionView(sheet: Sheet, open: boolean): CommissionView | undefined {
  const { env, user, lead, spec, source } = sheet;
  const { artisans } = placeHere(env);
  if (!source || !artisans.length) return undefined;
  try {
    const errand = errandFor(env, user, lead, spec, source);
    const { obstacles, requests } = errand;
    return {
      open,
      rows: artisans.map((artisan) => artisanRow(sheet, errand, artisan)),
      problems: obstacles,
      notices: present(requests.length > 0 && { who: text("craft.gmMustAgree"), line: { sentences: requests } }),
    };
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}
