import { text } from "../../core/text";
import type { ConditionSummary, WearRules } from "../contract/wear";

const SOUND: ConditionSummary = {
  unusable: null,
  disabled: false,
  destroyed: false,
  needsRepair: false,
  badges: [],
  modifiers: { price: 1 },
  tested: "withAllGear",
  lot: null,
  suffix: null,
  lines: [text("wear.none")],
};

/** For a world in which nothing wears out. */
export const NO_WEAR: WearRules = {
  id: "none",
  fields: [],
  read: () => ({}),
  summary: () => SOUND,
  test: () => undefined,
  resolve: (condition) => ({ condition, passed: true, notes: [] }),
  reports: () => [],
};
