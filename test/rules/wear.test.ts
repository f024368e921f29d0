import { describe, expect, it } from "vitest";
import type { Gear, Values, WearContext, WearEvent } from "../../src/rules";
import { ashenAge } from "../../src/rules/ashen-age";
import { futurePath } from "../../src/rules/futurepath";
import { settingsFor } from "../../src/rules/registry";

const GEAR: Gear = { kind: "other", pv: null, magazine: false, maxDamage: null, expendable: false, equipped: true };

describe("Ashen Age wear", () => {
  const wear = ashenAge.wear!;
  const item = (stored: Values = {}) => wear.read(stored)!;
  const context = (gear: Partial<Gear>, combat?: string, overrides?: Values): WearContext => ({
    gear: { ...GEAR, ...gear },
    settings: settingsFor(ashenAge, overrides),
    combat: combat ? { id: combat, round: 1 } : undefined,
  });
  const fail = (condition: Values, event: WearEvent, where: WearContext) =>
    wear.resolve(condition, event, { total: 18, dice: [] }, where);

  it("reads nothing as an untouched Normal item, and refuses what is damaged", () => {
    const summary = wear.summary(item(), settingsFor(ashenAge));
    expect(summary).toMatchObject({
      current: "normal",
      needsRepair: false,
      fragile: false,
      suffix: null,
      priceFactor: 1,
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
    expect(wear.clear!(after("a"), context({ magazine: true }))).toMatchObject({
      condition: { jammed: false, misfires: 1 },
      label: { key: "ashen-age.wear.eject" },
    });
  });

  it("24, 27: gives the recoil, the locations and the pool", () => {
    expect(wear.recoil!(settingsFor(ashenAge))).toBe("2d6");
    expect(wear.defence!(settingsFor(ashenAge))).toEqual({
      locations: ["head", "torso", "arms", "legs"],
      tokens: 0,
      path: "",
      refills: true,
    });
    expect(wear.defence!(settingsFor(ashenAge, { parry: true })).tokens).toBe(3);
  });

  it("26: gives up armour at twice its PV, or a weapon at its maximum damage", () => {
    const parry = (gear: Partial<Gear>, on = true) => wear.parry!(item(), context(gear, "a", { parry: on }));
    expect(parry({ kind: "armour", pv: 4 })).toMatchObject({ pv: 8, condition: { destroyed: true } });
    expect(parry({ kind: "melee", maxDamage: 9 })).toMatchObject({ pv: 9 });
    expect(parry({ kind: "melee", maxDamage: 9, equipped: false })).toEqual({ key: "ashen-age.parry.unequipped" });
    expect(parry({ kind: "armour", pv: 4 }, false)).toEqual({ key: "ashen-age.parry.off" });
  });
});

describe("FuturePath wear", () => {
  const wear = futurePath.wear!;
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
    expect(wear.summary(wear.read({ scars })!, settings)).toMatchObject({ broken, destroyed });
  });
});
