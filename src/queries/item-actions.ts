import { text } from "../core/text";
import { readCondition, type Condition } from "../domain/items/condition";
import { hitPointDamage } from "../domain/items/hit-points";
import { faceOf } from "../domain/items/marks";
import type { Viewer } from "../domain/users/secret";
import { actionsOn, canAfford, consider, reactionsOf } from "../domain/wear/actions";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { button, type Button } from "./kit/buttons";

export interface ItemActionArgs {
  /** A UUID. */
  item: string;
  action: string;
}

export interface ReactionArgs {
  actor: string;
  action: string;
  offer?: string;
}

function actionButtons(env: Env, item: ItemData, condition: Condition): Button[] {
  const about = faceOf(env, item).name;
  return actionsOn(env, item, condition).flatMap((action) => {
    const considered = action.reaction ? undefined : consider(env, item, condition, action);
    if (!considered?.ok) return [];
    const args: ItemActionArgs = { item: item.uuid, action: action.id };
    return button(considered.value.label, "itemAction", args, { icon: action.icon, look: "primary", about });
  });
}

function repairButtons(env: Env, user: Viewer, item: ItemData, { summary }: Condition): Button[] {
  const about = faceOf(env, item).name;
  const repair = (key: string, icon: string): Button[] => [
    button(text(key), "repairItem", { item: item.uuid }, { icon, about }),
  ];
  if (summary.needsRepair || hitPointDamage(env, item)?.needsRepair) return repair("rules.task.repair", "wrench");
  return summary.destroyed && user.isGM ? repair("wear.overruleRepair", "gavel") : [];
}

/** What an item's condition calls for: the wear rules' own actions, or a repair. */
export function itemActionButtons(env: Env, user: Viewer, item: ItemData): Button[] {
  const condition = readCondition(env, item);
  if (!condition || !item.actor) return [];
  const actions = env.world.owns(user.id, item.actor) ? actionButtons(env, item, condition) : [];
  return [...actions, ...repairButtons(env, user, item, condition)];
}

/** For an attack that the game system did not report. */
export function reactButtons(env: Env, actor: string): Button[] {
  return reactionsOf(env).map((action) => {
    const args: ReactionArgs = { actor, action: action.id };
    return button(action.reaction.label, "react", args, {
      icon: action.icon,
      disabled: !canAfford(env, actor, action),
    });
  });
}
