import { readFile } from "node:fs/promises";
import { dataAt, idFor, isData, listAt, messageOf, textAt, type Source } from "../common/data";
import { LEVELS } from "../common/ownership";
import type { SystemId, World } from "../common/protocol";
import { complete } from "../common/schema";
import { SYSTEMS } from "../systems";

/** Takes the module's settings and flags out, as if it had just been installed. */
export function forgetModule(world: World, moduleId: string): void {
  world.settings = Object.fromEntries(
    Object.entries(world.settings).filter(([key]) => !key.startsWith(`${moduleId}.`)),
  );
  const carried = world.actors.flatMap((actor) => listAt(actor, "items"));
  const packed = world.packs.flatMap(({ documents }) => documents);
  for (const source of [...world.actors, ...world.items, ...carried, ...packed]) {
    Reflect.deleteProperty(dataAt(source, "flags"), moduleId);
  }
}

function addEntry(world: World, system: SystemId, entry: unknown): void {
  const { schemas } = SYSTEMS[system];
  if (!isData(entry)) throw new Error("it is not an object");
  const type = textAt(entry, "type");
  const isActor = Object.hasOwn(schemas.Actor, type);
  if (!isActor && !Object.hasOwn(schemas.Item, type))
    throw new Error(`${system} has no actor or item of type "${type}"`);
  entry.ownership = { default: LEVELS.OBSERVER, ...(isActor && { [idFor("player1")]: LEVELS.OWNER }) };
  const source: Source = complete(isActor ? "Actor" : "Item", entry, schemas);
  (isActor ? world.actors : world.items).push(source);
}

/** Adds a file of Foundry items or actors, one or a list. Ids are kept, since contents name their container by id. */
export async function importFile(world: World, system: SystemId, path: string): Promise<void> {
  let place = "";
  try {
    const parsed: unknown = JSON.parse((await readFile(path, "utf8")).replace(/^\uFEFF/, ""));
    for (const [index, entry] of [parsed].flat().entries()) {
      place = `, entry ${index + 1}`;
      addEntry(world, system, entry);
    }
  } catch (cause) {
    throw new Error(`Cannot import ${path}${place}: ${messageOf(cause)}`, { cause });
  }
}
