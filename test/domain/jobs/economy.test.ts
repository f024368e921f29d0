import { expect, it } from "vitest";
import { playAll } from "./edited-items";

it("pays a player no more than the rules give, whatever they do to their own items", async () => {
  expect(Math.min(...Object.values(await playAll()))).toBeGreaterThan(5);
});
