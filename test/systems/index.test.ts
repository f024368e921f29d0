import { expect, it } from "vitest";
import type { Values } from "../../src/core/json";
import { adapterFor, registerSystem } from "../../src/systems";
import { actorOf, itemOf } from "./documents";

it("gives a built-in adapter, else the generic one", () => {
  const found = ["dnd5e", "pf2e", "homespun"].map((id) => adapterFor(id, () => ({})));
  expect(found.map(({ id, checksAllGear }) => [id, checksAllGear])).toEqual([
    ["dnd5e", false],
    ["pf2e", false],
    ["homespun", true],
  ]);
});

it("prefers a registered adapter", () => {
  const own = { ...adapterFor("dnd5e", () => ({})), id: "own" };
  registerSystem(own);
  expect(adapterFor("own", () => ({}))).toBe(own);
});

it.each([null, [], "text", { coins: 3, price: {}, skills: [], otherTool: 9 }])("outlasts the config %j", (damaged) => {
  for (const id of ["dnd5e", "homespun"]) {
    const adapter = adapterFor(id, () => damaged as Values);
    expect(adapter.facts(itemOf("loot", { price: { value: 4 } }))?.price).toBe(4);
    expect(adapter.talentFor(actorOf({}), undefined).modifier).toBe(0);
  }
});
