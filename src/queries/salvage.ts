import { dryRun } from "../commands/dispatch/dry-run";
import { Refused } from "../core/refusal";
import { text, type Text } from "../core/text";
import { faceOf } from "../domain/items/marks";
import { asSeen, whyUnverified } from "../domain/items/verification";
import { describeSalvage, loadSalvage, salvagePrice } from "../domain/jobs/salvage";
import { readBy } from "../domain/users/secret";
import { ownedItem, type Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";
import { salvagesRecord } from "../model/records/approvals";
import type { ShownPrice } from "../model/records/shown-price";
import { button, commandButton, type Button } from "./kit/buttons";
import type { Notice } from "./kit/widgets";

/** What any number of the item break down into. Refuses what cannot be salvaged. */
export async function salvageOffers(
  env: Env,
  user: UserData,
  item: ItemData,
): Promise<(count: number) => { line: Text; terms: ShownPrice }> {
  const salvageOf = await loadSalvage(env, user, item);
  return (count) => {
    const gained = salvageOf(count);
    const line = text("salvage.ask", { name: faceOf(env, item).name, count, what: describeSalvage(env, gained) });
    return { line: readBy(line, user), terms: salvagePrice(env, gained) };
  };
}

/** What the command would refuse now, unless the user could overrule that. */
export async function whyNotSalvageable(env: Env, user: UserData, { actor, source }: ItemData): Promise<Text[]> {
  const { refusal } = await dryRun(env, user, { type: "salvage", actor, input: { item: source._id, count: 1 } });
  return refusal && !refusal.has("may-overrule") ? refusal.reasons : [];
}

async function offerOrRefusal(env: Env, user: UserData, item: ItemData, count: number): Promise<Text[]> {
  try {
    return [(await salvageOffers(env, user, item))(count).line];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.reasons;
  }
}

export function salvageButton(env: Env, item: ItemData): Button {
  const options = { icon: "recycle", about: faceOf(env, item).name };
  return button(text("salvage.button"), "salvageItem", { item: item.uuid }, options);
}

function requestButtons(
  env: Env,
  user: UserData,
  actor: string,
  item: ItemData,
  count: number,
  worth: number,
): Button[] {
  const about = faceOf(env, item).name;
  const id = item.source._id;
  const drop = (key: string): Button =>
    commandButton(text(key), { type: "dropSalvage", actor, input: { item: id } }, { about });
  if (!user.isGM) return [drop("approval.withdraw")];
  const input = { item: id, count, agreed: { receives: worth }, seen: asSeen(env, item) };
  const approve = commandButton(
    text("approval.approve"),
    { type: "salvage", actor, input },
    { look: "primary", about },
  );
  return [approve, drop("approval.reject")];
}

/** An actor's salvage that waits for the GM, or that of the item whose id is `only`, drawn from the item as it is now. */
export async function salvageNotices(env: Env, user: UserData, actor: string, only?: string): Promise<Notice[]> {
  const holder = env.world.actor(actor);
  const requests = holder && env.world.owns(user.id, actor) ? salvagesRecord.read(holder).list : [];
  const notices: Notice[] = [];
  for (const { item: id, count, worth } of requests) {
    const item = ownedItem(env, actor, id);
    if (!item || (only ?? id) !== id) continue;
    const offer = await offerOrRefusal(env, user, item, count);
    const isGMHere = env.world.users().some(({ isGM, active }) => isGM && active);
    notices.push({
      id: `salvage${item.uuid}`,
      who: text(isGMHere ? "approval.waits" : "approval.waitsAway"),
      line: { sentences: [...whyUnverified(env, item), ...offer] },
      buttons: requestButtons(env, user, actor, item, count, worth),
    });
  }
  return notices;
}

export function whyGMMustAgree(env: Env, user: UserData, item: ItemData): Text[] {
  return user.isGM ? [] : whyUnverified(env, item);
}
