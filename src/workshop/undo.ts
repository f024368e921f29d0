import * as v from "valibot";
import { planUndo } from "../ledger/history";
import { Id } from "../ledger/stored";
import { Refused, text } from "../rules/text";
import { command } from "./orders/context";
import { actorOf, ownedItem } from "./env";
import { holdsAnything } from "./items/contents";
import { post } from "./orders/post";

export const undo = command("gm", v.object({ step: Id }), (context, actor, { step }) => {
  const taken = planUndo(context.reader, actor, step);
  const removed = taken.changes.flatMap((change) => (change.kind === "delete" ? change : []));
  for (const { actor: holder, item } of removed) {
    const found = ownedItem(context, holder ?? "", item._id);
    if (
      found &&
      holdsAnything(
        context,
        found,
        removed.map((change) => change.item._id),
      )
    ) {
      throw new Refused([text("ledger.cannotUndo"), text("workshop.filledSince", { name: item.name })]);
    }
  }
  const title = text("workshop.undone", { name: actorOf(context, actor).name });
  post(context, { actor, title, lines: [taken.summary], step: undefined });
  return taken;
});
