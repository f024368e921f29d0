import { isRecord } from "../../core/json";
import type { Text } from "../../core/text";
import type { Worker } from "../contract/ruleset";
import { partsOf, type Parts } from "../kit/shape";

export const NEEDS_FACTS = {
  item: ["making", "withoutLevel", "spell", "rune", "hitPoints"],
  worker: ["craftingRank", "characterLevel", "craftingBonuses", "feats", "hasFormula", "repairToolkit"],
};

const PRODUCT = { name: "", level: 0, price: 0, rarity: "" };
const MAKING = { level: 0, rarity: "", alchemical: false, magical: false, bundle: 0, goldPiece: 0 };
const OTHERS = { withoutLevel: false, hitPoints: { value: 0, max: 0, hardness: 0 } };
const RUNE = {
  ...PRODUCT,
  onto: { name: "" },
  replaces: { name: "", price: 0 },
  movedFrom: "",
  isLoose: false,
};

/** What the game system says of the item. A part is null where it has none such. */
export interface Facts extends Parts<typeof MAKING>, Parts<typeof OTHERS> {
  spell: Parts<typeof PRODUCT> | null;
  rune: Parts<typeof RUNE> | null;
}

export function readFacts(stored: unknown): Facts | undefined {
  if (!isRecord(stored)) return undefined;
  const { making, spell, rune } = stored;
  return {
    ...partsOf(making, MAKING),
    ...partsOf(stored, OTHERS),
    spell: spell ? partsOf(spell, PRODUCT) : null,
    rune: rune ? partsOf(rune, RUNE) : null,
  };
}

/** `when` is "always", the task that it is for, or "sometimes" when only the table can tell. */
const BONUS = { label: "", type: "", value: 0, when: "" };

export type Bonus = typeof BONUS;

/** A named worker, as the job keeps them. `modifier` includes the bonuses that always count. */
export const MEMBER = {
  name: "",
  level: 0,
  rank: 0,
  modifier: 0,
  lines: [{ key: "" }] as Text[],
  bonuses: [BONUS],
  feats: [""],
  hasFormula: false,
  hasToolkit: false,
};

/** `assured` is the total that Assurance gives. */
export type Member = typeof MEMBER & { assured?: number };

export function memberOf({ name, talents: [talent], facts }: Worker): Member {
  const read = partsOf(facts, {
    craftingRank: 0,
    characterLevel: 0,
    craftingBonuses: [BONUS],
    feats: [""],
    hasFormula: false,
    repairToolkit: false,
  });
  return {
    name,
    level: read.characterLevel ?? 1,
    rank: read.craftingRank ?? 0,
    modifier: talent?.modifier ?? 0,
    ...(talent?.assured !== undefined && { assured: talent.assured }),
    lines: talent?.lines ?? [],
    bonuses: read.craftingBonuses ?? [],
    feats: read.feats ?? [],
    hasFormula: read.hasFormula ?? false,
    hasToolkit: read.repairToolkit ?? false,
  };
}
