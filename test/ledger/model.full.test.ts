import { expect, it } from "vitest";
import { expectBusy, playModel } from "./model";

it("keeps the books balanced over 1,400 random commands", { timeout: 300_000 }, async () => {
  expectBusy(await playModel(1_400), ["undo", "gather", "commission", "buyFromMerchant", "queueChain", "learn"]);
});

/** Each names a guard, and the code that takes it away. */
const GUARDS: [string, RegExp, string][] = [
  ["recovery reads the stamps", /const stamped = changes\.findLastIndex\(/, "const stamped = [].findLastIndex("],
  ["a tab yields to another's claim", /function rivals\(site\) \{/, "$& return [];"],
];

it.each(GUARDS)("fails without the guard that %s", { timeout: 300_000 }, async (_name, guard, without) => {
  const patch = (code: string): string => {
    expect(code).toMatch(guard);
    return code.replace(guard, without);
  };
  await expect(playModel(3_000, { patch })).rejects.toThrow(/^world \d+, command \d+: expected/);
});
