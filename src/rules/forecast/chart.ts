export type TimePoint = { minutes: number; chance: number };

const MAX_POINTS = 60;

/** The chart stops once this share of all that will finish has done so; the tail can be endless. */
const SHOWN = 0.9995;

/** Turns the chance of finishing at each minute into the chance of being finished by the end of each bucket. */
export function chartOf(finishes: Map<number, number>, finish: number): TimePoint[] {
  const points: TimePoint[] = [];
  let chance = 0;
  for (const [minutes, share] of [...finishes].sort(([a], [b]) => a - b)) {
    chance += share;
    if (chance >= finish * (1 - SHOWN)) points.push({ minutes, chance: Math.min(chance, finish) });
    if (chance >= finish * SHOWN) break;
  }
  const stride = Math.ceil(points.length / MAX_POINTS);
  return points.filter((_, index) => (points.length - 1 - index) % stride === 0);
}
