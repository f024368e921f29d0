import { readFile } from "node:fs/promises";
import { dataAt, idFor, isData, listAt, messageOf, textAt, type Data, type Source } from "../common/data";
import { LEVELS } from "../common/ownership";
import { COLLECTIONS, type SystemId, type World } from "../common/protocol";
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

type Kind = "Actor" | "Item" | "RollTable";

function kindOf(system: SystemId, entry: Data): Kind {
  if (Array.isArray(entry.results)) return "RollTable";
  const type = textAt(entry, "type");
  const kind = (["Actor", "Item"] as const).find((name) => Object.hasOwn(SYSTEMS[system].schemas[name], type));
  if (!kind) throw new Error(`${system} has no actor or item of type "${type}"`);
  return kind;
}

/** Before v13 a row had `text`, and named its document by a collection and an id. Before v12 its type was a number. */
function migrateRow(world: World, row: Data): Data {
  const { text, documentCollection: collection, documentId: id, ...kept } = row;
  if ([0, "text", undefined].includes(row.type as never)) return { description: text ?? "", ...kept, type: "text" };
  if (!collection) return row;
  const inPack = row.type === 2 || row.type === "pack";
  const packed = world.packs.find((pack) => pack.id === collection)?.type ?? "Item";
  const documentUuid = inPack ? `Compendium.${String(collection)}.${packed}.${String(id)}` : [collection, id].join(".");
  return { name: text ?? "", ...kept, type: "document", documentUuid };
}

/** Reads a file of Foundry documents, one or a list. Ids are kept, since contents name their container by id. */
async function readDocuments(world: World, system: SystemId, path: string): Promise<[Kind, Source][]> {
  let place = "";
  try {
    const parsed: unknown = JSON.parse(new TextDecoder().decode(await readFile(path)));
    return [parsed].flat().map((entry: unknown, index) => {
      place = `, entry ${index + 1}`;
      if (!isData(entry)) throw new Error("it is not an object");
      const kind = kindOf(system, entry);
      if (kind === "RollTable") entry.results = listAt(entry, "results").map((row) => migrateRow(world, row));
      return [kind, complete(kind, entry, SYSTEMS[system].schemas)];
    });
  } catch (cause) {
    throw new Error(`Cannot import ${path}${place}: ${messageOf(cause)}`, { cause });
  }
}

const OWNERSHIP = {
  Actor: { default: LEVELS.OBSERVER, [idFor("player1")]: LEVELS.OWNER },
  Item: { default: LEVELS.OBSERVER },
  RollTable: { default: LEVELS.NONE },
};

/** Adds a file's items, actors and roll tables to the world. */
export async function importFile(world: World, system: SystemId, path: string): Promise<void> {
  for (const [kind, source] of await readDocuments(world, system, path)) {
    world[COLLECTIONS[kind]].push({ ...source, ownership: { ...OWNERSHIP[kind] } });
  }
}

/** Makes a file of items, or of roll tables, the compendium `id`. It replaces any other of that id. */
export async function loadPack(world: World, system: SystemId, id: string, path: string): Promise<void> {
  if (!/^[\w-]+\.[\w-]+$/.test(id))
    throw new Error(`A compendium's id is PACKAGE.NAME, such as dnd5e.items, not "${id}".`);
  const entries = await readDocuments(world, system, path);
  const [type = "Item", ...others] = new Set(entries.map(([kind]) => kind));
  if (type === "Actor" || others.length)
    throw new Error(`Cannot load ${path} as ${id}: a compendium holds only items, or only roll tables. Use --import.`);
  const documents = entries.map(([, source]) => source);
  world.packs = [...world.packs.filter((pack) => pack.id !== id), { id, title: id, type, documents }];
}
