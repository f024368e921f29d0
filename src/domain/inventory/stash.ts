import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { optionsOf } from "../settings/options";
import { playersOf } from "../users/users";

/** The actor that the GM named, while it exists. */
function namedStash(env: Env): string | undefined {
  return env.world.actor(optionsOf(env).stash)?.uuid;
}

/** The shared actor that this one may draw on: the one that the GM named, else the party if its players own that. */
export function stashFor(env: Env, actor: string): string | undefined {
  const named = namedStash(env);
  const stash = named ?? env.system.party?.();
  if (!stash || stash === actor || !env.world.actor(stash)) return undefined;
  // Whatever a passing shape holds is gone when it reverts.
  if (env.world.actor(actor)?.trueForm) return undefined;
  const players = playersOf(env, actor);
  const open = players.length > 0 && (named || players.every((user) => env.world.owns(user, stash)));
  return open ? stash : undefined;
}

/** The stash when it is wanted and still open to the actor, else the actor. */
export function holderFor(context: Context, actor: string, wantsStash: boolean): string {
  const holder = (wantsStash && stashFor(context, actor)) || actor;
  if (holder !== actor) context.permitted.add(holder);
  return holder;
}

/** Why the actor can neither lead nor help: the stash and its like have no hands. */
export function cannotWork(env: Env, uuid: string): Text[] {
  const actor = actorOf(env, uuid);
  const isNobody = uuid === namedStash(env) || env.system.isPerson?.(actor) === false;
  return isNobody ? [text("workshop.nobody", { name: actor.name })] : [];
}
