import { numberAt, stringAt, valueAt } from "../../core/paths";
import type { TableData } from "../../model/ports/world";

/** Before v13, a row that is a document named its collection and its id. */
function documentOf(row: unknown): string | undefined {
  if ([0, "text"].includes(valueAt(row, "type") as never)) return undefined;
  const [collection, id] = [
    stringAt(row, "documentCollection") ?? stringAt(row, "collection"),
    stringAt(row, "documentId") ?? stringAt(row, "resultId"),
  ];
  const old = collection && id && (collection.includes(".") ? `Compendium.${collection}.${id}` : `${collection}.${id}`);
  return stringAt(row, "documentUuid") || old || undefined;
}

export function resultFrom(row: unknown): TableData["results"][number] {
  const document = documentOf(row);
  const old = stringAt(row, "text") ?? "";
  return {
    name: stringAt(row, "name") || (document ? old : ""),
    description: stringAt(row, "description") || (document ? "" : old),
    document,
    low: numberAt(row, "range.0") ?? 0,
    high: numberAt(row, "range.1") ?? 0,
  };
}

/** A roll table as Foundry stores or exports it. `uuid` is blank for one that is only in a file. */
export function tableFrom(source: unknown, uuid: string): TableData | undefined {
  const results = valueAt(source, "results");
  if (!Array.isArray(results)) return undefined;
  return {
    uuid,
    name: stringAt(source, "name") ?? "",
    formula: stringAt(source, "formula") ?? "",
    results: results.map(resultFrom),
  };
}
