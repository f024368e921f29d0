import { parseJson } from "../../../core/json";
import { refuse, Refused } from "../../../core/refusal";
import { text } from "../../../core/text";
import type { Field } from "../../../rules/contract/field";
import { cellsOf } from "./csv";
import { isDocument, readDocuments } from "./documents";
import { readOwnJson } from "./own-json";
import { importFile, mustNotBeHuge, type ImportFile, type ImportInput, type ReadContext } from "./reader";
import { readSheet } from "./sheet";
import { starterFile } from "./starter";

/** An object, or a list of them. A spreadsheet's title may start with a bracket too. */
const JSON_START = /^\s*(?:\{|\[\s*[{\]])/;

function readJson(context: ReadContext, json: unknown): Promise<ImportFile> | ImportFile {
  const entries = [json].flat();
  return entries.some(isDocument) ? readDocuments(context, entries) : readOwnJson(context, json);
}

export function readText(context: ReadContext, name: string, decoded: string): Promise<ImportFile> | ImportFile {
  mustNotBeHuge(decoded.length);
  // A decoder leaves the first for bytes that it cannot read, and no text file holds the second.
  if (decoded.includes("\uFFFD") || decoded.includes("\0")) refuse("exchange.notUtf8");
  const content = decoded.replace(/^\uFEFF/, "");
  // Before v11, a compendium was a file with one document on each line.
  if (/\.db$/i.test(name)) return readJson(context, content.trim().split("\n").map(parseJson));
  if (/\.json$/i.test(name) || JSON_START.test(content)) return readJson(context, parseJson(content));
  return readSheet(context, cellsOf(content, context.locale));
}

/** The first sheet, unless the GM picks another. */
function readWorkbook(context: ReadContext, sheets: { name: string; cells: string[][] }[]): ImportFile {
  const options = sheets.map(({ name }) => ({ value: name, label: text("plain", { text: name }) }));
  const question: Field = {
    name: "sheet",
    label: text("exchange.sheet"),
    type: "select",
    initial: sheets[0]?.name ?? "",
    options,
  };
  const { cells = [] } = sheets.find(({ name }) => name === context.answers.sheet) ?? sheets[0] ?? {};
  const questions = sheets.length > 1 ? [question] : [];
  try {
    return importFile({ questions }, readSheet(context, cells));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return importFile({ questions, problems: error.reasons });
  }
}

export async function readInput(context: ReadContext, input: ImportInput): Promise<ImportFile> {
  if ("text" in input) return readText(context, input.name, input.text);
  if ("sheets" in input) return readWorkbook(context, input.sheets);
  return "documents" in input ? readDocuments(context, input.documents) : readOwnJson(context, starterFile(context));
}
