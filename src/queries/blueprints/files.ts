// Loaded only for someone who imports or exports, since it brings the CSV library.

import type { Values } from "../../core/json";
import { text } from "../../core/text";
import { toCsv, toJson } from "../../domain/exchange/files";
import { placesFileOf, previewPlaces } from "../../domain/exchange/places-file";
import { previewOf, type Preview } from "../../domain/exchange/preview";
import { readInput } from "../../domain/exchange/readers";
import { itemsToCreate } from "../../domain/exchange/readers/new-items";
import { mustNotBeHuge, type ImportInput } from "../../domain/exchange/readers/reader";
import { citedBy } from "../../domain/exchange/rows";
import { listedBlueprints } from "../../domain/exchange/stored";
import { nameCheck } from "../../domain/exchange/unknown-names";
import { itemNamer } from "../../domain/places/named-in-text";
import { localeOf } from "../../domain/typing/fields";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";

export type { ImportInput, Preview };
export { mustNotBeHuge };

export interface ImportChoices {
  /** Whether the items that the world lacks are created. */
  creates: boolean;
  answers: Values;
}

interface ImportHost {
  /** The items of the compendiums that these UUIDs are in. */
  itemsInPacksOf(uuids: string[]): Promise<ItemData[]>;
  actors: { value: string; label: string }[];
  newId(): string;
}

/** Past so many notes about a file, the rest are counted. */
const MOST_NOTES = 60;

export async function importPreview(
  env: Env,
  input: ImportInput,
  choices: ImportChoices,
  host: ImportHost,
): Promise<Preview> {
  const { creates } = choices;
  const catalogue = await env.world.catalogue();
  const equipment = await host.itemsInPacksOf([`Compendium.${env.system.equipmentPack?.()}`]);
  const entries = [...catalogue, ...equipment];
  const file = await readInput(
    { ...choices, env, locale: localeOf(env), entries, named: itemNamer(env, entries) },
    input,
  );

  // A row may cite an item of any compendium by its UUID.
  const cited = new Set(file.rows.flatMap(citedBy));
  const items = [...catalogue, ...(await host.itemsInPacksOf([...cited])).filter(({ uuid }) => cited.has(uuid))];
  const preview = previewOf(env, items, file.rows, creates);
  const check = nameCheck(
    env,
    items,
    preview.rows.flatMap(({ blueprint }) => blueprint.tags),
  );
  previewPlaces(env, preview, file, { ...host, check, creates });
  preview.items = creates ? itemsToCreate(env, preview, file.items) : [];

  const uncreated = creates ? 0 : file.items.filter(({ ifNeeded }) => !ifNeeded).length;
  const notes = [
    ...(uncreated ? [text("exchange.itemsNotCreated", { count: uncreated })] : []),
    ...file.notes,
    ...preview.notes,
  ];
  const rest = notes.length > MOST_NOTES ? [text("exchange.moreNotes", { count: notes.length - MOST_NOTES })] : [];
  return {
    ...preview,
    bad: [...file.bad, ...preview.bad],
    notes: [...notes.slice(0, MOST_NOTES), ...rest],
    problems: file.problems,
    questions: [...new Map(file.questions.map((question) => [question.name, question])).values()],
    hasHarvestRules: file.harvestRules.length > 0,
  };
}

export function exportText(env: Env, kind: "csv" | "json"): string {
  const entries = listedBlueprints(env);
  return kind === "csv" ? toCsv(entries, localeOf(env)) : toJson(entries, placesFileOf(env));
}

export async function workbookInput(name: string, bytes: ArrayBuffer): Promise<ImportInput> {
  const { sheetsOf } = await import("../../domain/exchange/readers/workbook");
  return { name, sheets: await sheetsOf(bytes) };
}
