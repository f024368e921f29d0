import fc from "fast-check";
import { expect, it } from "vitest";
import type { Values } from "../../src/core/json";
import { adapterFor } from "../../src/systems";
import { actorOf, changed, itemOf } from "./documents";

const adapter = adapterFor("pf2e", () => ({}));

it("reads mixed coins and bundles", () => {
  expect(adapter.facts(itemOf("equipment", { price: { value: { pp: 1, gp: 2, cp: 5 } } }))?.price).toBe(12.05);
  expect(adapter.facts(itemOf("ammo", { price: { value: { sp: 1 }, per: 10 } }))).toMatchObject({
    price: 0.01,
    bundle: { size: 10, price: 0.1 },
    consumable: true,
  });
});

it("counts runes, which only the prepared price has", () => {
  const prepared = { price: { value: { pp: 0, gp: 35, sp: 0, cp: 0 } } };
  const blade = itemOf("weapon", { price: { value: { sp: 9 } }, runes: { potency: 1 } }, prepared);
  expect(adapter.facts(blade)).toMatchObject({ price: 35, magic: true, category: "weapon" });
});

it("reads back the prices that it writes", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e8 }), fc.constantFrom(1, 5, 10), (parts, per) => {
      const item = itemOf("equipment", { price: { value: { pp: 3 }, per } });
      expect(adapter.facts(changed(item, adapter.priced(item.source, parts / 400)))?.price).toBe(parts / 400);
    }),
    { seed: 2 },
  );
});

it("reads rarity and disguise, and passes over feats", () => {
  const identification = { status: "unidentified", unidentified: { name: "Odd Rod", img: "rod.webp" } };
  expect(adapter.facts(itemOf("equipment", { traits: { rarity: "unique" }, identification }))).toMatchObject({
    rarity: "very-rare",
    disguise: { name: "Odd Rod", img: "rod.webp" },
  });
  expect(adapter.facts(itemOf("feat", {}))).toBeUndefined();
});

it("finds coins of both shapes, in bags too, and no gems", () => {
  const treasure = (value: Values, more: Values) => itemOf("treasure", { price: { value }, quantity: 6, ...more });
  const items = [
    treasure({ gp: 1 }, { category: "coin" }),
    treasure({ sp: 1 }, { stackGroup: "coins", containerId: "bag" }),
    treasure({ gp: 1 }, { category: "gem" }),
    itemOf("treasure", adapter.coinItem?.("cp").system as Values),
  ];
  expect(adapter.purse(actorOf({}, items)).map(({ coin, count }) => `${count} ${coin}`)).toEqual([
    "6 gp",
    "6 sp",
    "1 cp",
  ]);
  expect(items.map((item) => adapter.facts(item)?.money)).toEqual([true, true, false, true]);
});

it("adds up Crafting", () => {
  const source = { system: { details: { level: { value: 3 } }, skills: { crafting: { rank: 2 } } } };
  expect(adapter.talentFor(actorOf(source), undefined).modifier).toBe(7);
  const prepared = { abilities: { int: { mod: 4 } }, skills: { crafting: { rank: 2, totalModifier: 12 } } };
  const talent = adapter.talent(actorOf(source, [], prepared), "Crafting");
  expect(talent?.lines.map((line) => line.values?.value)).toEqual([{ signed: 4 }, { signed: 7 }, { signed: 1 }]);
  expect(adapter.talent(actorOf(source), "juggling")).toBeUndefined();
});

it("takes armour off", () => {
  const coat = itemOf("armor", { acBonus: 3, equipped: { carryType: "worn", inSlot: true } });
  expect(adapter.gear(coat)).toMatchObject({ kind: "armour", pv: 3, equipped: true });
  expect(adapter.gear(changed(coat, adapter.disabled(coat.source))).equipped).toBe(false);
});
