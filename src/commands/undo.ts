import * as v from "valibot";
import { flagPath } from "../core/flags";
import { refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { withoutBookkeeping } from "../domain/cards/bookkeeping";
import { post } from "../domain/cards/post";
import { stepWords } from "../domain/cards/step-words";
import { upgradedChange } from "../domain/inventory/upgrade";
import { holdsAnything } from "../domain/items/contents";
import { keepingClockMark } from "../domain/places/days";
import { takeReceipt } from "../domain/receipts/receipt";
import { replayOnDraft } from "../domain/receipts/replay";
import { receiptLines } from "../domain/receipts/words";
import { secret } from "../domain/users/secret";
import { undoTransaction } from "../ledger/history";
import { latestStep } from "../ledger/steps";
import { siteOf, type Change } from "../ledger/transaction";
import { actorOf, ownedItem } from "../model/ports/env";
import type { Card } from "../model/records/card";
import { projectRecord } from "../model/records/project";
import { command } from "./command";

/** The projects that the changes put back as they were, so that the card has their buttons. */
function restored(changes: Change[]): Card["projects"] {
  return changes.flatMap((change) => {
    const edits =
      change.kind === "update" ? change.edits.filter(({ path }) => path.startsWith(flagPath("projects"))) : [];
    const projects = edits.flatMap((edit) => ("to" in edit && projectRecord.read(edit.to).value) || []);
    return projects.map(({ id, turn }) => ({ id, turn, actor: siteOf(change) }));
  });
}

export const undo = command("gm", v.object({ step: Id }), (context, actor, { step }) => {
  const taken = undoTransaction(context.reader, actor, step, (changes) =>
    keepingClockMark(
      context,
      changes.flatMap((change) => upgradedChange(context, change)),
    ),
  );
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
  const undone = latestStep(context.reader, actor) ?? refuse("ledger.nothingToUndo");
  replayOnDraft(context, taken.changes);
  // What a project no longer holds is not lost: the project is as it was.
  const moved = receiptLines(context, { ...takeReceipt(context), setAside: [], consumed: [] }, { actor });
  const lines = [
    text("ledger.undone", { what: withoutBookkeeping(stepWords(undone)) }),
    // The sums of a step that has secrets would give them away.
    ...moved.map((line) => (undone.details ? secret(line, []) : line)),
  ];
  post(context, { actor, title, lines, projects: restored(taken.changes), step: undefined });
  return taken;
});
