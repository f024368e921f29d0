import type { Subject } from "../../rules/contract/ruleset";

/** The game systems' words for each rarity. Whatever lies past the rules' table is very rare. */
const RARITY_WORDS: [Subject["rarity"], string[]][] = [
  ["common", ["common", "mundane", "none"]],
  ["uncommon", ["uncommon"]],
  ["rare", ["rare"]],
  ["very-rare", ["veryrare", "epic", "legendary", "artifact", "artefact", "unique"]],
];

/** `word` is in lower case, with letters only. */
export function rarityNamed(word: string): Subject["rarity"] | undefined {
  return RARITY_WORDS.find(([, words]) => words.includes(word))?.[0];
}
