import { refuse } from "../../core/refusal";
import { mustNotBeHuge, readImportFile, toCsv, toJson, type ImportFile } from "../../domain/exchange/files";
import { placesFileOf, previewPlaces } from "../../domain/exchange/places-file";
import { previewOf, type Preview } from "../../domain/exchange/preview";
import { citedBy } from "../../domain/exchange/rows";
import { listedBlueprints } from "../../domain/exchange/stored";
import { nameCheck } from "../../domain/exchange/unknown-names";
import { localeOf } from "../../domain/typing/fields";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";

// Loaded only for someone who imports or exports, since it brings the CSV library.

export type { ImportFile, Preview };

interface ImportHost {
  /** The items of the compendiums that these UUIDs are in. */
  itemsInPacksOf(uuids: string[]): Promise<ItemData[]>;
  actors: Parameters<typeof previewPlaces>[3];
  newId(): string;
}

export function parseText(env: Env, content: string, fileName = ""): ImportFile {
  return readImportFile(fileName, content, localeOf(env));
}

/** A huge file is refused before it is read. */
export async function parseFile(
  env: Env,
  { name, size }: { name: string; size: number },
  read: () => Promise<string | undefined>,
): Promise<ImportFile> {
  mustNotBeHuge(size);
  return parseText(env, (await read()) ?? refuse("exchange.unreadable"), name);
}

/** The items of the catalogue, and those that the file cites by UUID from any other compendium. */
async function itemsFor(env: Env, { rows }: ImportFile, host: ImportHost): Promise<ItemData[]> {
  const cited = new Set(rows.flatMap(citedBy));
  const others = await host.itemsInPacksOf([...cited]);
  return [...(await env.world.catalogue()), ...others.filter(({ uuid }) => cited.has(uuid))];
}

export async function importPreview(env: Env, file: ImportFile, creates: boolean, host: ImportHost): Promise<Preview> {
  const items = await itemsFor(env, file, host);
  const preview = previewOf(env, items, file.rows, creates);
  if (file.placesFile) {
    const tags = preview.rows.flatMap(({ blueprint }) => blueprint.tags);
    previewPlaces(env, preview, file.placesFile, host.actors, nameCheck(env, items, tags), host.newId);
  }
  return { ...preview, notes: [...file.notes, ...preview.notes] };
}

export function exportText(env: Env, kind: "csv" | "json"): string {
  const entries = listedBlueprints(env);
  return kind === "csv" ? toCsv(entries, localeOf(env)) : toJson(entries, placesFileOf(env));
}
