/** Ignores letter case, accents, spaces and punctuation. */
export function loosely(words: string): string {
  return words
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}
