import { csvFormatRows, dsvFormat } from "d3-dsv";
import * as v from "valibot";
import { FORMAT, parseJson } from "../../ledger/stored";
import { refuse, text, type Text } from "../../rules/text";
import { Blueprint } from "../blueprints/blueprint";
import { MOST_ROWS } from "../blueprints/commands";
import { loosely, type Tongue } from "../typing/fields";
import { checkedRow, columnFor, rowReader, toTable, withTypedFields, type Keyed, type Row } from "./rows";

export const MOST_BYTES = 20_000_000;

/** What a spreadsheet would run. An apostrophe before it keeps it text, and is taken off again on the way in. */
const FORMULA = /^(?!-\d+(\.\d+)?$)'*[=+\-@\t\r]/;
/** The column headed "name", and the separator after it or else before it. */
const NAME_COLUMN = /(?:^|([,;\t|])) *"? *name *"? *(?:([,;\t|])|$)/im;
/** Put after the last row. An unclosed quotation mark swallows it. */
const END = "\0";

export interface Sheet {
  rows: Row[];
  /** About the file as a whole; they do not prevent the import. */
  notes: Text[];
}

export function toCsv(entries: Keyed[], tongue: Tongue): string {
  const guarded = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);
  // The byte-order mark is what makes Excel read it as UTF-8.
  return `\uFEFF${csvFormatRows(toTable(entries, tongue).map((cells) => cells.map(guarded)))}\n`;
}

export function toJson(entries: Keyed[]): string {
  return JSON.stringify(
    { format: FORMAT, blueprints: entries.map(({ uuid, blueprint }) => ({ uuid, ...blueprint })) },
    null,
    2,
  );
}

function mustFit(count: number): void {
  if (count > MOST_ROWS) refuse("exchange.tooManyRows", { count: MOST_ROWS });
}

function fromCsv(content: string, tongue: Tongue): Sheet {
  const [found, before, after] = NAME_COLUMN.exec(content) ?? [];
  if (!found) refuse("exchange.noHeader");
  const data = dsvFormat(after ?? before ?? ",").parseRows(`${content}\n${END}`);
  if (data.pop()?.[0] !== END) refuse("exchange.badQuotes", { line: data.length + 1 });
  const top = data.findIndex((cells) => cells.some((cell) => loosely(cell) === "name"));
  const headings = (data[top] ?? refuse("exchange.noHeader")).map((heading) => heading.trim());
  const columns = headings.map((heading) => (heading ? columnFor(heading, tongue) : undefined));
  const twice = columns.find((name, place) => name && columns.indexOf(name) < place);
  if (twice) refuse("exchange.columnTwice", { name: twice });
  const body = data
    .map((cells, place) => ({ cells, line: place + 1 }))
    .filter(({ cells, line }) => line > top + 1 && cells.some((cell) => cell.trim()));
  mustFit(body.length);
  const read = rowReader(columns, tongue);
  const unguarded = (cell: string): string => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);
  const ignored = headings.filter((heading, place) => heading && !columns[place]);
  return {
    rows: body.map(({ cells, line }) => read(cells.map(unguarded), line)),
    notes: ignored.length ? [text("exchange.ignored", { names: { list: ignored } })] : [],
  };
}

const Entries = v.array(v.unknown());
const File = v.union([Entries, v.object({ format: v.optional(v.number()), blueprints: Entries })]);

function fromJson(content: string, tongue: Tongue): Sheet {
  const file = parseJson(content);
  if (!v.is(File, file)) refuse("exchange.badJson");
  const { format = FORMAT, blueprints } = Array.isArray(file) ? { blueprints: file } : file;
  if (format > FORMAT) refuse("stored.newer", { what: text("exchange.file") });
  mustFit(blueprints.length);
  const known = ["uuid", ...Object.keys(Blueprint.entries)];
  const rows = blueprints.map((raw, place) => {
    const unknown = Object.keys(raw ?? {}).filter((name) => !known.includes(name));
    const uuid = v.is(v.object({ uuid: v.string() }), raw) ? raw.uuid : "";
    return checkedRow(
      place + 1,
      uuid,
      withTypedFields(raw, tongue),
      unknown.slice(0, 3).map((name) => text("exchange.unknownKey", { name })),
    );
  });
  return { rows, notes: [] };
}

export function readSheet(fileName: string, content: string, tongue: Tongue): Sheet {
  // A decoder leaves the first for bytes that it cannot read, and no text file holds the second.
  if (content.includes("\uFFFD") || content.includes("\0")) refuse("exchange.notUtf8");
  return /\.json$/i.test(fileName) ? fromJson(content, tongue) : fromCsv(content, tongue);
}
