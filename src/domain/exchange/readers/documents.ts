// Foundry's own documents, from a file, the world or a compendium: items and roll tables.

import { groupedBy } from "../../../core/groups";
import type { ItemSource } from "../../../core/item-source";
import type { Values } from "../../../core/json";
import { stringAt, valueAt } from "../../../core/paths";
import { refuse, Refused } from "../../../core/refusal";
import { text } from "../../../core/text";
import { MOST_SOURCES, type Place } from "../../../model/records/place";
import { foldName } from "../../items/names";
import { tableFrom } from "../../places/table-data";
import { findsOfTable } from "../../places/tables";
import { placeHere } from "../../settings/places";
import { clipped } from "../../typing/fields";
import { BEAVERS_FLAG, readBeaversRecipes } from "./beavers";
import { isHarvestTable, readHarvestTable } from "./harvest-tables";
import { importFile, mustFit, type ImportFile, type ReadContext } from "./reader";

const isTable = (document: unknown): boolean => Array.isArray(valueAt(document, "results"));

const isItem = (document: unknown): document is ItemSource =>
  ["name", "type"].every((key) => stringAt(document, key) !== undefined) &&
  ["_id", "system", "flags"].some((key) => valueAt(document, key) !== undefined);

export const isDocument = (entry: unknown): boolean => isTable(entry) || isItem(entry);

/** A short row with no sentence in it is likely to be the name of an item. */
const looksLikeName = (words: string): boolean => words.length <= 60 && !/[.!?:]\s|[!?]$/.test(words);

/** Ordinary roll tables become sources where the party is. One with a source's name gives that source its finds. */
async function readTables(context: ReadContext, tables: Map<number, unknown>): Promise<Partial<ImportFile>[]> {
  const { env, answers, creates, named } = context;
  const usual = (words: string): "item" | "event" => (creates && looksLikeName(words) ? "item" : "event");
  const sources: Values[] = [];
  const parts: Partial<ImportFile>[] = [];
  for (const [line, document] of tables) {
    const table = tableFrom(document, stringAt(document, "uuid") ?? "") ?? refuse("exchange.badJson");
    const name = clipped(table.name, 99);
    try {
      if (sources.length >= MOST_SOURCES) refuse("places.invalid.sources", { limit: MOST_SOURCES });
      const { finds, notes, questions } = await findsOfTable(env, table, { answers, usual, named });
      const events = finds.flatMap(({ kind, text: words }) => (kind === "hazard" ? clipped(String(words), 60) : []));
      const asked = events.length ? [text("exchange.events", { name, rows: { list: events.slice(0, 10) } })] : [];
      sources.push({ name, finds, ...(table.uuid && { table: { uuid: table.uuid, name } }) });
      parts.push({ notes: [...notes, ...asked], questions });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      parts.push({ bad: [{ line, name, problems: error.reasons }] });
    }
  }
  return [...parts, { places: sources.length ? [withSources(placeHere(env), sources)] : [] }];
}

/** A place with more sources, or with new values for those of the same name. */
export function withSources(place: Place, sources: Values[]): Values {
  const byName = new Map(place.sources.map((source): [string, Values] => [foldName(source.name), source as Values]));
  for (const source of sources) {
    const key = foldName(String(source.name));
    byName.set(key, { ...byName.get(key), ...source });
  }
  return { ...(place as Values), sources: [...byName.values()] };
}

/** A plain item is copied into the world if it is not there yet. */
function readItem({ env, named }: ReadContext, document: unknown, line: number): Partial<ImportFile> {
  const name = clipped(stringAt(document, "name") ?? "");
  if (stringAt(document, "uuid") || named(name)) return {};
  const { _key, ...source } = document as ItemSource;
  const isThing =
    isItem(document) &&
    env.world.isItemType(document.type) &&
    env.system.facts({ uuid: "", actor: null, source: document });
  return isThing ? { items: [{ name, source }] } : { bad: [{ line, name, problems: [text("exchange.notConverted")] }] };
}

export async function readDocuments(context: ReadContext, documents: unknown[]): Promise<ImportFile> {
  mustFit(documents.length);
  const kindOf = (document: unknown): string => {
    if (isTable(document)) return isHarvestTable(document) ? "harvest" : "table";
    if (valueAt(document, BEAVERS_FLAG)) return "recipe";
    // An "any of" is a macro, which the recipes that use it ask about.
    return valueAt(document, "flags.beavers-crafting.anyOf") ? "anyOf" : "item";
  };
  const numbered = documents.map((document, place): [number, unknown] => [place + 1, document]);
  const groups = groupedBy(numbered, ([, document]) => kindOf(document));
  const of = (kind: string): [number, unknown][] => groups.get(kind) ?? [];
  return importFile(
    await readBeaversRecipes(context, new Map(of("recipe")), documents.length),
    ...of("harvest").map(([line, table]) => readHarvestTable(context, table, line)),
    ...(await readTables(context, new Map(of("table")))),
    ...of("item").map(([line, item]) => readItem(context, item, line)),
  );
}
