import { Refused } from "../core/refusal";
import { text, type Text } from "../core/text";
import { money } from "../domain/inventory/coin";
import { nameOf } from "../domain/inventory/stacks";
import { asSeen, doubtsAbout } from "../domain/items/belief";
import { faceOf } from "../domain/items/marks";
import { loadWorth } from "../domain/items/worth";
import { salvageOf } from "../domain/jobs/salvage";
import { ownedItem, type Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";
import { salvagesRecord } from "../model/records/salvages";

/** What so many of the item break down into. Refuses what cannot be salvaged. */
export function salvageOffer(
  env: Env,
  user: UserData,
  item: ItemData,
  count: number,
): { line: Text; receives: number } {
  const { material, coins } = salvageOf(env, user, item, count);
  const worth = money(env, coins);
  const line = text("salvage.ask", { name: faceOf(env, item).name, count, material: nameOf(material), worth });
  return { line, receives: worth.money };
}

function offerOrRefusal(env: Env, user: UserData, item: ItemData, count: number): Text[] {
  try {
    return [salvageOffer(env, user, item, count).line];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.reasons;
  }
}

export interface SalvageRequest {
  actor: string;
  name: string;
  lines: Text[];
  /** The input that approves it as it is shown. */
  approval: { item: string; count: number; agreed: { receives: number }; seen: ReturnType<typeof asSeen> };
}

/** An actor's salvage that waits for the GM, or that of the item whose id is `only`. It is drawn from the item as it is now. */
export async function salvageRequests(
  env: Env,
  user: UserData,
  actor: string,
  only?: string,
): Promise<SalvageRequest[]> {
  const holder = env.world.actor(actor);
  const stored = holder && env.world.owns(user.id, actor) ? salvagesRecord.read(holder).list : [];
  const requests: SalvageRequest[] = [];
  for (const { item: id, count, worth } of stored) {
    const item = ownedItem(env, actor, id);
    if (!item || (only ?? id) !== id) continue;
    await loadWorth(env, item);
    requests.push({
      actor,
      name: faceOf(env, item).name,
      lines: [...doubtsAbout(env, item), ...offerOrRefusal(env, user, item, count)],
      approval: { item: id, count, agreed: { receives: worth }, seen: asSeen(env, item) },
    });
  }
  return requests;
}
