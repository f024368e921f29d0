import { refuse } from "../rules/text";
import type { SystemAdapter } from "./adapter";
import type { ActorData, ItemData, World } from "./world";

/** All that a question about the world needs. */
export interface Env {
  world: World;
  system: SystemAdapter;
}

export function actorOf({ world }: Env, uuid: string): ActorData {
  return world.actor(uuid) ?? refuse("workshop.noActor");
}

export function ownedItem(env: Env, actor: string, id: string): ItemData | undefined {
  return env.world.actor(actor)?.items.find((item) => item.source._id === id);
}

/** The players, as against the GMs, who own an actor. */
export function playersOf({ world }: Env, actor: string): string[] {
  return world
    .users()
    .filter((user) => !user.isGM && world.owns(user.id, actor))
    .map((user) => user.id);
}

export function gmsOf({ world }: Env): string[] {
  return world.users().flatMap((user) => (user.isGM ? user.id : []));
}

/** Those who answer for an actor: its players while any is here, else the GMs as well. */
export function keepersOf(env: Env, actor: string): string[] {
  const players = playersOf(env, actor);
  const present = env.world.users().some((user) => user.active && players.includes(user.id));
  return present ? players : [...players, ...gmsOf(env)];
}
