import { dsvFormat } from "d3-dsv";
import { refuse } from "../../../core/refusal";
import type { Locale } from "../../typing/fields";
import { headingReader } from "./headings";
import { mustFit } from "./reader";
import { filledRows, headerIn, MOST_TITLE_ROWS } from "./sheet";

const SEPARATORS = [",", ";", "\t", "|"];
/** Put after the last row. An unclosed quotation mark swallows it. */
const END = "\0";
/** The header is looked for in so many characters. */
const HEAD_LENGTH = 100_000;

/** The one that splits a header row into the most headings that are known, or else into the most cells. */
function separatorOf(content: string, locale: Locale): string {
  const read = headingReader(locale);
  const scores = SEPARATORS.map((separator) => {
    const { header, known } = headerIn(filledRows(dsvFormat(separator).parseRows(content.slice(0, HEAD_LENGTH))), read);
    return known * HEAD_LENGTH + (header?.cells.length ?? 0);
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** The cells of a CSV file, or of text that was copied from a spreadsheet. */
export function cellsOf(content: string, locale: Locale): string[][] {
  let filled = 0;
  const rows = dsvFormat(separatorOf(content, locale)).parseRows(`${content}\n${END}`, (cells) => {
    filled += Number(cells.some(Boolean));
    mustFit(filled - MOST_TITLE_ROWS);
    return cells;
  });
  if (rows.at(-1)?.[0] !== END) refuse("exchange.badQuotes", { line: rows.length });
  return rows.slice(0, -1);
}
