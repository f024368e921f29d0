export const DAY_MINUTES = 480;

export const RARITIES = ["common", "uncommon", "rare", "very-rare", "legendary", "artifact"] as const;

export type Rate = { days: number; gold: number };

export const RATE: Rate = { days: 0, gold: 0 };

const rate = (days: number, gold: number): Rate => ({ days, gold });

/** The book's figures. A world's own, in the same shape, take their place. */
export const BOOK = {
  /** For each gold piece of the price. */
  mundane: rate(0.1, 0.5),
  /** Multiples of a magic item's rate. */
  consumable: rate(0.5, 0.5),
  /** In the order of `RARITIES`. One past the end cannot be made. */
  magic: [rate(5, 50), rate(10, 200), rate(50, 2000), rate(125, 20_000), rate(250, 100_000)],
  /** By spell level. */
  scrolls: [
    rate(1, 15),
    rate(1, 25),
    rate(3, 100),
    rate(5, 150),
    rate(10, 1000),
    rate(25, 1500),
    rate(40, 10_000),
    rate(50, 12_500),
    rate(60, 15_000),
    rate(120, 50_000),
  ],
};

export const HEALING = rate(1, 25);

/** Rule 14. */
export const CHANCE_OF_MATERIALS = { city: 75, settlement: 25 };
export const DAYS_BETWEEN_SEARCHES = 7;

/** Rule 2: the lead and one assistant. */
export const CREW_WITHOUT_LEAVE = 2;
