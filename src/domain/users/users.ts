import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";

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

/** Whether a GM is online who can record a step over several actors. */
export function isAttended({ world }: Env): boolean {
  return world.users().some(({ writesWorld, active }) => writesWorld && active);
}

/** Some player owns it. */
export function isPartyMember(env: Env, actor: string): boolean {
  return playersOf(env, actor).length > 0;
}

/** Stands for the rules themselves, where a figure must not depend on what the user may know or make. */
export const ANY_GM: UserData = { id: "", name: "", isGM: true, active: true, writesWorld: true };
