const rate = (days: number, gold: number) => ({ days, gold });

const SCROLL_DAYS = [1, 1, 3, 5, 10, 25, 40, 50, 60, 120];
const SCROLL_GOLD = [15, 25, 100, 150, 1000, 1500, 10_000, 12_500, 15_000, 50_000];

/** CONFIG.DND5E.crafting. */
export const CRAFTING = {
  consumable: rate(0.5, 0.5),
  exceptions: { "potion-of-healing": rate(1, 25) },
  magic: {
    common: rate(5, 50),
    uncommon: rate(10, 200),
    rare: rate(50, 2000),
    veryRare: rate(125, 20_000),
    legendary: rate(250, 100_000),
  },
  mundane: rate(0.1, 0.5),
  scrolls: Object.fromEntries(SCROLL_DAYS.map((days, level) => [level, rate(days, SCROLL_GOLD[level]!)])),
};
