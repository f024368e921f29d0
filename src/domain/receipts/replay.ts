import type { Change } from "../../ledger/transaction";
import type { Context } from "../../model/ports/context";

/** Makes the changes to actors and their items on the draft, for a command that brings its own and wants their receipt. */
export function replayOnDraft({ world }: Context, changes: Change[]): void {
  for (const change of changes) {
    const actor = "actor" in change ? world.actor(change.actor ?? "") : undefined;
    if (!actor) continue;
    if (change.kind === "create") for (const item of change.items) world.create(actor.uuid, item);
    const id = change.kind === "delete" ? change.item._id : change.kind === "update" && change.item;
    const item = id ? world.carried(actor.uuid, id) : undefined;
    if (change.kind === "delete" && item) world.remove(item);
    if (change.kind !== "update" || (id && !item)) continue;
    for (const edit of change.edits) {
      if ("by" in edit) world.add(actor.uuid, (item ?? actor).uuid, edit.path, edit.by);
      else world.set(item ?? actor, { [edit.path]: edit.to });
    }
  }
}
