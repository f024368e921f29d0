import { csvFormatRows, dsvFormat } from "d3-dsv";
import * as v from "valibot";
import { parseJson } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { MOST_ACTIVITIES } from "../../model/records/activity";
import { entryIn } from "../../model/records/blueprint-key";
import { MOST_PLACES } from "../../model/records/place";
import { MOST_ROWS } from "../blueprints/saving";
import { MOST_HARVEST_RULES } from "../places/saving";
import { clipped, loosely, singleSpaced, type Locale } from "../typing/fields";
import type { PlacesFile } from "./places-file";
import { cellsReader, columnsFor, jsonRow, toTable, type Row } from "./rows";
import type { Keyed } from "./stored";

const FILE_VERSION = 2;

const MOST_BYTES = 20_000_000;
const MOST_COLUMNS_NAMED = 20;

/** What a spreadsheet would run. An apostrophe before it keeps it text, and is taken off again on the way in. */
const FORMULA = /^(?!-\d+(\.\d+)?$)'*[=+\-@\t\r]/;
/** The column headed "name", and the separator after it or else before it. */
const NAME_COLUMN = /(?:^|([,;\t|]))[\p{Zs}"]*name[\p{Zs}"]*(?:([,;\t|])|$)/imu;
/** An object, or a list of them. A spreadsheet's title may start with a bracket too. */
const JSON_START = /^\s*(?:\{|\[\s*[{\]])/;
/** A row without this is empty, or only rules a line. */
const CONTENT = /[^\s`=_*~\p{Pd}]/u;
/** Put after the last row. An unclosed quotation mark swallows it. */
const END = "\0";

export interface ImportFile {
  rows: Row[];
  /** Only a JSON file has these. */
  placesFile?: PlacesFile;
  /** About the file as a whole; they do not prevent the import. */
  notes: Text[];
}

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

export function mustNotBeHuge(bytes: number): void {
  if (bytes > MOST_BYTES) refuse("exchange.tooLarge", { megabytes: MOST_BYTES / 1e6 });
}

function mustFit(count: number): void {
  if (count > MOST_ROWS) refuse("exchange.tooManyRows", { count: MOST_ROWS });
}

/** The header row and the rows under it, without the empty ones. */
function filledRows(content: string, separator: string): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  let last = { cells: [""], line: 0 };
  dsvFormat(separator).parseRows(`${content}\n${END}`, (cells, index) => {
    last = { cells, line: index + 1 };
    const belongs = cells.some((cell) => (rows.length ? CONTENT.test(cell) : loosely(cell) === "name"));
    if (belongs && cells[0] !== END) rows.push(last);
    mustFit(rows.length - 1);
    return null;
  });
  if (last.cells[0] !== END) refuse("exchange.badQuotes", { line: last.line });
  return rows;
}

function unguarded(cell: string): string {
  const plain = cell.replace(/\r\n?/g, "\n");
  return cell.startsWith("'") && FORMULA.test(cell) ? plain.slice(1) : plain;
}

function fromCsv(content: string, locale: Locale): ImportFile {
  const [found, before, after] = NAME_COLUMN.exec(content) ?? [];
  if (!found) refuse("exchange.noHeader");
  const [header, ...body] = filledRows(content, after ?? before ?? ",");
  const headings = (header ?? refuse("exchange.noHeader")).cells.map(singleSpaced);
  const columns = columnsFor(headings, locale);
  const twice = columns.find((name, place) => name && columns.indexOf(name) < place);
  if (twice) refuse("exchange.columnTwice", { name: twice });

  // A list that was printed in pages, or pasted together, has its header more than once.
  const isHeader = (cells: string[]): boolean => headings.every((one, at) => singleSpaced(cells[at] ?? "") === one);
  const read = cellsReader(columns, locale);
  const ignored = headings.filter((heading, place) => heading && !columns[place]).slice(0, MOST_COLUMNS_NAMED);
  return {
    rows: body.filter(({ cells }) => !isHeader(cells)).map(({ cells, line }) => read(cells.map(unguarded), line)),
    notes: ignored.length ? [text("exchange.ignored", { names: { list: ignored.map((one) => clipped(one)) } })] : [],
  };
}

const Entries = v.custom<unknown[]>(Array.isArray);
const Version = v.union([v.number(), v.pipe(v.string(), v.digits())]);
const Lists = v.partial(
  v.object({ format: Version, blueprints: Entries, places: Entries, harvestRules: Entries, activities: Entries }),
);
const File = v.union([
  Entries,
  v.pipe(
    Lists,
    v.check(({ blueprints, places, harvestRules, activities }) =>
      Boolean(blueprints ?? places ?? harvestRules ?? activities),
    ),
  ),
]);

function fromJson(content: string, locale: Locale): ImportFile {
  const file = parseJson(content);
  if (!v.is(File, file)) refuse("exchange.badJson");
  const lists: v.InferOutput<typeof Lists> = Array.isArray(file) ? { blueprints: file } : file;
  const { format = FILE_VERSION, blueprints = [], places = [], harvestRules = [], activities = [] } = lists;
  if (Number(format) > FILE_VERSION) refuse("stored.newer", { what: text("exchange.file") });
  mustFit(blueprints.length);
  if (places.length > MOST_PLACES) refuse("places.tooMany", { limit: MOST_PLACES });
  if (harvestRules.length > MOST_HARVEST_RULES) refuse("places.tooManyRules", { limit: MOST_HARVEST_RULES });
  if (activities.length > MOST_ACTIVITIES) refuse("activity.tooMany", { limit: MOST_ACTIVITIES });
  return {
    rows: blueprints.map((entry, place) => jsonRow(entry, place + 1, locale)),
    placesFile: { places, harvestRules, activities },
    notes: [],
  };
}

/** `fileName` is blank for text that came from no file. */
export function readImportFile(fileName: string, decoded: string, locale: Locale): ImportFile {
  mustNotBeHuge(decoded.length);
  // A decoder leaves the first for bytes that it cannot read, and no text file holds the second.
  if (decoded.includes("\uFFFD") || decoded.includes("\0")) refuse("exchange.notUtf8");
  const content = decoded.replace(/^\uFEFF/, "");
  return /\.json$/i.test(fileName) || JSON_START.test(content) ? fromJson(content, locale) : fromCsv(content, locale);
}
