import { plainName } from "../domain/items/marks";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";

/** An item as a window last saw it, with how many its holder had in each stack of that name. */
export interface Sighting {
  item: ItemData;
  counts: Record<string, number>;
}

function countsOf(env: Env, item: ItemData): Sighting["counts"] {
  const carried = env.world.actor(item.actor ?? "")?.items ?? [];
  const stacks = carried.filter((other) => plainName(other) === plainName(item));
  return Object.fromEntries(stacks.map((stack) => [stack.uuid, env.system.facts(stack)?.quantity ?? 1]));
}

/**
 * The item that a window should show now. When units leave its stack for another, as a damaged one splits off or a
 * repaired one goes back, that is the other stack. Undefined when the item is gone, as after salvage.
 */
export function followItem(env: Env, uuid: string, before?: Sighting): Sighting | undefined {
  const now = before ? countsOf(env, before.item) : {};
  const change = (stack: string): number => (now[stack] ?? 0) - (before?.counts[stack] ?? 0);
  const grown = change(uuid) < 0 ? Object.keys(now).find((stack) => change(stack) > 0) : undefined;
  const item = env.world.peek(grown ?? uuid);
  return item && { item, counts: countsOf(env, item) };
}
