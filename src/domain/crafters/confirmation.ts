import { flagPath } from "../../core/flags";
import { same, type Json, type Values } from "../../core/json";
import { withValue } from "../../core/paths";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActorData, World } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import { entryAt } from "../settings/entries";

type Numbers = ReturnType<typeof crafterRecord.read>;

function confirmed(world: World, uuid: string): Json | undefined {
  return entryAt(world, "grants", `crafter ${uuid}`);
}

/** False when a player has typed numbers that no GM has seen yet. */
export function hasConfirmedNumbers({ world }: Env, actor: ActorData): boolean {
  const typed = crafterRecord.read(actor);
  const blank = !typed.skills.length && !Object.keys(typed.profiles).length;
  return blank || same(confirmed(world, actor.uuid), typed);
}

export function confirmNumbers({ world }: Context, uuid: string): void {
  const actor = world.actor(uuid);
  if (actor) world.setEntry("grants", `crafter ${uuid}`, crafterRecord.read(actor));
}

export function withUnconfirmedNumbers(env: Env, uuids: string[]): ActorData[] {
  return uuids.map((uuid) => actorOf(env, uuid)).filter((actor) => !hasConfirmedNumbers(env, actor));
}

export function unconfirmedNumbers(env: Env, uuids: string[]): Values {
  return Object.fromEntries(withUnconfirmedNumbers(env, uuids).map((actor) => [actor.uuid, crafterRecord.read(actor)]));
}

/** The world as a project under way sees it: numbers typed since it began count only once a GM has confirmed them. */
export function withConfirmedNumbers(env: Env, begunWith: Values): Env {
  const actor = (uuid: string): ActorData | undefined => {
    const found = env.world.actor(uuid);
    if (!found || hasConfirmedNumbers(env, found)) return found;
    const numbers = begunWith[uuid] ?? confirmed(env.world, uuid);
    return {
      ...found,
      source: withValue(
        found.source,
        flagPath("crafter"),
        numbers ? crafterRecord.kind.json(numbers as Numbers) : undefined,
      ),
    };
  };
  return { ...env, world: { ...env.world, actor } };
}
