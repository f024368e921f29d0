import * as v from "valibot";
import { Amount } from "../../ledger/stored";
import { Refused, text, type Text, type Value } from "../../rules/text";

// What was agreed? A step carries the figures that its button showed, and takes nothing if they have grown worse.

/** Money is in the main currency. A figure that is absent was not shown, and binds nobody. */
export const Terms = v.partial(
  v.object({
    /** Out of the purse now. */
    pays: Amount,
    /** The materials that the work takes, bought or not. */
    materials: Amount,
    ingredients: Amount,
    /** Wages and fees to come. */
    fees: Amount,
    /** Minutes of work that are lost. */
    minutes: Amount,
    /** Materials or coins that come back. */
    receives: Amount,
    /** Items that are made, or that come back. */
    items: Amount,
  }),
);
export type Terms = v.InferOutput<typeof Terms>;

export const Agreed = v.optional(Terms, {});

const asMoney = (money: number): Value => ({ money });
const asCount = (count: number): Value => count;

const FIGURES: Record<keyof Terms, { isGain: boolean; shown(figure: number): Value }> = {
  pays: { isGain: false, shown: asMoney },
  materials: { isGain: false, shown: asMoney },
  ingredients: { isGain: false, shown: asCount },
  fees: { isGain: false, shown: asMoney },
  minutes: { isGain: false, shown: (minutes) => ({ minutes }) },
  receives: { isGain: true, shown: asMoney },
  items: { isGain: true, shown: asCount },
};

/** Each figure that is worse for the payer than it was shown to be. */
export function worseTerms(agreed: Terms, now: Terms): Text[] {
  return (Object.keys(FIGURES) as (keyof Terms)[]).flatMap((name) => {
    const { isGain, shown } = FIGURES[name];
    const [was, is] = [agreed[name], now[name]];
    if (was === undefined || is === undefined) return [];
    const loss = isGain ? was - is : is - was;
    return loss > 1e-9 ? text(`terms.${name}`, { was: shown(was), now: shown(is) }) : [];
  });
}

export function mustKeepTerms(agreed: Terms, now: Terms): void {
  const worse = worseTerms(agreed, now);
  if (worse.length) throw new Refused([...worse, text("terms.again")]);
}
