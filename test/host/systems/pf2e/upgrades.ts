/** A rune or a precious material. The price is in gold. */
export interface Upgrade {
  name: string;
  level: number;
  price: number;
  rarity?: string;
}

type Row = [name: string, level: number, price: number, rarity?: string];

const upgrade = (...[name, level, price, rarity]: Row): Upgrade => ({ name, level, price, rarity });

/** Keyed by the stored number, which starts at 1. */
const ranks = (...rows: Row[]) => Object.fromEntries(rows.map((row, index) => [index + 1, upgrade(...row)]));

const MYTHIC = [20, 70000, "rare"] as const;

/** By type of item, then by the field of `system.runes`, in the order of the name. Only a few property runes. */
export const RUNES: Record<string, Record<string, Record<string, Upgrade>>> = {
  weapon: {
    potency: ranks(["+1", 2, 35], ["+2", 10, 935], ["+3", 16, 8935], ["+4", ...MYTHIC]),
    striking: ranks(
      ["Striking", 4, 65],
      ["Greater Striking", 12, 1065],
      ["Major Striking", 19, 31065],
      ["Mythic Striking", ...MYTHIC],
    ),
    property: {
      returning: upgrade("Returning", 3, 55),
      ghostTouch: upgrade("Ghost Touch", 4, 75),
      vitalizing: upgrade("Vitalizing", 5, 150),
      dancing: upgrade("Animated", 13, 2700, "uncommon"),
      flaming: upgrade("Flaming", 8, 500),
      keen: upgrade("Keen", 13, 3000, "uncommon"),
    },
  },
  armor: {
    potency: ranks(["+1", 5, 160], ["+2", 11, 1060], ["+3", 18, 20560], ["+4", ...MYTHIC]),
    resilient: ranks(
      ["Resilient", 8, 340],
      ["Greater Resilient", 14, 3440],
      ["Major Resilient", 20, 49440],
      ["Mythic Resilient", ...MYTHIC],
    ),
    property: { slick: upgrade("Slick", 5, 45), fortification: upgrade("Fortification", 12, 2000) },
  },
  shield: {
    reinforcing: ranks(
      ["Minor Reinforcing", 4, 75],
      ["Lesser Reinforcing", 7, 300],
      ["Moderate Reinforcing", 10, 900],
      ["Greater Reinforcing", 13, 2500],
      ["Major Reinforcing", 16, 8000],
      ["Supreme Reinforcing", 19, 32000],
    ),
  },
};

type Boost = [increase: number, limit: number];

/** What each rank of reinforcing rune adds to a shield. */
export const REINFORCING: Record<number, { hardness: Boost; "hp.max": Boost }> = {
  1: { hardness: [3, 8], "hp.max": [44, 64] },
  2: { hardness: [3, 10], "hp.max": [52, 80] },
  3: { hardness: [3, 13], "hp.max": [64, 104] },
  4: { hardness: [5, 15], "hp.max": [80, 120] },
  5: { hardness: [5, 17], "hp.max": [84, 136] },
  6: { hardness: [7, 20], "hp.max": [108, 160] },
};

export const MATERIAL_NAMES: Record<string, string> = { "cold-iron": "Cold Iron", silver: "Silver" };

/** The two materials cost the same: by type of item, then by grade. */
export const MATERIAL_GRADES: Record<string, Record<string, [level: number, price: number]>> = {
  weapon: { low: [2, 40], standard: [10, 880], high: [16, 9000] },
  armor: { low: [5, 140], standard: [11, 1200], high: [18, 20000] },
  shield: { low: [2, 34], standard: [7, 340], high: [16, 5500] },
};
