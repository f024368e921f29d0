import { refuse } from "../../core/refusal";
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

/** Refuses a passing shape, on which a project would be lost or doubled when it reverts. */
export function mustBeItself(env: Env, uuid: string): void {
  const { name, trueForm } = actorOf(env, uuid);
  if (trueForm) refuse("workshop.transformed", { name });
}

export function ownedItem(env: Env, actor: string, id: string): ItemData | undefined {
  return env.world.carried(actor, id);
}
