import { valueAt } from "../core/paths";
import { tableFrom } from "../domain/places/table-data";
import type { TableData } from "../model/ports/world";
import { packOf } from "./packs";

const isTableUuid = (uuid: string): boolean =>
  /(^|\.)RollTable\.\w+$/.test(uuid) || packOf(uuid)?.documentName === "RollTable";

/** Only its stored data is read, since rolling a table may write to it. */
export async function readTable(uuid: string): Promise<TableData | undefined> {
  const source = isTableUuid(uuid) ? valueAt(await fromUuid(uuid).catch(() => null), "_source") : undefined;
  return tableFrom(source, uuid);
}

export function hasTable(uuid: string): boolean {
  return isTableUuid(uuid) && Boolean(fromUuidSync(uuid));
}

export function worldTables(): { value: string; label: string }[] {
  return game.tables.contents
    .map(({ uuid, name }) => ({ value: uuid, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label));
}
