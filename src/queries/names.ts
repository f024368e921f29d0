import { Refused } from "../core/refusal";
import type { Text, Value } from "../core/text";
import { isShown } from "../domain/items/known-items";
import { faceOf } from "../domain/items/marks";
import { findPlace } from "../domain/settings/places";
import { actorNamed } from "../domain/users/known-actors";
import { readBy } from "../domain/users/secret";
import type { Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";

// What users may be told a thing is called.

export function itemName(env: Env, item: ItemData): string {
  return faceOf(env, item).name;
}

/** Undefined for an item that is gone, or hidden from the user. */
export function visibleName(env: Env, user: UserData, item: ItemData | undefined): string | undefined {
  return item && isShown(env, user, item) ? itemName(env, item) : undefined;
}

export function actorName(env: Env, uuid: string): Value {
  const actor = env.world.actor(uuid);
  return actor ? actorNamed(env, actor) : "";
}

export function placeName(env: Env, id: string): string | undefined {
  return findPlace(env, id)?.name;
}

/** A refusal's reasons, without those that the user may not read. */
export function reasonsFor(user: UserData, { reasons }: Refused): Text[] {
  return readBy(reasons, user);
}
