import { flagOf, flagPath } from "../core/flags";
import type { Json } from "../core/json";
import { valueAt, withValue, withValues } from "../core/paths";
import { readCondition, unusable } from "../domain/items/condition";
import { withArtisan } from "../domain/items/work-on";
import { owedAfterPickUp } from "../domain/wear/debts";
import { notify } from "../foundry/chat";
import { itemData } from "../foundry/documents";
import { say } from "../foundry/words";
import { liveEnv } from "../foundry/world";

// What someone does to an item on the system's own sheet. Both run on their client, before the change is sent.

/** Armour that is out of action would protect again if it could be put back on. */
function mayEquip(document: FoundryItem, changes: object): boolean {
  if (!flagOf(document._source, "condition")) return true;
  const [env, item] = [liveEnv(), itemData(document)];
  const condition = readCondition(env, item);
  const why = unusable(env, item);
  if (!why || !condition || !(condition.summary.disabled || withArtisan(env, item))) return true;
  const moved = Object.keys(env.system.disabled(item.source)).filter((path) => valueAt(changes, path) !== undefined);
  const source = withValues(
    item.source,
    Object.fromEntries(moved.map((path) => [path, valueAt(changes, path) as Json])),
  );
  if (!moved.length || !env.system.gear({ uuid: item.uuid, actor: item.actor, source }).equipped) return true;
  notify("warn", say(why));
  return false;
}

/** Adding to a stack picks up what was thrown from it. That is noted in the same write, so no failure brings it back. */
function notePickUp(document: FoundryItem, changes: object): void {
  const owed = owedAfterPickUp(itemData(document));
  if (!owed) return;
  const path = liveEnv().system.quantityPath();
  if (Number(valueAt(changes, path)) > Number(valueAt(document._source, path)))
    Object.assign(changes, withValue(changes, flagPath("owed"), owed));
}

export function watchItemEdits(): void {
  Hooks.on("preUpdateItem", (document: FoundryItem, changes: object) => {
    if (flagOf(changes, "stamp")) return true;
    notePickUp(document, changes);
    return mayEquip(document, changes);
  });
}
