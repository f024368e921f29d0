import { cannotWork, stashFor } from "../domain/inventory/stash";
import type { Env } from "../model/ports/env";

// Who is offered in a list of actors.

export function workersAmong<Choice extends { value: string }>(env: Env, actors: Choice[]): Choice[] {
  return actors.filter(({ value }) => !cannotWork(env, value).length);
}

/** The stash of the first of them who has one. */
export function firstStash(env: Env, actors: { value: string }[]): string | undefined {
  return actors.map(({ value }) => stashFor(env, value)).find(Boolean);
}
