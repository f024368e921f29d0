import { same } from "../../core/json";
import type { Env } from "../../model/ports/env";
import type { Blueprint } from "../../model/records/blueprint";
import { storedAt, type ImportRow } from "../blueprints/saving";
import { blueprintAt, blueprintKeys, withLiveNames } from "../items/blueprint-for";

export type Keyed = { uuid: string; blueprint: Blueprint };

/** Those that can be read, with the names that their items had when they were saved. */
export function storedBlueprints(env: Env): Keyed[] {
  return blueprintKeys(env).flatMap((uuid) => {
    const blueprint = blueprintAt(env, uuid);
    return blueprint ? { uuid, blueprint } : [];
  });
}

/** As they are listed and exported: by name, with their items' present names. */
export function listedBlueprints(env: Env): Keyed[] {
  return storedBlueprints(env)
    .map(({ uuid, blueprint }) => ({ uuid, blueprint: withLiveNames(env, uuid, blueprint) }))
    .sort((a, b) => a.blueprint.name.localeCompare(b.blueprint.name));
}

/** The rows that would store the present names, where an item has been renamed. */
export function renamedRows(env: Env): ImportRow[] {
  return listedBlueprints(env)
    .filter(({ uuid, blueprint }) => !same(blueprint, blueprintAt(env, uuid)))
    .map(({ uuid, blueprint }) => ({ key: uuid, blueprint, before: storedAt(env, uuid) }));
}
