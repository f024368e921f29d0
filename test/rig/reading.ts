import { Refused } from "../../src/core/refusal";
import { readText } from "../../src/domain/exchange/readers";
import type { ImportFile } from "../../src/domain/exchange/readers/reader";
import { localeOf } from "../../src/domain/typing/fields";
import type { Env } from "../../src/model/ports/env";

/** Reads a spreadsheet or one of the module's own JSON files. */
export function readImportFile(env: Env, name: string, content: string): ImportFile {
  const context = { env, locale: localeOf(env), answers: {}, creates: false, entries: [], named: () => undefined };
  const file = readText(context, name, content) as ImportFile;
  if (file.problems.length) throw new Refused(file.problems);
  return file;
}
