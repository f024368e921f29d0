import { notify } from "../../foundry/chat";
import { say, t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { ItemData } from "../../model/ports/world";
import { actionNow, reactionNow, type ItemActionArgs, type ReactionArgs } from "../../queries/item-actions";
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
  const item = itemOfButton(target);
  if (!item) return;
  const found = actionNow(liveEnv(), item, argsOf<ItemActionArgs>(target).action);
  if (!found.ok) return notify("warn", say(found.reason));
  await takeAction(item, found.value.action, found.value.outcome);
}

async function reactTo(_event: Event, target: HTMLElement): Promise<void> {
  const args = argsOf<ReactionArgs>(target);
  const { action, offer } = reactionNow(liveEnv(), args);
  if (!action) return notify("warn", t("wear.turnedOff"));
  if (args.offer && !offer) return notify("info", t("wear.offer.over"));
  await react(args.actor, action, offer);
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
