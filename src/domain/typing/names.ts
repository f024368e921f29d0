import { foldName } from "../items/identity";

/** A typed name as it is compared. Word processors and phones put in curly quotes and long dashes unasked. */
export function foldTypedName(name: string): string {
  return foldName(name)
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-");
}
