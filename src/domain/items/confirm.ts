import type { Context } from "../../model/ports/context";
import { Seen } from "../../model/records/belief";
import { believedField, stillAsSeen } from "./belief";

/** Has those believed that are still as the GM saw them. */
export function confirmItems(context: Context, seen: Seen[]): void {
  for (const item of seen.flatMap((one) => stillAsSeen(context, one) ?? [])) {
    context.world.set(item, believedField(context, item));
  }
}
