import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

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
