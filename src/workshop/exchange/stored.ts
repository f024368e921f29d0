import { blueprintAt, blueprintKeys, type Blueprint } from "../blueprints/blueprint";
import type { Env } from "../env";

/** Those that can be read, by name. */
export function storedBlueprints(env: Env): { uuid: string; blueprint: Blueprint }[] {
  const entries = blueprintKeys(env).flatMap((uuid) => {
    const blueprint = blueprintAt(env, uuid);
    return blueprint ? { uuid, blueprint } : [];
  });
  return entries.sort((a, b) => a.blueprint.name.localeCompare(b.blueprint.name));
}
