import { failed, succeeded, type Result } from "../core/refusal";
import { text, type Text } from "../core/text";
import { readCondition, type Condition } from "../domain/items/condition";
import { hitPointDamage } from "../domain/items/hit-points";
import { faceOf } from "../domain/items/marks";
import type { Viewer } from "../domain/users/secret";
import { actionsOn, canAfford, choicesFor, consider, reactionsOf, type ReactionAction } from "../domain/wear/actions";
import { counterOf, MOST_ON_COUNTER } from "../domain/wear/counter";
import { openOffers } from "../domain/wear/offers";
import { actorOf, type Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { Offer } from "../model/records/offers";
import type { Field } from "../rules/contract/field";
import type { ActionOutcome, WearAction } from "../rules/contract/wear";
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

/** What a button's action would do to the item as it is now. */
export function actionNow(
  env: Env,
  item: ItemData,
  id: string,
): Result<{ action: WearAction; outcome: ActionOutcome }> {
  const condition = readCondition(env, item);
  const action = condition && actionsOn(env, item, condition).find((found) => found.id === id);
  if (!action) return failed("wear.turnedOff");
  const considered = consider(env, item, condition, action);
  return considered.ok ? succeeded({ action, outcome: considered.value }) : considered;
}

/** A button's reaction and offer, where they still exist. */
export function reactionNow(
  env: Env,
  { actor, action, offer }: ReactionArgs,
): { action?: ReactionAction; offer?: Offer } {
  return {
    action: reactionsOf(env).find(({ id }) => id === action),
    offer: openOffers(env, actor).find(({ id }) => id === offer),
  };
}

export function reactionChoices(
  env: Env,
  actor: string,
  action: ReactionAction,
  offer?: Offer,
): { choices: ReturnType<typeof choicesFor>; instructions: Text; nothingToPick: Text } {
  const holder = actorOf(env, actor);
  return {
    choices: choicesFor(env, actor, action, offer?.melee ?? true),
    instructions: action.reaction.instructions(counterOf(env, holder)?.left ?? 0),
    nothingToPick: action.reaction.nothingToPick(holder.name),
  };
}

/** Asks for a new value of the wear rules' counter, if they keep one. */
export function counterQuestion(env: Env, actor: string): { title: Text; fields: Field[]; ok: Text } | undefined {
  const counter = counterOf(env, actorOf(env, actor));
  if (!counter) return undefined;
  const { words, left } = counter;
  const count: Field = {
    name: "count",
    label: words.field,
    type: "integer",
    initial: left,
    min: 0,
    max: MOST_ON_COUNTER,
  };
  return { title: words.set, fields: [count], ok: text("form.save") };
}

export type { ReactionAction };
