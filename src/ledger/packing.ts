import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { isRecord, parseJson } from "../core/json";

// A transaction repeats itself and the ones before it, and every client is sent each record and keeps it.

/** Compresses JSON into base64. What it has in common with `dictionary` takes almost no room. */
export function pack(json: string, dictionary = ""): string {
  const bytes = deflateSync(strToU8(json), { level: 9, dictionary: strToU8(dictionary) });
  return btoa(strFromU8(bytes, true));
}

/** Needs the dictionary that it was packed with. Blank when it is damaged. */
export function unpack(packed: string, dictionary = ""): string {
  try {
    return strFromU8(inflateSync(strToU8(atob(packed), true), { dictionary: strToU8(dictionary) }));
  } catch {
    return "";
  }
}

/** Marks a flag's JSON string that has been opened. No field of a document has such a name. */
const OPENED = "\0";

function opened(_key: string, value: unknown): unknown {
  const inner = typeof value === "string" && value.startsWith('{"') ? parseJson(value) : undefined;
  return inner !== undefined && JSON.stringify(inner) === value ? { [OPENED]: inner } : value;
}

function closed(_key: string, value: unknown): unknown {
  return isRecord(value) && OPENED in value ? JSON.stringify(value[OPENED]) : value;
}

/** JSON with no JSON escaped inside it, so that an item and the flag that holds its copy pack as one. */
export function toFlatJson(value: unknown): string {
  return JSON.stringify(value, opened);
}

/** Undefined when it is damaged. */
export function fromFlatJson(json: string): unknown {
  try {
    return JSON.parse(json, closed);
  } catch {
    return undefined;
  }
}
