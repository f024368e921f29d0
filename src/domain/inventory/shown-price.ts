import * as v from "valibot";
import { Refused } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { ShownPrice } from "../../model/records/shown-price";

export const Agreed = v.optional(ShownPrice, {});

const asMoney = (money: number): Value => ({ money });
const asCount = (count: number): Value => count;

const FIGURES: Record<keyof ShownPrice, { isGain: boolean; shown(figure: number): Value }> = {
  pays: { isGain: false, shown: asMoney },
  materials: { isGain: false, shown: asMoney },
  ingredients: { isGain: false, shown: asCount },
  fees: { isGain: false, shown: asMoney },
  minutes: { isGain: false, shown: (minutes) => ({ minutes }) },
  receives: { isGain: true, shown: asMoney },
  items: { isGain: true, shown: asCount },
};

/** Each figure that is worse for the payer than it was shown to be. */
export function worseThanShown(agreed: ShownPrice, now: ShownPrice): Text[] {
  return (Object.keys(FIGURES) as (keyof ShownPrice)[]).flatMap((name) => {
    const { isGain, shown } = FIGURES[name];
    const [was, is] = [agreed[name], now[name]];
    if (was === undefined || is === undefined) return [];
    const loss = isGain ? was - is : is - was;
    return loss > 1e-9 ? text(`terms.${name}`, { was: shown(was), now: shown(is) }) : [];
  });
}

export function mustKeepShownPrice(agreed: ShownPrice, now: ShownPrice): void {
  const worse = worseThanShown(agreed, now);
  if (worse.length) throw new Refused([...worse, text("terms.again")]);
}
