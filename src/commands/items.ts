import * as v from "valibot";
import { CAN_STACK } from "../core/flags";
import { text } from "../core/text";
import { hasOldCondition, isOldRemnant, missingProtection, updatedEffect } from "../domain/inventory/upgrade";
import { showCondition, showsOtherBonuses } from "../domain/items/appearance";
import { conditionOf, readCondition } from "../domain/items/condition";
import { confirmItems } from "../domain/items/confirm";
import { markOf } from "../domain/items/marks";
import { verifiedField } from "../domain/items/verification";
import { actorOf } from "../model/ports/env";
import { Seen } from "../model/records/verification";
import { command } from "./command";

export const verify = command("gm", v.object({ items: v.array(Seen) }), (context, _actor, { items }) => {
  confirmItems(context, items);
  return context.world.changes().length ? { summary: text("workshop.believed"), undoable: false } : null;
});

/** Fits items to this release, to the game system's, and to the table of quality. It is no step in the history, so older steps can still be undone. */
export const upgrade = command("gm", v.object({}), (context, actor) => {
  const { items } = actorOf(context, actor);
  for (const item of items.filter((held) => isOldRemnant(context, held)))
    context.world.set(item, { [CAN_STACK]: "no" });
  for (const item of items.filter((held) => hasOldCondition(context, held))) {
    const condition = readCondition(context, item);
    if (markOf(item).spent !== undefined) context.world.set(item, verifiedField(context, item));
    if (condition) showCondition(context, item, condition);
  }
  for (const item of actorOf(context, actor).items.filter((held) => showsOtherBonuses(context, held))) {
    showCondition(context, item, conditionOf(context, item));
  }
  for (const item of actorOf(context, actor).items) {
    const effect = updatedEffect(context, item);
    if (effect) context.world.setEffect(item, effect);
    context.world.set(item, missingProtection(context, item));
  }
  return context.world.changes().length ? { summary: text("workshop.upgraded"), undoable: false } : null;
});
