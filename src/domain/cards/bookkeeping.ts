import { isRecord } from "../../core/json";
import type { Text } from "../../core/text";

/** The sentences that only account for what went as agreed. They are known by key, as that is all a stored card has. */
const BOOKKEEPING = new Set([
  "workshop.bought",
  "project.holds",
  "project.holdsCoins",
  "project.holdsIngredients",
  "project.supplied",
  "project.paid",
  "project.timeSpent",
  "project.checksMade",
  "project.recorded",
]);

/** Whether a card folds the line away. One that was said several times holds its sentence as `what`. */
export function isBookkeeping({ key, values }: Text): boolean {
  const repeated = values?.what;
  return BOOKKEEPING.has(key) || (isRecord(repeated) && "key" in repeated && isBookkeeping(repeated as Text));
}
