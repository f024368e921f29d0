import type { Json } from "../core/json";
import { refuse } from "../core/refusal";
import type { Dice } from "../model/ports/order";

/** Undefined for what cannot be rolled. `Roll.validate` passes some of that, such as `MAX(1d4,2)`. */
async function evaluated(formula: string): Promise<Roll | undefined> {
  try {
    if (!Roll.validate(formula)) return undefined;
    // The executor may be the GM, who should not be asked to type in a player's dice.
    return await new Roll(formula).evaluate({ allowInteractive: false });
  } catch {
    return undefined;
  }
}

export const dice: Dice = {
  newId: () => foundry.utils.randomID(),
  async roll(formula) {
    const roll = await evaluated(formula);
    const total = roll?.total;
    if (!roll || total === undefined || !Number.isFinite(total)) refuse("workshop.badFormula", { formula });
    const terms = roll.dice.map(({ faces = 0, results }) => ({
      faces,
      results: results.filter(({ active }) => active !== false).map(({ result }) => result),
    }));
    return { formula, total, dice: terms, record: JSON.parse(JSON.stringify(roll.toJSON())) as Json };
  },
};
