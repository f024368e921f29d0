import { describe, expect, it } from "vitest";
import { forecast, quote } from "../../src/rules";
import { findRuleset, settingsFor } from "../../src/rules/registry";

const recipe = findRuleset("recipe")!;
const job = (fields: object = {}) => ({ ruleset: "recipe", ...fields });
const team = (modifier: number, formula = "") => [
  { name: "Herbalism", modifier, target: modifier + 10, formula, lines: [] },
];

function rolled(fields: object, total: number, overrides = {}) {
  const [given, settings] = [job(fields), settingsFor(recipe, overrides)];
  const state = recipe.start(given, settings);
  const [ask] = recipe.asks(state, given, settings);
  const outcome = recipe.judge(state, ask, { total, dice: [] }, given, settings);
  return { outcome: outcome.id, ...recipe.step(state, { kind: "roll", ask, outcome }, given, settings) };
}

describe("a recipe", () => {
  it("costs nothing and takes no time by default, needs no price, and then needs the GM", () => {
    expect(quote(job())).toMatchObject({
      materials: 0,
      duration: { value: 0 },
      checks: 0,
      requests: [{ key: "recipe.fromNothing" }],
    });
    expect(quote(job({ cost: 1 })).requests).toEqual([]);
    expect(quote(job({ recipe: { exists: true, ingredients: 1 } })).requests).toEqual([]);
  });

  it("needs a blueprint", () => {
    expect(quote(job({ recipe: { exists: false, ingredients: 0 } }))).toEqual({
      ok: false,
      reasons: [{ key: "recipe.needsBlueprint" }],
    });
  });

  it("repeats cost and time for an order of several, with one check", () => {
    const order = job({ quantity: 3, cost: 0.1, minutes: 45, dc: 12 });
    expect(quote(order)).toMatchObject({
      materials: 0.3,
      needs: "coins",
      duration: { value: 135 },
      checks: 1,
      quantity: 3,
      difficulty: 12,
    });
  });

  it("has exact odds, over or under", () => {
    expect(forecast(job()).finish).toBe(1);
    expect(forecast(job({ dc: 15, team: team(3) })).finish).toBeCloseTo(0.45, 12);
    expect(forecast(job({ dc: 11, team: team(0, "2d20kh") })).finish).toBeCloseTo(0.75, 12);
    expect(forecast(job({ dc: 10 }), { checkFormula: "3d6", checkUnder: true }).finish).toBeCloseTo(0.5, 12);
  });

  it.each([
    [{}, 50, 0.5],
    [{ comesBack: "all" }, 101, 1],
    [{ comesBack: "none" }, 0, 0],
  ])("gives back what %o says on a failure", (fields, coins, ingredientsBack) => {
    const { effects } = rolled({ ...fields, cost: 1.01, dc: 12 }, 11);
    expect(effects.find(({ kind }) => kind === "return")?.coins ?? 0).toBe(coins);
    expect(effects.at(-1)).toEqual({ kind: "end", status: "ruined", ingredientsBack });
  });

  it("is a critical success from 10 over, or from the GM's margin", () => {
    expect([12, 21, 22].map((total) => rolled({ dc: 12 }, total).outcome)).toEqual([
      "success",
      "success",
      "critical-success",
    ]);
    expect(rolled({ dc: 12 }, 17, { criticalMargin: 5 }).outcome).toBe("critical-success");
  });
});
