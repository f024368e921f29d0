import { cachedPer } from "../../core/cache";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Subject } from "../../rules/contract/ruleset";
import { plainOf } from "./plain";

/** What an item's worth rests on, whatever its condition. */
export type Figures = {
  price: number;
  rarity: Subject["rarity"];
  damage: string;
  armour: number;
  enchantments: string[];
  /** All else that a ruleset or a request reads. */
  kind: string;
  level?: number;
};

/** A spell has no price, but its level gives that of its scroll. */
function spellFigures({ system }: Env, item: ItemData): Figures | undefined {
  const spell = system.products?.spell?.(item);
  const none = { price: 0, rarity: "common" as const };
  return spell && { ...none, damage: spell.damage, armour: 0, enchantments: [], kind: `spell ${spell.level}` };
}

/** Undefined for what is neither a thing nor a spell, and for a compendium's entry that is not loaded. */
export function figuresOf(env: Env, item: ItemData): Figures | undefined {
  if (item.prepared === undefined) return undefined;
  const facts = env.system.facts(plainOf(env, item));
  if (!facts) return spellFigures(env, item);
  const { magic, tradeGood, category, consumable, heavy, size, ml, level, craftedAs, enchantments = [] } = facts;
  return {
    price: facts.price ?? 0,
    rarity: facts.rarity,
    damage: facts.damage ?? "",
    armour: facts.armour ?? 0,
    enchantments: enchantments.map(({ name }) => name).sort(),
    kind: [
      magic,
      tradeGood,
      category,
      consumable,
      heavy,
      size,
      ml,
      ...enchantments.map(({ template }) => template),
      ...(craftedAs ? [craftedAs] : []),
    ].join(),
    ...(level && { level }),
  };
}

const fingerprints = cachedPer((item: ItemData, env: Env) => {
  const figures = figuresOf(env, item);
  return figures && JSON.stringify(Object.values(figures));
});

/** Equal for items of equal figures. */
export function fingerprintOf(env: Env, item: ItemData): string | undefined {
  return fingerprints(item, env);
}
