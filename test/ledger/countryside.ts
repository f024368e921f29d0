import { idFor } from "../host";
import { itemUuid, ODO, WREN, type Player, type Rig } from "../rig";
import { INGOT } from "../rig/places";
import { spellData, tidalTemplate, worldEntry } from "../rig/products";
import { hand } from "../rig/recipes";
import { configure } from "../rig/steps";

// The places and recipes of the model test. Nothing in them is left to chance but a check, so the books can follow.

export const USES = 25;
export const [MINE, SMITH] = ["mine", "smith"];
export const HILLS = "Rust Hills";
/** What every source gives. */
export const INGOTS = [{ kind: "item", uuid: INGOT, name: "Copper Ingot" }];
export const [SPELL, TEMPLATE] = ["Cold Snap", "Weapon of the Sea"];
export const QUICK_ROPE = `${itemUuid("Tarred Rope")}#2`;

/** By blueprint: what one order takes, and makes. */
export const RECIPES: Record<string, { makes: string; from: string; count: number; fields: object }> = {
  [itemUuid("Tarred Rope")]: { makes: "Tarred Rope", from: "Copper Ingot", count: 1, fields: { cost: 0.5 } },
  [QUICK_ROPE]: { makes: "Tarred Rope", from: "Copper Ingot", count: 2, fields: {} },
  [itemUuid("Hatch Shield")]: {
    makes: "Hatch Shield",
    from: "Tarred Rope",
    count: 2,
    fields: { cost: 1, minutes: 120, dc: 8, comesBack: "none" },
  },
  [itemUuid("Marsh Bow")]: { makes: "Marsh Bow", from: "Hatch Shield", count: 1, fields: { cost: 2 } },
};

export async function settleCountryside(rig: Rig, gm: Player): Promise<void> {
  const salvage = { uuid: INGOT, name: "Copper Ingot", count: 2, role: "salvage" };
  for (const [key, { makes, from, count, fields }] of Object.entries(RECIPES)) {
    const blueprint = {
      name: makes,
      label: key === QUICK_ROPE ? "Quick" : "",
      ruleset: "recipe",
      byRuleset: { recipe: fields },
      ingredients: [{ count, any: [{ uuid: `Item.${idFor(from)}`, name: from }] }],
      outputs: makes === "Hatch Shield" ? [salvage] : [],
    };
    await gm.do("saveBlueprint", null, { key, blueprint } as never);
  }
  await gm.do("makeFormula", null, { keys: [QUICK_ROPE], name: "Ropewalk Notes", hide: true });
  await rig.clock.settle(hand(gm, { "Ropewalk Notes": 1, "Copper Ingot": 6 }, WREN));
  await rig.clock.settle(hand(gm, { "Copper Ingot": 30 }, ODO));
  await rig.clock.settle(worldEntry(gm, spellData(SPELL, 0)));
  await rig.clock.settle(tidalTemplate(gm));
  await configure(gm, "world", { followClock: true });
  await gm.do("savePlace", null, { name: "Moor" });
  const place = await gm.do("savePlace", null, {
    name: HILLS,
    sources: [{ id: MINE, name: "Old Mine", minutes: 60, uses: USES, finds: INGOTS }],
    merchants: [{ actor: ODO, name: "Odo", markup: 20 }],
    artisans: [{ id: SMITH, name: "Smith", markup: 10 }],
  });
  await gm.do("goTo", null, { place: String(place) });
}
