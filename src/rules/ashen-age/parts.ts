import { clamp, range } from "../../core/numbers";
import { text } from "../../core/text";
import type { MaterialRules } from "../contract/ruleset";
import { MAX_ML, type Settings } from "./settings";

/** The market lists at least this many levels, so that the GM can grant parts that are not on sale. */
const LISTED_LEVELS = 5;

/** Rules 6 and 7. */
export const parts: MaterialRules = {
  stocks: ({ commonMl, highestMl }: Settings) =>
    range(clamp(Math.max(commonMl, highestMl) + 1, LISTED_LEVELS, MAX_ML)).map((index) => ({
      kind: "parts",
      grade: index + 1,
    })),
  name: ({ grade }) => text("ashen-age.parts", { ml: grade }),
  unit: (_, { partsWeight }: Settings) => ({ worth: 1, weight: partsWeight }),
  markup({ grade }, { partsOnSale, commonMl, highestMl, markup }: Settings) {
    if (!partsOnSale) return text("ashen-age.market.closed");
    if (grade <= commonMl) return 0;
    return grade > highestMl ? text("ashen-age.market.tooHigh", { ml: grade }) : (grade - commonMl) * markup;
  },
};
