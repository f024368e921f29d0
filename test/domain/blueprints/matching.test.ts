import fc from "fast-check";
import { expect, it } from "vitest";
import { allot, canMeet, countOf, indexStacks, type Carried } from "../../../src/domain/blueprints/matching";
import type { Ingredient } from "../../../src/model/records/blueprint";

const TAGS = ["a", "b", "c", "d"];

it("leaves the only ingot to the need that has nothing else", () => {
  const ingot = { quantity: 1, sources: ["Item.ingot"], tags: ["metal"] };
  const nail = { quantity: 1, sources: [], tags: ["metal"] };
  const needs = [
    { count: 1, any: [{ tag: "metal" }] },
    { count: 1, any: [{ uuid: "Item.ingot", name: "" }] },
  ];
  expect(allot(indexStacks([ingot, nail]), needs).map((takes) => [...takes.keys()])).toEqual([[nail], [ingot]]);
  expect(canMeet(indexStacks([ingot]), needs)).toBe(false);
});

/** Hall's theorem: every set of needs must have, between them, enough that they could use. */
function isPossible(stacks: Carried[], needs: Ingredient[]): boolean {
  return Array.from({ length: 2 ** needs.length }).every((_, mask) => {
    const some = needs.filter((_need, place) => mask & (1 << place));
    const usable = stacks.filter(({ tags }) =>
      some.some(({ any }) => any.some((option) => "tag" in option && tags.includes(option.tag))),
    );
    return usable.reduce((sum, { quantity }) => sum + quantity, 0) >= some.reduce((sum, { count }) => sum + count, 0);
  });
}

it("is exact, and never takes more than a stack has", () => {
  const tags = fc.subarray(TAGS, { minLength: 1, maxLength: 2 });
  const stacks = fc.array(fc.record({ quantity: fc.integer({ min: 1, max: 6 }), sources: fc.constant([]), tags }), {
    maxLength: 6,
  });
  const needs = fc.array(
    fc.record({ count: fc.integer({ min: 1, max: 5 }), any: tags.map((some) => some.map((tag) => ({ tag }))) }),
    { maxLength: 4 },
  );
  const property = fc.property(stacks, needs, (held: Carried[], wanted) => {
    const takes = allot(indexStacks(held), wanted);
    expect(canMeet(indexStacks(held), wanted)).toBe(isPossible(held, wanted));
    expect(takes.every((share, place) => countOf(share) === wanted[place].count)).toBe(isPossible(held, wanted));
    for (const stack of held)
      expect(takes.reduce((sum, share) => sum + (share.get(stack) ?? 0), 0)).toBeLessThanOrEqual(stack.quantity);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
