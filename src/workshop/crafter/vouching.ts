import { flagPath, same, withValue } from "../../ledger/paths";
import { toStored } from "../../ledger/stored";
import type { Json, Values } from "../../rules/text";
import { actorOf, type Env } from "../env";
import type { Context } from "../orders/context";
import { entryAt } from "../settings/entries";
import type { ActorData, World } from "../world";
import { crafterRecord } from "./record";

function confirmed(world: World, uuid: string): Json | undefined {
  return entryAt(world, "grants", `crafter ${uuid}`);
}

/** False when a player has typed numbers that no GM has seen yet. */
export function isVouchedFor({ world }: Env, actor: ActorData): boolean {
  const typed = crafterRecord.read(actor);
  const blank = !typed.skills.length && !Object.keys(typed.profiles).length;
  return blank || same(confirmed(world, actor.uuid), typed);
}

export function vouchFor({ world }: Context, uuid: string): void {
  const actor = world.actor(uuid);
  if (actor) world.setEntry("grants", `crafter ${uuid}`, crafterRecord.read(actor));
}

export function unvouched(env: Env, uuids: string[]): ActorData[] {
  return uuids.map((uuid) => actorOf(env, uuid)).filter((actor) => !isVouchedFor(env, actor));
}

export function unconfirmedNumbers(env: Env, uuids: string[]): Values {
  return Object.fromEntries(unvouched(env, uuids).map((actor) => [actor.uuid, crafterRecord.read(actor)]));
}

/** The world as a project under way sees it: numbers typed since it began count only once a GM has confirmed them. */
export function withConfirmedNumbers(env: Env, begunWith: Values): Env {
  const actor = (uuid: string): ActorData | undefined => {
    const found = env.world.actor(uuid);
    if (!found || isVouchedFor(env, found)) return found;
    const numbers = begunWith[uuid] ?? confirmed(env.world, uuid);
    return {
      ...found,
      source: withValue(found.source, flagPath("crafter"), numbers ? toStored(numbers as Values) : undefined),
    };
  };
  return { ...env, world: { ...env.world, actor } };
}
