import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { onlyFor, type Viewer } from "./secret";
import { isPartyMember } from "./users";

export function isConcealed({ world }: Env, actor: string): boolean {
  const tokens = world.tokensOf(actor);
  return tokens.length > 0 && tokens.every(({ hidden }) => hidden);
}

/** Whether the user may be told what the actor does. */
export function knowsWorkOf(env: Env, user: Viewer, actor: string): boolean {
  if (user.isGM || isPartyMember(env, actor)) return true;
  return env.world.observes(user.id, actor) && !isConcealed(env, actor);
}

/** Whether the user may ask the actor to help, or name it as what is worked on. */
export function knowsOf(env: Env, user: Viewer, actor: string): boolean {
  return user.isGM || isPartyMember(env, actor) || env.world.lists(user.id, actor);
}

/** Undefined when the user is not to know that the actor exists. */
export function nameFor(env: Env, user: Viewer, actor: ActorData): string | undefined {
  if (knowsOf(env, user, actor.uuid)) return actor.name;
  return env.world.tokensOf(actor.uuid).find(({ hidden, showsName }) => showsName && !hidden)?.name;
}

/** The actor's name, for words that anyone might read. */
export function actorNamed(env: Env, { uuid, name }: Pick<ActorData, "uuid" | "name">): Value {
  const isKnown = (user: Viewer): boolean => !env.world.actor(uuid) || knowsOf(env, user, uuid);
  return onlyFor(env, isKnown, name, text("secret.someone"));
}

/** Words about what the actor has, for those who could see it on the sheet. */
export function forObservers<Words extends Value>(env: Env, actor: string, words: Words, instead: Value): Words | Text {
  return onlyFor(env, ({ id }) => env.world.observes(id, actor), words, instead);
}

// An actor that the user is not to know of is refused like one that does not exist.

export function mustKnowOf(env: Env, user: Viewer, actor: string): void {
  if (!knowsOf(env, user, actor)) refuse("workshop.noActor");
}

function refuseActor(env: Env, user: Viewer, actor: ActorData): never {
  return refuse("workshop.notYours", { name: nameFor(env, user, actor) ?? refuse("workshop.noActor") });
}

export function observedActor(env: Env, user: Viewer, uuid: string): ActorData {
  const actor = actorOf(env, uuid);
  return env.world.observes(user.id, uuid) ? actor : refuseActor(env, user, actor);
}

export function ownedActor(env: Env, user: Viewer, uuid: string): ActorData {
  const actor = actorOf(env, uuid);
  return env.world.owns(user.id, uuid) ? actor : refuseActor(env, user, actor);
}
