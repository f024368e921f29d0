import { flagPath } from "../../core/flags";
import { isRecord } from "../../core/json";
import { valueAt } from "../../core/paths";
import { text } from "../../core/text";
import type { FieldProblem } from "../../rules/contract/field";
import { canWrite } from "./can-write";

/** A data path that the GM typed into a setting. */
export interface MappedPath {
  field: string;
  path: string;
  on: "item" | "actor";
  written?: boolean;
  /** The fields that are read for it on one document, where that is not just `path`. */
  resolve?(document: object): string[];
}

/** Says when none of the documents has a plain value at the path, or when one that must be written cannot be. */
export function pathWarning({ field, path, on, written, resolve }: MappedPath, documents: object[]): FieldProblem[] {
  // The module makes its own flags when it needs them, and an empty world shows nothing either way.
  if (path.startsWith(flagPath("")) || !documents.length) return [];
  for (const document of documents) {
    const found = (resolve?.(document) ?? [path]).filter((place) => isPlain(valueAt(document, place)));
    if (!found.length) continue;
    const readOnly = written && !found.every((place) => canWrite(document, place));
    return readOnly ? [{ ...text("settings.path.readOnly", { path }), field }] : [];
  }
  return [{ ...text(on === "item" ? "settings.path.notOnItems" : "settings.path.notOnActors", { path }), field }];
}

/** A list is plain, as a ruleset may read one. A group of fields is not. */
function isPlain(value: unknown): boolean {
  return value !== undefined && !isRecord(value);
}
