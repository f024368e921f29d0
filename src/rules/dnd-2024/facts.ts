import { isRecord } from "../../core/json";
import type { Worker } from "../contract/ruleset";
import { partsOf, type Parts } from "../kit/shape";
import { BOOK, RATE, type Rate } from "./tables";

export const NEEDS_FACTS = {
  item: ["making", "craftingTables", "spell", "enchantment", "base"],
  worker: ["toolChoices", "arcana", "unpreparedSpells", "hasComponents"],
};

const MAKING = { kind: "", rarity: "", consumable: false, per: 0, isBuiltOn: false, basePrice: 0 };
const COMPONENTS = { text: "", cost: 0, consumed: false, kept: 0, isUnread: false };
const SPELL = { name: "", level: 0, isWritten: false };
const ENCHANTMENT = { name: "", rarity: "" };
const BASE = { name: "", price: 0, supplied: false };

/** What the game system says of the product. A part is null where it has none such. */
export interface Facts extends Parts<typeof MAKING> {
  tables: typeof BOOK;
  /** The item's own rate, which comes before the tables. */
  exception: Rate | null;
  spell: Parts<typeof SPELL> | null;
  components: Parts<typeof COMPONENTS>;
  enchantment: Parts<typeof ENCHANTMENT> | null;
  base: Parts<typeof BASE> | null;
}

export function readFacts(stored: unknown): Facts | undefined {
  if (!isRecord(stored)) return undefined;
  const { making, craftingTables, spell, enchantment, base } = stored;
  const tables = partsOf(craftingTables, { ...BOOK, exception: RATE });
  return {
    ...partsOf(making, MAKING),
    tables: {
      mundane: tables.mundane ?? BOOK.mundane,
      consumable: tables.consumable ?? BOOK.consumable,
      magic: tables.magic ?? BOOK.magic,
      scrolls: tables.scrolls ?? BOOK.scrolls,
    },
    exception: tables.exception,
    spell: spell ? partsOf(spell, SPELL) : null,
    components: partsOf(isRecord(spell) && spell.components, COMPONENTS),
    enchantment: enchantment ? partsOf(enchantment, ENCHANTMENT) : null,
    base: base ? partsOf(base, BASE) : null,
  };
}

/** Projects of 2.0.0 have no `tag`. */
type Tool = { tag?: string; name: string; proficient: boolean; atHand: boolean };

/** A named worker, as the job keeps them. `tools` are all that would serve for the product. */
export const MEMBER = {
  name: "",
  tools: [{ name: "", proficient: false, atHand: false }] as Tool[],
  arcana: false,
  unprepared: [""],
  hasComponents: false,
};

export type Member = typeof MEMBER;

export function memberOf({ name, carries, facts }: Worker): Member {
  const { toolChoices, arcana, unpreparedSpells, hasComponents } = partsOf(facts, {
    toolChoices: [{ tag: "", name: "", proficient: false }],
    arcana: false,
    unpreparedSpells: [""],
    hasComponents: false,
  });
  return {
    name,
    tools: (toolChoices ?? []).map((tool) => ({ ...tool, atHand: carries.includes(tool.tag) })),
    arcana: arcana ?? false,
    unprepared: unpreparedSpells ?? [],
    hasComponents: hasComponents ?? true,
  };
}

export const consumedCost = ({ components }: Facts): number => (components.consumed && components.cost) || 0;
