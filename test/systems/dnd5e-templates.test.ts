import { expect, it } from "vitest";
import type { Values } from "../../src/core/json";
import type { Lookup } from "../../src/model/ports/products";
import type { ItemData } from "../../src/model/ports/world";
import { enchantments } from "../../src/systems/dnd5e/templates";

const world = { peek: () => undefined } as object as Lookup;

const item = (type: string, system: Values, effects: Values[] = []): ItemData => ({
  uuid: "Item.template00000000",
  actor: null,
  source: { _id: "template00000000", name: "Thing", type, system, effects },
});

const MAGIC = { key: "system.properties", mode: 2, value: "mgc" };

function template(type: string, system: Values, activity: Values = {}, effect: Values = {}): ItemData {
  const activities = { a: { _id: "a", type: "enchant", effects: [{ _id: "e" }], ...activity } };
  return item(type, { ...system, activities }, [{ _id: "e", name: "Tidal", changes: [MAGIC], ...effect }]);
}

const BASES = {
  longsword: item("weapon", { type: { value: "martialM", baseItem: "longsword" } }),
  longbow: item("weapon", { type: { value: "martialR", baseItem: "longbow" } }),
  claw: item("weapon", { type: { value: "natural" } }),
  hide: item("equipment", { type: { value: "medium", baseItem: "hide" } }),
  plate: item("equipment", { type: { value: "heavy", baseItem: "plate" } }),
  shield: item("equipment", { type: { value: "shield", baseItem: "shield" } }),
};

const linking = (name: string) => ({ description: { value: `<p><em>(@UUID[Item.x]{${name}}), Rare</em></p>` } });

it.each<[string, ItemData, string[]]>([
  ["any weapon", template("weapon", {}), ["longsword", "longbow"]],
  ["any armour", template("equipment", {}), ["hide", "plate"]],
  ["a shield", template("equipment", { type: { value: "shield" } }), ["shield"]],
  ["what its first line links", template("weapon", linking("Longbow")), ["longbow"]],
  ["what is said in words", template("equipment", { identifier: "mithral-armor" }), ["plate"]],
  ["its restrictions", template("loot", {}, { restrictions: { type: "weapon", categories: ["natural"] } }), ["claw"]],
])("a template fits %s", (_, source, expected) => {
  const [enchantment] = enchantments(world, source);
  const fitting = Object.entries(BASES).filter(([, base]) => !enchantment.misfit({ base, supplied: true }));
  expect(fitting.map(([name]) => name)).toEqual(expected);
});

it("takes no enchantment that is applied in play for a product", () => {
  const inPlay = [
    template("weapon", {}, { enchant: { self: true } }),
    template("consumable", {}, { consumption: { targets: [{ type: "itemUses" }] } }),
    template("weapon", {}, {}, { duration: { seconds: 60 } }),
    template("equipment", {}, { restrictions: { type: "weapon" } }, { changes: [] }),
  ];
  expect(inPlay.flatMap((source) => enchantments(world, source))).toEqual([]);
});

it("takes an enchantment that only the item itself can have for a variant of it", () => {
  const scales = template("equipment", {}, { restrictions: { type: "equipment" } }, { changes: [] });
  expect(enchantments(world, scales).map(({ goesOn }) => goesOn)).toEqual(["itself"]);
});

it("fills in a name that an enchantment adds with braces", () => {
  const changes = [MAGIC, { key: "name", mode: 2, value: "{} of Tides" }];
  const [enchantment] = enchantments(world, template("weapon", {}, {}, { changes }));
  const [effect] = enchantment.etching({ base: BASES.longbow, supplied: true }).effects;
  expect(effect.changes).toEqual([MAGIC, { key: "name", mode: 5, value: "{} of Tides" }]);
});
