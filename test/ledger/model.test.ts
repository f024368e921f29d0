import { expect, it } from "vitest";
import { playModel } from "./model";

it("keeps the books balanced over 200 random commands", async () => {
  const tally = await playModel(200);
  // A run in which nothing happened would balance too.
  expect(tally.done).toBeGreaterThan(50);
  expect(tally.cuts).toBeGreaterThan(0);
});
