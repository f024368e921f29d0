import * as v from "valibot";
import { planUndo } from "../ledger/history";
import { flagPath } from "../ledger/paths";
import { placeOf, type Change } from "../ledger/plan";
import { latestStep } from "../ledger/steps";
import { Count, Id, readStored } from "../ledger/stored";
import { refuse, Refused, text } from "../rules/text";
import { actorOf, ownedItem } from "./env";
import { holdsAnything } from "./items/contents";
import type { Card } from "./orders/card";
import { command } from "./orders/context";
import { post } from "./orders/post";
import { stepWords } from "./secrecy/orders";
import { upgradedChange } from "./upgrade";

const Pointer = v.object({ id: Id, turn: Count });

/** The projects that the changes put back as they were, so that the card has their buttons. */
function restored(changes: Change[]): Card["projects"] {
  return changes.flatMap((change) => {
    const edits =
      change.kind === "update" ? change.edits.filter(({ path }) => path.startsWith(flagPath("projects"))) : [];
    const projects = edits.flatMap((edit) => ("to" in edit && readStored("projects", Pointer, edit.to).value) || []);
    return projects.map((project) => ({ ...project, actor: placeOf(change) }));
  });
}

export const undo = command("gm", v.object({ step: Id }), (context, actor, { step }) => {
  const taken = planUndo(context.reader, actor, step, (change) => upgradedChange(context, change));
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
  const lines = [text("ledger.undone", { what: stepWords(undone) })];
  post(context, { actor, title, lines, projects: restored(taken.changes), step: undefined });
  return taken;
});
