/** A figure within floating-point error of a whole number is that number. */
function snap(value: number): number {
  const whole = Math.round(value);
  // Adding 0 turns -0 into 0.
  return Math.abs(value - whole) <= Math.max(1e-9, Math.abs(value) * 4e-15) ? whole + 0 : value;
}

export function roundUp(value: number): number {
  return Math.ceil(snap(value));
}

export function roundDown(value: number): number {
  return Math.floor(snap(value));
}

/** An amount of the main currency as whole smallest coins, rounded up as a cost is. */
export function toCoins(amount: number, coin: number): number {
  return roundUp(amount / coin);
}

export function fromCoins(coins: number, coin: number): number {
  return Number((coins * coin).toPrecision(15));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** 0, 1, … up to but not including `length`. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** The largest count under a limit that fits, where all smaller ones fit too; 0 when none does. */
export function largestBelow(limit: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, limit];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  return low;
}
