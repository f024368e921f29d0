import * as v from "valibot";
import { AnyJson } from "../../core/schemas";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { Blueprint } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import { entryAt, keysOf } from "../settings/entries";
import { loosely } from "../typing/loosely";
import { optionsIn } from "./patch";

// What is kept of the blueprints' past. It lies among the grants, since only a GM may write it.

const DELETED = "deleted ";

/** The blueprint is kept as it was stored, even if damaged. */
const Deleted = v.object({ blueprint: AnyJson, learnedBy: v.array(v.string()) });
export type Deleted = v.InferOutput<typeof Deleted>;

export function deletedAt({ world }: Env, key: string): Deleted | undefined {
  const entry = entryAt(world, "grants", DELETED + key);
  return v.is(Deleted, entry) ? entry : undefined;
}

export function deletedKeys({ world }: Env): string[] {
  return keysOf(world, "grants")
    .filter((name) => name.startsWith(DELETED))
    .map((name) => name.slice(DELETED.length));
}

export function setDeleted({ world }: Context, key: string, deleted: Deleted | null): void {
  world.setEntry("grants", DELETED + key, deleted);
}

/** The name that the blueprint has for its own item, and for each that it needs. */
export function namesIn(key: string, blueprint: Blueprint): [uuid: string, name: string][] {
  const needed = optionsIn(blueprint).flatMap((option) => ("uuid" in option ? option : []));
  return [{ uuid: entryIn(key), name: blueprint.name }, ...needed].map(({ uuid, name }) => [uuid, name]);
}

const calledKey = (uuid: string, name: string): string => `called ${uuid} ${loosely(name)}`;

/** Whether a blueprint once had this name for the item, so that an older export may still call it so. */
export function wasCalled({ world }: Env, uuid: string, name: string): boolean {
  return entryAt(world, "grants", calledKey(uuid, name)) === true;
}

export function keepFormerNames({ world }: Context, key: string, before: Blueprint, after: Blueprint): void {
  const present = new Map(namesIn(key, after));
  for (const [uuid, name] of namesIn(key, before)) {
    if (present.has(uuid) && present.get(uuid) !== name) world.setEntry("grants", calledKey(uuid, name), true);
  }
}
