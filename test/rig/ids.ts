import { seeded } from "../rules/chance";

/** The host draws its ids from `Math.random`, and they decide in which settings a map's entries are written. */
export function seedIds(seed: number): void {
  Math.random = seeded(seed);
}
