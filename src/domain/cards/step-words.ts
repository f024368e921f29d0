import * as v from "valibot";
import { Words } from "../../core/schemas";
import type { Text } from "../../core/text";
import type { Step } from "../../ledger/steps";

/** A step of the history, with its secrets for those who may read them. */
export function stepWords({ summary, details }: Pick<Step, "summary" | "details">): Text {
  return v.is(Words, details) ? details : summary;
}
