import { refuse, type Json } from "../rules/text";
import type { Dice } from "../workshop/orders/order";

export const dice: Dice = {
  newId: () => foundry.utils.randomID(),
  async roll(formula) {
    if (!Roll.validate(formula)) refuse("workshop.badFormula", { formula });
    // The executor may be the GM, who should not be asked to type in a player's dice.
    const roll = await new Roll(formula).evaluate({ allowInteractive: false });
    const { total } = roll;
    if (total === undefined || !Number.isFinite(total)) refuse("workshop.badFormula", { formula });
    const terms = roll.dice.map(({ faces = 0, results }) => ({
      faces,
      results: results.filter(({ active }) => active !== false).map(({ result }) => result),
    }));
    return { formula, total, dice: terms, record: JSON.parse(JSON.stringify(roll.toJSON())) as Json };
  },
};
