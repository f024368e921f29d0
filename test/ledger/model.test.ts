import { expect, it } from "vitest";
import { COMMANDS } from "../../src/commands";
import { playModel } from "./model";

const LONG = process.env.npm_lifecycle_event === "test:model";
const COUNT = LONG ? 100_000 : 1_400;

/** The fault test has these. They set the world up, or need a deleted actor, an edited item or a generic system. */
const NOT_PLAYED = [
  ...["configure", "addStarters", "saveBlueprint", "importBlueprints", "setCrafter", "upgrade"],
  ...["keepLoans", "recoverLoan", "writeOffLoan", "believe", "dropSalvage", "fillInGear"],
];
const PLAYED = Object.keys(COMMANDS).filter((type) => !NOT_PLAYED.includes(type));
/** Those that even the short run is sure to carry out. */
const FREQUENT = ["undo", "gather", "commission", "buyFromMerchant", "queueChain", "learn"];

it(`keeps the books balanced over ${COUNT} random commands`, { timeout: LONG ? 14_400_000 : 300_000 }, async () => {
  const tally = await playModel(COUNT);
  if (LONG) console.log(tally);
  // A run in which nothing happened would balance too.
  expect(tally.done).toBeGreaterThan(COUNT / 4);
  const { byType, ...counts } = tally;
  for (const [name, count] of Object.entries(counts)) expect(count, name).toBeGreaterThan(0);
  expect(Object.keys(byType)).toEqual(expect.arrayContaining(LONG ? PLAYED : FREQUENT));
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
