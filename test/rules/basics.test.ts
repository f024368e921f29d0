import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromCoins, roundDown, roundUp, toCoins } from "../../src/core/numbers";
import type { Field } from "../../src/rules";
import { readFields } from "../../src/rules/contract/values";
import { checkOdds, spreadOf } from "../../src/rules/kit/dice";
import { findRuleset, registerRuleset, rulesets, settingsFor } from "../../src/rules/registry";
import { flawsIn } from "./words";

describe("numbers", () => {
  it("round without floating-point error", () => {
    expect([roundUp(0.07 * 100), roundDown(0.29 * 100), roundUp(7.001), toCoins(0.071, 0.01)]).toEqual([7, 29, 8, 8]);
  });

  it("turn coins into money and back", () => {
    const coin = fc.constantFrom(1, 0.1, 0.01, 0.0001, 0.05, 1 / 240);
    const property = fc.property(
      fc.nat(1e9),
      coin,
      (coins, worth) => toCoins(fromCoins(coins, worth), worth) === coins,
    );
    fc.assert(property, { seed: 7, numRuns: 5000 });
  });
});

describe("dice", () => {
  it.each([
    ["3d6 + 2", 5, 1 / 216],
    ["d20 - -1", 21, 1 / 20],
    ["2d20kh", 20, 39 / 400],
    ["2D20kl1", 20, 1 / 400],
    ["1 - {2d6,2d6}kh", -11, 71 / 1296],
    ["1d20r1 + 2", 3, 1 / 400],
    ["1d20r=1", 20, 21 / 400],
    ["1d20min10", 10, 1 / 2],
    ["2d20min10kh", 10, 1 / 4],
    ["1d20 + 1d4[Guidance - cantrip] + -1", 1, 1 / 80],
  ])("works out %s", (formula, total, chance) => {
    expect(spreadOf(formula)?.get(total)).toBeCloseTo(chance, 12);
  });

  it.each(["", "4d6kh3", "1d6x", "2 * 1d6", "1d6 + @luck", "999d999", "0d6", "{1d6,1d8}kh"])(
    "declines %j",
    (formula) => {
      expect(spreadOf(formula)).toBeUndefined();
    },
  );
});

it("gives the odds of a check in which the natural roll matters", () => {
  const judge = (total: number, natural: number) => ({ id: natural === 20 ? "natural" : String(total >= 22) });
  const odds = Object.fromEntries(checkOdds("2d20kh + 1d4", judge)!.map(([{ id }, chance]) => [id, chance]));
  expect(odds.natural).toBeCloseTo(39 / 400, 12);
  expect(odds.true).toBeCloseTo((37 / 400) * (2 / 4) + (35 / 400) * (1 / 4), 12);
});

describe("readFields", () => {
  const read = (rest: Partial<Field>, value: unknown) =>
    readFields([{ name: "x", label: { key: "assembly.name" }, type: "text", initial: null, ...rest }], {
      x: value,
      y: 1,
    });

  it("fills in initials and drops what is no field", () => {
    expect(read({ initial: "a" }, undefined)).toEqual({ values: { x: "a" }, problems: [] });
    expect(read({ type: "integer" }, "")).toEqual({ values: { x: null }, problems: [] });
  });

  it.each<[Partial<Field>, unknown, string]>([
    [{ type: "boolean" }, "yes", "boolean"],
    [{ type: "integer", initial: 1 }, null, "number"],
    [{ type: "number" }, Infinity, "number"],
    [{ type: "number", max: 3 }, 4, "high"],
    [{ type: "money" }, -1, "low"],
    [{ type: "select", options: [] }, "a", "option"],
    [{ type: "text" }, "a".repeat(501), "text"],
    [{ type: "formula" }, "dice", "formula"],
    [{ type: "words", min: 1 }, [], "list"],
    [{ type: "words" }, [" "], "words"],
    [{ type: "skills" }, [{ name: "a", target: 1.5 }], "skills"],
    [{ type: "bonuses" }, [{ name: "a", value: 1 }], "bonuses"],
  ])("names the field that is wrong: %j", (field, value, problem) => {
    const { values, problems } = read(field, value);
    expect(problems).toMatchObject([{ key: `rules.invalid.${problem}`, values: { field: { key: "assembly.name" } } }]);
    expect([values.x, flawsIn(problems)]).toEqual([field.initial ?? null, []]);
  });
});

describe("the registry", () => {
  it.each(rulesets())("holds valid defaults for $id", (ruleset) => {
    const defaults = settingsFor(ruleset);
    expect([defaults.cancelShare, readFields(ruleset.settings, defaults).problems]).toEqual([50, []]);
    expect(settingsFor(ruleset, { cancelShare: 0 }).cancelShare).toBe(0);
    for (const stored of [null, {}, "state"]) expect(ruleset.readState(stored)).toBeUndefined();
  });

  it("takes a new ruleset once", () => {
    const ruleset = { ...findRuleset("assembly")!, id: "fourth" };
    registerRuleset(ruleset);
    expect(findRuleset("fourth")).toBe(ruleset);
    expect(() => registerRuleset(ruleset)).toThrow("already registered");
  });
});
