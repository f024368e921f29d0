import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { payment } from "../../../src/domain/inventory/purse";

const DND = [
  { id: "pp", label: "", worth: 1000, rare: true },
  { id: "gp", label: "", worth: 100 },
  { id: "ep", label: "", worth: 50, rare: true },
  { id: "sp", label: "", worth: 10 },
  { id: "cp", label: "", worth: 1 },
];

function after(coins: typeof DND, held: Record<string, number>, amount: number) {
  const moves = payment(coins, new Map(Object.entries(held)), amount);
  const counts = coins.map(({ id }) => [id, (held[id] ?? 0) + (moves.get(id) ?? 0)] as const);
  return Object.fromEntries(counts.filter(([, count]) => count));
}

describe("paying", () => {
  it.each([
    [{ gp: 25, sp: 40 }, 500, { gp: 20, sp: 40 }],
    [{ pp: 1, gp: 25 }, 1500, { pp: 1, gp: 10 }],
    [{ gp: 1, cp: 40 }, 50, { sp: 5, cp: 40 }],
    [{ gp: 10 }, 750, { gp: 2, sp: 5 }],
    [{ pp: 1 }, 1, { gp: 9, sp: 9, cp: 9 }],
    [{ ep: 1, sp: 3 }, 60, { sp: 2 }],
  ])("%o less %i cp leaves %o", (held, amount, left) => {
    expect(after(DND, held, amount)).toEqual(left);
  });

  it("makes change at odd ratios", () => {
    const coins = [10_000, 100, 1].map((worth, place) => ({ id: ["gp", "sp", "cp"][place], label: "", worth }));
    expect(after(coins, { gp: 1 }, 50)).toEqual({ sp: 99, cp: 50 });
  });

  it("takes exactly the amount, overdraws no coin and mints no rare one", () => {
    const purses = fc.record({ pp: fc.nat(3), gp: fc.nat(20), ep: fc.nat(3), sp: fc.nat(30), cp: fc.nat(200) });
    const worthOf = (held: Record<string, number>) =>
      DND.reduce((sum, { id, worth }) => sum + worth * (held[id] ?? 0), 0);
    const property = fc.property(purses, fc.nat(), (held, any) => {
      const amount = any % (worthOf(held) + 1);
      const left = after(DND, held, amount);
      expect(worthOf(left)).toBe(worthOf(held) - amount);
      expect(Math.min(0, ...Object.values(left))).toBe(0);
      expect((left.pp ?? 0) <= held.pp && (left.ep ?? 0) <= held.ep).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
