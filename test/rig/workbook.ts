import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

type Cells = Record<string, string | number>;

function sheetXml(cells: Cells): string {
  const rows = new Map<string, string>();
  for (const [at, value] of Object.entries(cells)) {
    const content = typeof value === "number" ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`;
    const row = at.replace(/\D/g, "");
    rows.set(row, `${rows.get(row) ?? ""}<c r="${at}"${content}</c>`);
  }
  return `<worksheet xmlns="${MAIN}"><sheetData>${[...rows].map(([row, xml]) => `<row r="${row}">${xml}</row>`).join("")}</sheetData></worksheet>`;
}

/** An .xlsx file with these sheets, each by its cells' addresses. */
export function workbook(sheets: Record<string, Cells>): Buffer {
  const each = (xml: (name: string, number: number) => string) =>
    Object.keys(sheets)
      .map((name, place) => xml(name, place + 1))
      .join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATION}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, n) => `<Relationship Id="rId${n}" Type="${RELATION}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((cells, place) => [`xl/worksheets/sheet${place + 1}.xml`, sheetXml(cells)]),
    ),
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}
