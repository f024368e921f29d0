import type { Values } from "../../core/json";
import type { Result } from "../../core/refusal";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { ActionOutcome, WearAction } from "../../rules/contract/wear";
import { readCondition, wearContext, worldWear, type Condition } from "../items/condition";
import { faceOf } from "../items/marks";
import { counterOf } from "./counter";

// What the wear rules let a holder do with an item.

export type ReactionAction = WearAction & Required<Pick<WearAction, "reaction">>;

export interface Circumstances {
  melee?: boolean;
  answers?: Values;
}

export function actionsOn(env: Env, item: ItemData, condition: Condition): WearAction[] {
  return condition.rules.actions?.(wearContext(env, item, condition).settings) ?? [];
}

/** What the action would do to the item, or why it cannot be taken. */
export function consider(
  env: Env,
  item: ItemData,
  condition: Condition,
  action: WearAction,
  { melee = true, answers = {} }: Circumstances = {},
): Result<ActionOutcome> {
  const holder = actorOf(env, item.actor ?? "");
  return action.consider(condition.values, {
    ...wearContext(env, item, condition),
    name: faceOf(env, item).name,
    holder: holder.name,
    left: counterOf(env, holder)?.left ?? 0,
    melee,
    answers,
  });
}

/** The actions that the world's wear rules offer to whoever is hit. */
export function reactionsOf(env: Env): ReactionAction[] {
  const wear = worldWear(env);
  return (wear?.rules.actions?.(wear.settings) ?? []).filter((action): action is ReactionAction => !!action.reaction);
}

/** The items that the actor could react with. */
export function choicesFor(
  env: Env,
  actor: string,
  { id }: WearAction,
  melee: boolean,
): { item: ItemData; outcome: ActionOutcome }[] {
  return actorOf(env, actor).items.flatMap((item) => {
    const condition = env.system.facts(item)?.quantity && readCondition(env, item);
    if (!condition) return [];
    const action = actionsOn(env, item, condition).find((known) => known.id === id);
    const considered = action && consider(env, item, condition, action, { melee });
    return considered?.ok ? { item, outcome: considered.value } : [];
  });
}

export function canAfford(env: Env, actor: string, { cost }: WearAction): boolean {
  return cost <= (counterOf(env, actorOf(env, actor))?.left ?? 0);
}

/** The reactions that the actor has both the means and an item for. */
export function reactionsOpenTo(env: Env, actor: string, melee: boolean): ReactionAction[] {
  return reactionsOf(env).filter(
    (action) => canAfford(env, actor, action) && choicesFor(env, actor, action, melee).length,
  );
}
