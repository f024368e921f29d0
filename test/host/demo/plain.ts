// For each plain system, one hero and one item for sale, shaped as that system stores them.

import type { Data } from "../common/data";
import type { PlainSystemId } from "../common/protocol";

type Document = { name: string; type: string; system: Data };

interface Example {
  hero: Omit<Document, "name">;
  carries?: Document[];
  item: Document;
}

const value = (number: unknown) => ({ value: number });
const money = (name: string, quantity: number, price: Data): Document => ({
  name,
  type: "money",
  system: { quantity: value(quantity), price: { gc: 0, ss: 0, bp: 0, ...price } },
});
const wfrpSkill = (name: string, characteristic: string, advances: number): Document => ({
  name,
  type: "skill",
  system: { characteristic: value(characteristic), advances: value(advances), modifier: value(0) },
});

export const EXAMPLES: Record<PlainSystemId, Example> = {
  swade: {
    hero: { type: "character", system: { details: { currency: 500 } } },
    carries: [
      { name: "Athletics", type: "skill", system: { die: { sides: 12, modifier: 0 } } },
      { name: "Repair", type: "skill", system: { die: { sides: 8, modifier: 0 } } },
    ],
    item: { name: "Boat Hook", type: "weapon", system: { price: 25, quantity: 1, weight: 3 } },
  },
  wfrp4e: {
    hero: {
      type: "character",
      system: {
        characteristics: {
          dex: { initial: 30, advances: 5, modifier: 0 },
          ag: { initial: 60, advances: 0, modifier: 0 },
        },
        status: { wounds: { value: 12, max: 12 } },
      },
    },
    carries: [
      wfrpSkill("Athletics", "ag", 5),
      wfrpSkill("Trade (Cook)", "dex", 2),
      wfrpSkill("Trade (Smith)", "dex", 10),
      money("Gold Crown", 3, { gc: 1 }),
      money("Silver Shilling", 2, { ss: 1 }),
      money("Brass Penny", 0, { bp: 1 }),
    ],
    item: { name: "Boat Hook", type: "weapon", system: { price: { gc: 1, ss: 5, bp: 0 }, quantity: value(1) } },
  },
  "cyberpunk-red-core": {
    hero: {
      type: "character",
      system: { wealth: value(500), stats: { tech: value(6) }, derivedStats: { hp: value(35) } },
    },
    carries: [{ name: "Basic Tech", type: "skill", system: { level: 6, stat: "tech" } }],
    item: { name: "Boat Hook", type: "weapon", system: { price: { market: 50 } } },
  },
  pf1: {
    hero: {
      type: "character",
      system: {
        currency: { pp: 0, gp: 40, sp: 0, cp: 0 },
        skills: { crf: { mod: 2, subSkills: { crf1: { name: "Weapons", mod: 7 } } }, sur: { mod: 1 } },
      },
    },
    item: { name: "Boat Hook", type: "weapon", system: { price: 15, quantity: 1, identified: true, weight: value(4) } },
  },
  "forbidden-lands": {
    hero: {
      type: "character",
      system: {
        currency: { gold: value(2), silver: value(3), copper: value(0) },
        attribute: { strength: value(4), wits: value(3) },
        skill: { crafting: value(2), survival: value(1) },
      },
    },
    item: { name: "Boat Hook", type: "weapon", system: { cost: "6 Silver", quantity: 1, weight: "regular" } },
  },
  dragonbane: {
    hero: { type: "character", system: { currency: { gc: 3, sc: 0, cc: 0 }, hitPoints: value(12) } },
    carries: [{ name: "Crafting", type: "skill", system: { value: 12 } }],
    item: { name: "Boat Hook", type: "weapon", system: { cost: "2 gold", quantity: 1, weight: 1 } },
  },
  shadowdark: {
    hero: { type: "Player", system: { coins: { gp: 20, sp: 0, cp: 0 }, abilities: { int: value(14), str: value(9) } } },
    item: {
      name: "Boat Hook",
      type: "Weapon",
      system: { cost: { gp: 9, sp: 0, cp: 0 }, quantity: 1, slots: { per_slot: 1 } },
    },
  },
  daggerheart: {
    hero: {
      type: "character",
      system: { gold: { coins: 0, handfuls: 1, bags: 1, chests: 0 }, traits: { finesse: value(2), agility: value(0) } },
    },
    item: { name: "Boat Hook", type: "weapon", system: { quantity: 1, tier: 1 } },
  },
};
