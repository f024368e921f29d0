import { same } from "../../core/json";
import type { Env } from "../../model/ports/env";
import type { Blueprint } from "../../model/records/blueprint";
import { inKeyOrder } from "../../model/records/blueprint-key";
import { storedAt, type ImportRow } from "../blueprints/saving";
import { blueprintAt, blueprintKeys, withLiveNames } from "../items/blueprint-for";

export type Keyed = { key: string; blueprint: Blueprint };

/** Those that can be read, with the names that their items had when they were saved. */
export function storedBlueprints(env: Env): Keyed[] {
  return blueprintKeys(env).flatMap((key) => {
    const blueprint = blueprintAt(env, key);
    return blueprint ? { key, blueprint } : [];
  });
}

/** As they are listed and exported: by name, with their items' present names. */
export function listedBlueprints(env: Env): Keyed[] {
  return storedBlueprints(env)
    .map(({ key, blueprint }) => ({ key, blueprint: withLiveNames(env, key, blueprint) }))
    .sort((a, b) => a.blueprint.name.localeCompare(b.blueprint.name) || inKeyOrder(a.key, b.key));
}

/** The rows that would store the present names, where an item has been renamed. */
export function renamedRows(env: Env): ImportRow[] {
  return listedBlueprints(env)
    .filter(({ key, blueprint }) => !same(blueprint, blueprintAt(env, key)))
    .map(({ key, blueprint }) => ({ key, blueprint, before: storedAt(env, key) }));
}
