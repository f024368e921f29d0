import { csvFormatRows } from "d3-dsv";
import { entryIn } from "../../model/records/blueprint-key";
import type { Locale } from "../typing/fields";
import type { PlacesFile } from "./places-file";
import { toTable } from "./rows";
import type { Keyed } from "./stored";

export const FILE_VERSION = 3;

/** What a spreadsheet would run. An apostrophe before it keeps it text, and is taken off again on the way in. */
export const FORMULA = /^(?!-\d+(\.\d+)?$)'*[=+\-@\t\r]/;

export function toCsv(entries: Keyed[], locale: Locale): string {
  const guarded = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);
  // The byte-order mark is what makes Excel read it as UTF-8.
  return `\uFEFF${csvFormatRows(toTable(entries, locale).map((cells) => cells.map(guarded)))}\n`;
}

/** The empty lists are there so that importing it clears those too. */
function jsonEntry({ key, blueprint: { label, ...parts } }: Keyed): object {
  return { uuid: entryIn(key), blueprint: label, outputs: [], formulas: [], ...parts };
}

export function toJson(entries: Keyed[], placesFile?: PlacesFile): string {
  return JSON.stringify(
    {
      format: FILE_VERSION,
      blueprints: entries.map(jsonEntry),
      ...placesFile,
    },
    null,
    2,
  );
}
