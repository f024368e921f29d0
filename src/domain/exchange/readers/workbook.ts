import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { refuse, Refused } from "../../../core/refusal";
import { writeNumber } from "../../typing/numbers";

// Loaded only for a workbook.

const MOST_UNPACKED_BYTES = 50_000_000;
/** The library fills a sheet's whole rectangle, so one far-off cell could take all the memory. */
const MOST_CELLS = 5_000_000;
const FILLED_CELL = /<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d+)"[^<>]*(?<!\/)>/g;

function cellsSpanned(xml: string): number {
  let [columns, rows] = [0, 0];
  for (const [, letters = "", row] of xml.matchAll(FILLED_CELL)) {
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    );
    rows = Math.max(rows, Number(row));
  }
  return columns * rows;
}

function mustFitInMemory(bytes: Uint8Array): void {
  let unpacked = 0;
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) unpacked += originalSize;
      if (unpacked > MOST_UNPACKED_BYTES) refuse("exchange.unpackedTooLarge", { megabytes: MOST_UNPACKED_BYTES / 1e6 });
      return /worksheets\/[^/]+\.xml$/.test(name);
    },
  });
  const cells = Object.values(sheets).reduce((sum, sheet) => sum + cellsSpanned(strFromU8(sheet)), 0);
  if (cells > MOST_CELLS) refuse("exchange.tooManyCells", { limit: MOST_CELLS });
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  return typeof cell === "number" ? writeNumber(cell) : String(cell ?? "");
}

export async function sheetsOf(workbook: ArrayBuffer): Promise<{ name: string; cells: string[][] }[]> {
  try {
    mustFitInMemory(new Uint8Array(workbook));
    const sheets = await readWorkbook(workbook);
    return sheets.map(({ sheet: name, data }) => ({ name, cells: data.map((row) => row.map(cellText)) }));
  } catch (error) {
    if (error instanceof Refused) throw error;
    return refuse("exchange.badWorkbook");
  }
}
