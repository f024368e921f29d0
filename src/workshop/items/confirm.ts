import * as v from "valibot";
import { text } from "../../rules/text";
import { command, type Context } from "../orders/context";
import { believedField, Seen, stillAsSeen } from "./belief";

/** Has those believed that are still as the GM saw them. */
export function confirmItems(context: Context, seen: Seen[]): void {
  for (const item of seen.flatMap((one) => stillAsSeen(context, one) ?? [])) {
    context.world.set(item, believedField(context, item));
  }
}

export const believe = command("gm", v.object({ items: v.array(Seen) }), (context, _actor, { items }) => {
  confirmItems(context, items);
  return context.world.changes().length ? { summary: text("workshop.believed"), undoable: false } : null;
});
