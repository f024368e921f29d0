import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { watchCombat } from "../../src/systems/dnd5e/combat";
import { watch, type FakeItem } from "./hooks";

let table: ReturnType<typeof watch>;
beforeEach(() => void (table = watch(watchCombat)));
afterEach(() => vi.unstubAllGlobals());

const weapon = (id: string, value: string) => table.give(id, "weapon", { type: { value } });
const activity = (item: FakeItem, type = "attack", classification = "weapon") => ({
  id: "act",
  type,
  item,
  attack: { type: { classification } },
});

function attack(item: FakeItem, roll: object, targets: object[] = [], meanwhile = () => {}) {
  const subject = activity(item);
  table.call("dnd5e.preRollAttack", { subject }, {}, { data: { flags: { dnd5e: { targets } } } });
  meanwhile();
  table.call("dnd5e.postRollAttack", [{ total: 14, options: {}, ...roll }], { subject });
}

function apply(parts: Record<string, number>, amount: number, options: object = {}, uuid = "foe") {
  const damages = Object.entries(parts).map(([type, value]) => ({ type, value }));
  table.call("dnd5e.preCalculateDamage", { uuid }, damages, options);
  table.call("dnd5e.applyDamage", { uuid }, amount, options);
}

function damageCard(source: object) {
  const card = { getAssociatedActivity: () => source };
  table.log.push(card);
  return card;
}

describe("attacks", () => {
  it("says that a throw is spent only when the stack fell", () => {
    const knife = weapon("knife", "simpleM");
    attack(knife, { options: { attackMode: "oneHanded" } });
    attack(knife, { options: { attackMode: "thrown" } });
    attack(knife, { options: { attackMode: "thrown-offhand" } }, [], () => (knife._source.system.quantity = 0));
    expect(table.heard).toEqual([
      ["thrown", "knife"],
      ["thrown", "knife", "spent"],
    ]);
  });

  it("reports a shot and its ammunition", () => {
    table.give("darts", "consumable", { quantity: 4 });
    attack(weapon("bow", "simpleR"), { options: { ammunition: "darts" } });
    expect(table.heard.map(String)).toEqual(["fired,bow", "used,darts"]);
  });

  it.each([
    [{}, ["even"]],
    [{ isCritical: true }, ["even", "high"]],
    [{ isFumble: true }, []],
  ])("threatens those whom the roll %j hits", (roll, hit) => {
    const targets = Object.entries({ even: 14, high: 15, covered: null }).map(([uuid, ac]) => ({ uuid, ac }));
    attack(weapon("club", "simpleM"), roll, targets);
    expect(table.heard).toEqual(hit.map((uuid) => ["threatened", uuid, true]));
  });

  it("passes over an attack written in a journal", () => {
    expect(table.call("dnd5e.preRollAttack", {}, {}, {})).toBe(true);
    table.call("dnd5e.postRollAttack", [{ total: 9, options: {} }], { subject: null });
    expect(table.heard).toEqual([]);
  });
});

describe("use", () => {
  it("vetoes every way of using an unusable item", () => {
    const subject = activity(table.give("wand", "equipment", {}));
    table.unusable.add("wand");
    expect([
      table.call("dnd5e.preUseActivity", subject),
      table.call("dnd5e.preUseLinkedSpell", subject),
      table.call("dnd5e.preRollAttack", { subject }),
      table.call("dnd5e.preRollTool", { item: subject.item }),
    ]).toEqual([false, false, false, false]);
  });

  it("counts a wand, but not its spell or a weapon", () => {
    table.call("dnd5e.postUseActivity", activity(table.give("spark", "spell", {})));
    table.call("dnd5e.postUseLinkedSpell", activity(table.give("wand", "equipment", {}), "cast"));
    table.call("dnd5e.postUseActivity", activity(weapon("club", "simpleM")));
    expect(table.heard).toEqual([["used", "wand"]]);
  });

  it("counts a tool check once, on the set that was used", () => {
    const [old] = ["old", "new"].map((id) => table.give(id, "tool", { type: { baseItem: "thief" } }));
    table.call("dnd5e.postUseActivity", activity(old!, "check"));
    for (const item of [old, undefined]) {
      table.call("dnd5e.preRollTool", { item });
      table.call("dnd5e.rollToolCheck", [], { tool: "thief", subject: table.actor });
    }
    expect(table.heard.map(String)).toEqual(["used,old", "used,new"]);
  });
});

describe("damage", () => {
  it("reports the physical part, before resistance and after a save", () => {
    apply({ slashing: 9, fire: 5 }, 4);
    apply({ piercing: 9 }, 4, { multiplier: 0.5 });
    expect(table.heard.map(String)).toEqual(["struck,foe,9", "struck,foe,4"]);
  });

  it("is silent for previews, healing and temporary hit points", () => {
    const origin = damageCard(activity(weapon("club", "simpleM")));
    table.call("dnd5e.preCalculateDamage", { uuid: "foe" }, [{ type: "slashing", value: 9 }], { origin });
    apply({ healing: 5 }, -5, { origin });
    apply({ temphp: 5 }, 0, { origin });
    apply({ slashing: 5 }, -5, { origin, multiplier: -1 });
    expect(table.heard).toEqual([]);
  });

  it("tests a weapon once for a swing that harms nobody", () => {
    const card = damageCard(activity(weapon("club", "simpleM")));
    apply({ bludgeoning: 3 }, 0, { originatingMessage: card }, "golem");
    apply({ bludgeoning: 3 }, 0, { origin: card }, "statue");
    expect(table.heard.map(String)).toEqual(["struck,golem,3", "glanced,club", "struck,statue,3"]);
  });

  it("does not test a thrown weapon again, even after a later stab", () => {
    const knife = weapon("knife", "simpleM");
    const rolled = (attackMode: string) =>
      table.log.push({ flags: { dnd5e: { item: { uuid: "knife" }, roll: { type: "attack", attackMode } } } });
    rolled("thrown");
    const origin = damageCard(activity(knife));
    rolled("oneHanded");
    apply({ fire: 3 }, 0, { origin });
    expect(table.heard).toEqual([]);
  });

  it("knows an unarmed strike of either edition", () => {
    const older = table.give("fist", "weapon", { identifier: "unarmed-strike", type: { value: "simpleM" } });
    apply({ bludgeoning: 0 }, 0, { origin: damageCard(activity(older)) });
    apply({ bludgeoning: 0 }, 0, { origin: damageCard(activity(weapon("kick", "natural"), "attack", "unarmed")) });
    expect(table.heard.map(String)).toEqual(["recoiled,hero", "recoiled,hero"]);
  });
});

describe("midi-qol", () => {
  const foe = { uuid: "foe", system: { attributes: { hp: { value: 10, temp: 5 } } } };

  /** Gives the options as the GM's client gets them. */
  function calculate(workflow: object, parts: Record<string, number>, midi: object = {}): object {
    vi.stubGlobal("foundry", { utils: { randomID: () => crypto.randomUUID() } });
    const rawDamageDetail = Object.entries(parts).map(([type, value]) => ({ type, value }));
    const damageItem = { rawDamageDetail, calcDamageOptions: { multiplier: 1, midi: { ...midi } } };
    table.call("midi-qol.preTargetDamageApplication", {}, { workflow, damageItem });
    return JSON.parse(JSON.stringify(damageItem.calcDamageOptions));
  }

  function write(options: object, amount: number, value: number, temp: number) {
    const updates = { "system.attributes.hp.value": value, "system.attributes.hp.temp": temp };
    table.call("dnd5e.preApplyDamage", foe, amount, updates, options);
    table.call("dnd5e.applyDamage", foe, amount, options);
  }

  it("counts a blow when it is applied, and not again when its card is undone and redone", () => {
    const options = calculate({}, { slashing: 9, fire: 2 });
    expect(table.heard).toEqual([]);
    write(options, -6, 4, 0);
    write(options, -6, 16, 5);
    write(options, -6, 4, 0);
    expect(table.heard).toEqual([["struck", "foe", 9]]);
  });

  it("does not count an undo that comes after a reload, or healing", () => {
    write(calculate({}, { slashing: 9 }), -6, 16, 5);
    write(calculate({}, { healing: 9 }), 0, 10, 5);
    expect(table.heard).toEqual([]);
  });

  it("halves the damage after a save", () => {
    write(calculate({}, { piercing: 9 }, { saved: true, saveMultiplier: 0.5 }), 4, 10, 1);
    write(calculate({}, { piercing: 9 }, { saved: false, saveMultiplier: 0.5 }), 9, 6, 0);
    expect(table.heard.map(String)).toEqual(["struck,foe,4", "struck,foe,9"]);
  });

  it("tests no weapon that was thrown, or whose damage went to temporary hit points", () => {
    const stab = activity(weapon("knife", "simpleM"));
    write(calculate({ activity: stab, attackMode: "thrown" }, { fire: 3 }), 0, 10, 5);
    write(calculate({ activity: stab }, { fire: 3 }), 0, 10, 2);
    write(calculate({ activity: activity(weapon("kick", "natural"), "attack", "unarmed") }, { fire: 3 }), 0, 10, 5);
    expect(table.heard).toEqual([["recoiled", "hero"]]);
  });
});
