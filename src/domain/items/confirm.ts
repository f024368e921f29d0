import type { Context } from "../../model/ports/context";
import { Seen } from "../../model/records/verification";
import { verifiedField, stillAsSeen } from "./verification";

/** Verifies those that are still as the GM saw them. */
export function confirmItems(context: Context, seen: Seen[]): void {
  for (const item of seen.flatMap((one) => stillAsSeen(context, one) ?? [])) {
    context.world.set(item, verifiedField(context, item));
  }
}
