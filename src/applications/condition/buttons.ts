import { text } from "../../core/text";
import { readCondition, type Condition } from "../../domain/items/condition";
import { faceOf } from "../../domain/items/marks";
import { actionsOn, consider } from "../../domain/wear/actions";
import { me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { openCraft } from "../craft/dialog";
import type { Button, View } from "../kit/view";
import { takeAction } from "./actions";

function actionButtons(view: View, env: Env, item: ItemData, condition: Condition): Button[] {
  const options = { primary: true, about: faceOf(env, item).name };
  return actionsOn(env, item, condition).flatMap((action) => {
    const considered = action.reaction ? undefined : consider(env, item, condition, action);
    if (!considered?.ok) return [];
    const outcome = considered.value;
    return view.button(outcome.label, () => takeAction(item, action, outcome), { ...options, icon: action.icon });
  });
}

function repairButtons(view: View, env: Env, item: ItemData, { summary }: Condition): Button[] {
  const about = faceOf(env, item).name;
  const repair = (): unknown => openCraft({ item: item.uuid, task: "repair" });
  if (summary.needsRepair) return [view.button(text("rules.task.repair"), repair, { icon: "wrench", about })];
  if (summary.destroyed && me().isGM)
    return [view.button(text("wear.overruleRepair"), repair, { icon: "gavel", about })];
  return [];
}

/** What an item's condition calls for: the wear rules' own actions, or a repair. */
export function itemButtons(view: View, env: Env, item: ItemData): Button[] {
  const condition = readCondition(env, item);
  if (!condition || !item.actor) return [];
  const actions = env.world.owns(me().id, item.actor) ? actionButtons(view, env, item, condition) : [];
  return [...actions, ...repairButtons(view, env, item, condition)];
}
