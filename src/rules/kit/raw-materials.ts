import { text } from "../../core/text";
import type { MaterialRules, Stock } from "../contract/ruleset";

export const RAW: Stock = { kind: "raw", grade: 1 };

/** One kind of material for everything, sold at face value. */
export const rawMaterials: MaterialRules = {
  stocks: () => [RAW],
  name: () => text("rules.rawMaterials"),
  unit: () => ({ worth: 1, weight: 0 }),
  markup: () => 0,
};
