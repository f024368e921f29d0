import { readCondition } from "../domain/items/condition";
import type { Viewer } from "../domain/users/secret";
import { actionsOn, consider } from "../domain/wear/actions";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import type { ActionOutcome, WearAction } from "../rules/contract/wear";

/** What an item's condition calls for. */
export interface ItemActions {
  /** The wear rules' own, such as clearing a jam. */
  actions: { action: WearAction; outcome: ActionOutcome }[];
  /** What is destroyed takes the GM's overrule. */
  repair?: "usual" | "overruled";
}

export function itemActions(env: Env, user: Viewer, item: ItemData): ItemActions {
  const condition = readCondition(env, item);
  if (!condition || !item.actor) return { actions: [] };
  const offered = env.world.owns(user.id, item.actor) ? actionsOn(env, item, condition) : [];
  const actions = offered.flatMap((action) => {
    const outcome = !action.reaction && consider(env, item, condition, action);
    return outcome && !("key" in outcome) ? { action, outcome } : [];
  });
  const { needsRepair, destroyed } = condition.summary;
  if (needsRepair) return { actions, repair: "usual" };
  return destroyed && user.isGM ? { actions, repair: "overruled" } : { actions };
}
