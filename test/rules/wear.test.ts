import { describe, expect, it } from "vitest";
import type { Gear, Values, WearContext, WearEvent } from "../../src/rules";
import { ashenAge } from "../../src/rules/ashen-age";
import { ashenAgeWear } from "../../src/rules/ashen-age/wear";
import { futurePath } from "../../src/rules/futurepath";
import { futurePathWear } from "../../src/rules/futurepath/wear";
import { registerRuleset, registerWear, settingsFor } from "../../src/rules/registry";

const GEAR: Gear = { kind: "other", pv: null, magazine: false, maxDamage: null, expendable: false, equipped: true };

describe("Ashen Age wear", () => {
  const wear = ashenAgeWear;
  const item = (stored: Values = {}) => wear.read(stored)!;
  const context = (gear: Partial<Gear>, combat?: string, overrides?: Values): WearContext => ({
    gear: { ...GEAR, ...gear },
    settings: settingsFor(ashenAge, overrides),
    combat: combat ? { id: combat, round: 1 } : undefined,
  });
  const fail = (condition: Values, event: WearEvent, where: WearContext) =>
    wear.resolve(condition, event, { total: 18, dice: [] }, where);
  const consider = (id: string, condition: Values, where: WearContext) => {
    const considered = wear.actions!(where.settings)
      .find((action) => action.id === id)
      ?.consider(condition, { ...where, name: "It", holder: "Wren", answers: {}, melee: true, left: 3 });
    return considered?.ok ? considered.value : considered?.reason;
  };

  it("reads nothing as an untouched Normal item, and refuses what is damaged", () => {
    const summary = wear.summary(item(), settingsFor(ashenAge));
    expect(summary).toMatchObject({
      unusable: null,
      badges: [],
      needsRepair: false,
      tested: "withAllGear",
      suffix: null,
      modifiers: { price: 1 },
    });
    expect([wear.read({ current: "shiny" }), wear.read("x")]).toEqual([undefined, undefined]);
  });

  it("21: adjusts the score by current quality", () => {
    const against = (stored: Values) => wear.test(item(stored), { kind: "check" }, context({}))?.against;
    expect([against({}), against({ current: "improvised" }), against({ current: "masterwork", score: 9 })]).toEqual([
      14, 12, 12,
    ]);
    expect(wear.resolve(item(), { kind: "used" }, { total: 14, dice: [] }, context({})).passed).toBe(true);
  });

  it("22: checks armour at twice its PV, where it covers", () => {
    const checked = (damage: number, stored: Values, location?: string) =>
      Boolean(wear.test(item(stored), { kind: "struck", damage, location }, context({ kind: "armour", pv: 4 })));
    expect([checked(8, {}), checked(7, {}), checked(99, { pv: 0 })]).toEqual([true, false, false]);
    expect([checked(8, { locations: ["head"] }, "Head"), checked(8, { locations: ["head"] }, "legs")]).toEqual([
      true,
      false,
    ]);
  });

  it.each([
    ["armour", { kind: "struck", damage: 9 }, "poor"],
    ["melee", { kind: "glanced" }, "poor"],
    ["melee", { kind: "thrown" }, "poor"],
    ["other", { kind: "used" }, "normal"],
    ["ranged", { kind: "fired" }, "normal"],
  ] as const)("22, 23: fails %s on %o", (kind, event, current) => {
    const where = context({ kind, pv: 1 });
    expect(wear.test(item(), event, where)?.formula).toBe("3d6");
    expect(fail(item(), event, where)).toMatchObject({ passed: false, condition: { current, destroyed: false } });
    expect(fail(item({ current: "improvised" }), event, where).condition.destroyed).toBe(true);
    expect(wear.test(item({ destroyed: true }), event, where)).toBeUndefined();
  });

  it("22: tells the effect written on the item", () => {
    expect(fail(item({ failureEffect: "Smoke" }), { kind: "used" }, context({})).notes[0]?.values).toEqual({
      effect: "Smoke",
    });
  });

  it("22, 25: costs a level from the second misfire of one combat", () => {
    const after = (...combats: (string | undefined)[]) =>
      combats.reduce(
        (condition, combat) => fail(condition, { kind: "fired" }, context({ kind: "ranged" }, combat)).condition,
        item(),
      );
    expect(after("a")).toMatchObject({ jammed: true, current: "normal" });
    expect([after("a", "a").current, after("a", "a", "a").current]).toEqual(["poor", "improvised"]);
    expect([after("a", "b").current, after(undefined, undefined).current]).toEqual(["normal", "normal"]);
    expect(consider("clearJam", after("a"), context({ magazine: true }))).toMatchObject({
      condition: { jammed: false, misfires: 1 },
      label: { key: "ashen-age.wear.eject" },
    });
  });

  it("24, 27: gives the recoil, and the pool while parry is on", () => {
    expect(wear.recoil!(settingsFor(ashenAge))).toBe("2d6");
    expect(wear.counter!(settingsFor(ashenAge))).toBeUndefined();
    expect(wear.counter!(settingsFor(ashenAge, { parry: true }))).toMatchObject({ size: 3, path: "", refills: true });
  });

  it("26: gives up armour at twice its PV, or a weapon at its maximum damage", () => {
    const parry = (gear: Partial<Gear>, on = true) => consider("parry", item(), context(gear, "a", { parry: on }));
    expect(parry({ kind: "armour", pv: 4 })).toMatchObject({
      label: { values: { pv: 8 } },
      condition: { destroyed: true },
    });
    expect(parry({ kind: "melee", maxDamage: 9 })).toMatchObject({ label: { values: { pv: 9 } } });
    expect(parry({ kind: "melee", maxDamage: 9, equipped: false })).toMatchObject({ key: "parry.unfit" });
    expect(parry({ kind: "armour", pv: 4 }, false)).toBeUndefined();
  });

  it("asks for a number only where the system has none to give", () => {
    const missing = (gear: Partial<Gear>, stored?: Values) =>
      wear.missing!(item(stored), context(gear)).map(({ name }) => name);
    expect([
      missing({ kind: "armour", numbersUnknown: true }),
      missing({ kind: "melee", numbersUnknown: true }),
      missing({ kind: "armour", numbersUnknown: true }, { pv: 0 }),
      missing({ kind: "armour" }),
    ]).toEqual([["pv"], ["maxDamage"], [], []]);
  });
});

it("registers wear rules once, and apart from a ruleset", () => {
  expect(() => registerWear(ashenAgeWear)).toThrow("already registered");
  expect(() => registerRuleset({ ...ashenAge, id: "old", wear: ashenAgeWear } as never)).toThrow("registerWear");
});

describe("FuturePath wear", () => {
  const wear = futurePathWear;
  const settings = settingsFor(futurePath);
  const scarsAfter = (...blows: [damage: number, round: number][]) =>
    blows.reduce(
      (condition, [damage, round]) =>
        wear.resolve(condition, { kind: "aimed", damage }, null, { gear: GEAR, settings, combat: { id: "a", round } })
          .condition,
      wear.read({})!,
    ).scars;

  it("21: scars at Hardness, once a round", () => {
    expect([scarsAfter([4, 1]), scarsAfter([5, 1], [9, 1]), scarsAfter([5, 1], [5, 2])]).toEqual([0, 1, 2]);
    expect(wear.test(wear.read({})!, { kind: "fired" }, { gear: GEAR, settings })).toBeUndefined();
  });

  it.each([
    [2, false, false],
    [3, true, false],
    [6, false, true],
  ])("21: with %i scars, broken is %s and destroyed is %s", (scars, broken, destroyed) => {
    expect(wear.summary(wear.read({ scars })!, settings)).toMatchObject({ disabled: broken || destroyed, destroyed });
  });
});
