import { readCondition } from "../../domain/items/condition";
import { actionsOn, consider, reactionsOf } from "../../domain/wear/actions";
import { openOffers } from "../../domain/wear/offers";
import { notify } from "../../foundry/chat";
import { say, t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { ItemData } from "../../model/ports/world";
import type { ItemActionArgs, ReactionArgs } from "../../queries/item-actions";
import type { OwedCheckArgs } from "../../queries/owed-checks";
import { openCraft } from "../craft/dialog";
import { argsOf, type Actions } from "../kit/actions";
import { react, takeAction } from "./actions";
import { rollAll } from "./blows";
import { askToSalvage } from "./salvage";

/** The button's item. Says so when it has gone since the button was drawn. */
export function itemOfButton(target: HTMLElement): ItemData | undefined {
  const item = liveEnv().world.peek(argsOf<{ item: string }>(target).item);
  if (!item) notify("warn", t("workshop.noItem"));
  return item;
}

async function itemAction(_event: Event, target: HTMLElement): Promise<void> {
  const env = liveEnv();
  const item = itemOfButton(target);
  if (!item) return;
  const condition = readCondition(env, item);
  const wanted = argsOf<ItemActionArgs>(target).action;
  const action = condition && actionsOn(env, item, condition).find(({ id }) => id === wanted);
  if (!action) return notify("warn", t("wear.turnedOff"));
  const considered = consider(env, item, condition, action);
  if (!considered.ok) return notify("warn", say(considered.reason));
  await takeAction(item, action, considered.value);
}

async function reactTo(_event: Event, target: HTMLElement): Promise<void> {
  const env = liveEnv();
  const { actor, action: wanted, offer: offered } = argsOf<ReactionArgs>(target);
  const action = reactionsOf(env).find(({ id }) => id === wanted);
  if (!action) return notify("warn", t("wear.turnedOff"));
  const offer = openOffers(env, actor).find(({ id }) => id === offered);
  if (offered && !offer) return notify("info", t("wear.offer.over"));
  await react(actor, action, offer);
}

async function repairItem(_event: Event, target: HTMLElement): Promise<void> {
  const { item } = argsOf<{ item: string }>(target);
  await openCraft({ item, task: "repair" });
}

async function salvageItem(_event: Event, target: HTMLElement): Promise<void> {
  const item = itemOfButton(target);
  if (item?.actor) await askToSalvage(item.actor, item);
}

/** For any window or card that shows owed checks, an item's actions or salvage. */
export const GEAR_ACTIONS = {
  itemAction,
  react: reactTo,
  repairItem,
  salvageItem,
  rollAll: (_event, target) => rollAll(argsOf<{ owed: OwedCheckArgs[] }>(target).owed),
} satisfies Actions;
