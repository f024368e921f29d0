import { expect, it } from "vitest";
import { playModel } from "./model";

const LONG = process.env.npm_lifecycle_event === "test:model";
const COMMANDS = LONG ? 100_000 : 1_400;

it(`keeps the books balanced over ${COMMANDS} random commands`, { timeout: LONG ? 7_200_000 : 300_000 }, async () => {
  const tally = await playModel(COMMANDS);
  if (LONG) console.log(tally);
  // A run in which nothing happened would balance too.
  expect(tally.done).toBeGreaterThan(COMMANDS / 4);
  const { byType, ...counts } = tally;
  for (const [name, count] of Object.entries(counts)) expect(count, name).toBeGreaterThan(0);
  expect(Object.keys(byType)).toEqual(
    expect.arrayContaining(["undo", "gather", "commission", "buyFromMerchant", "queueChain", "learn"]),
  );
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
  await expect(playModel(3_000, patch)).rejects.toThrow(/^world \d+, command \d+: expected/);
});
