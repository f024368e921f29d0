// A spreadsheet's cells: a price list, recipes, or what monsters drop.

import { refuse } from "../../../core/refusal";
import { text } from "../../../core/text";
import type { Field } from "../../../rules/contract/field";
import { clipped, singleSpaced, type Locale } from "../../typing/fields";
import { readNumber } from "../../typing/numbers";
import { FORMULA } from "../files";
import { cellsReader, columnOptions, ITEM_COLUMNS } from "../rows";
import { readDrops } from "./drops";
import { columnsOf, headingReader, type Column } from "./headings";
import { importFile, mustFit, type ImportFile, type ReadContext } from "./reader";

const MOST_COLUMNS = 1000;
const MOST_COLUMNS_NAMED = 20;
/** A row without this is empty, or only rules a line. */
const CONTENT = /[^\s`=_*~\p{Pd}]/u;
const NOTHING = /^\s*(\p{Pd}+|n\/a)\s*$/iu;

export interface SheetRow {
  cells: string[];
  /** As a spreadsheet numbers it. */
  line: number;
}

function cellText(cell: string, unit: string | undefined): string {
  const plain = cell.replace(/\r\n?/g, "\n");
  if (NOTHING.test(plain)) return "";
  if (unit && typeof readNumber(plain) === "number") return `${plain} ${unit}`;
  return cell.startsWith("'") && FORMULA.test(cell) ? plain.slice(1) : plain;
}

/** The best of the rows that come first: one that names the items' column, or else the first with several cells. */
export function headerIn(rows: SheetRow[], read: (heading: string) => Column): { header?: SheetRow; known: number } {
  const scored = rows.slice(0, MOST_TITLE_ROWS).map((header) => {
    const names = header.cells.slice(0, MOST_COLUMNS).map((cell) => read(singleSpaced(cell)).name);
    return { header, known: names.includes("name") ? names.filter(Boolean).length : 0 };
  });
  const named = scored.find(({ known }) => known > 1) ?? scored.find(({ known }) => known);
  return (
    named ?? {
      header: scored.find(({ header }) => header.cells.filter((cell) => cell.trim()).length > 1)?.header,
      known: 0,
    }
  );
}

export const MOST_TITLE_ROWS = 100;

export function filledRows(cells: string[][]): SheetRow[] {
  return cells.flatMap((row, place) => (row.some((cell) => CONTENT.test(cell)) ? { cells: row, line: place + 1 } : []));
}

function columnQuestions(headings: string[], columns: Column[]): Field[] {
  const options = [{ value: "", label: text("exchange.column.ignored") }, ...columnOptions()];
  return headings.slice(0, 3 * MOST_COLUMNS_NAMED).flatMap((heading, place): Field[] => {
    const initial = columns[place]?.name ?? "";
    const own = options.some(({ value }) => value === initial)
      ? []
      : [{ value: initial, label: text("plain", { text: initial }) }];
    const label = text("exchange.column.headed", { heading: clipped(heading, 40) });
    return heading
      ? [{ name: `column ${place} ${heading}`, label, type: "select", initial, options: [...options, ...own] }]
      : [];
  });
}

function blueprintRows(body: SheetRow[], names: (string | undefined)[], locale: Locale): Partial<ImportFile> {
  const read = cellsReader(names, locale);
  const rows = body.map(({ cells, line }) => read(cells, line));
  const items = rows.flatMap(({ name }, place) => {
    const [description, img] = ITEM_COLUMNS.map(
      (column) => body[place]?.cells[names.indexOf(column)]?.trim() || undefined,
    );
    return name && (description ?? img) ? { name, description, img, ifNeeded: true } : [];
  });
  return { rows, items };
}

export function readSheet(context: ReadContext, cells: string[][]): ImportFile {
  const { locale, answers } = context;
  const [filled, read] = [filledRows(cells), headingReader(locale)];
  const header = headerIn(filled, read).header ?? refuse("exchange.noHeader");
  if (header.cells.length > MOST_COLUMNS) refuse("exchange.tooManyKeys", { limit: MOST_COLUMNS });
  const headings = header.cells.map(singleSpaced);
  const guessed = columnsOf(headings, read);
  const questions = columnQuestions(headings, guessed);
  const names = guessed.map(
    ({ name }, place) => String(answers[`column ${place} ${headings[place]}`] ?? name ?? "") || undefined,
  );

  const twice = names.find((name, place) => name && names.indexOf(name) < place);
  if (twice) return importFile({ questions, problems: [text("exchange.columnTwice", { name: twice })] });
  if (!names.includes("name")) return importFile({ questions, problems: [text("exchange.noHeader")] });

  // A list that was printed in pages, or pasted together, has its header more than once.
  const isHeader = (row: string[]): boolean => headings.every((one, at) => singleSpaced(row[at] ?? "") === one);
  const under = filled.filter((row) => row.line > header.line && !isHeader(row.cells));
  mustFit(under.length);
  const body = under.map(({ cells: row, line }) => ({
    line,
    cells: row.map((cell, at) => cellText(cell, guessed[at]?.unit)),
  }));
  const ignored = headings.filter((heading, place) => heading && !names[place]).slice(0, MOST_COLUMNS_NAMED);
  const notes = ignored.length
    ? [text("exchange.ignored", { names: { list: ignored.map((one) => clipped(one)) } })]
    : [];
  const content = names.includes("creature") ? readDrops(context, body, names) : blueprintRows(body, names, locale);
  return importFile(content, { questions, notes });
}
