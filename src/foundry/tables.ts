import { numberAt, stringAt, valueAt } from "../core/paths";
import type { TableData } from "../model/ports/world";

const isTableUuid = (uuid: string): boolean => /(^|\.)RollTable\.\w+$/.test(uuid);

function resultData(result: unknown): TableData["results"][number] {
  return {
    name: stringAt(result, "name") ?? "",
    description: stringAt(result, "description") ?? "",
    document: stringAt(result, "type") === "document" ? stringAt(result, "documentUuid") : undefined,
    low: numberAt(result, "range.0") ?? 0,
    high: numberAt(result, "range.1") ?? 0,
  };
}

/** Only its stored data is read, since rolling a table may write to it. */
export async function readTable(uuid: string): Promise<TableData | undefined> {
  const source = isTableUuid(uuid) ? valueAt(await fromUuid(uuid).catch(() => null), "_source") : undefined;
  const results = valueAt(source, "results");
  if (!Array.isArray(results)) return undefined;
  return {
    uuid,
    name: stringAt(source, "name") ?? "",
    formula: stringAt(source, "formula") ?? "",
    results: results.map(resultData),
  };
}

export function hasTable(uuid: string): boolean {
  return isTableUuid(uuid) && Boolean(fromUuidSync(uuid));
}

export function worldTables(): { value: string; label: string }[] {
  return game.tables.contents
    .map(({ uuid, name }) => ({ value: uuid, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label));
}
