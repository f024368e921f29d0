import * as v from "valibot";
import { Refused } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { Terms } from "../../model/records/terms";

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
