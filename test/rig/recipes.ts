import { itemUuid, WREN, type Player, type Rig } from ".";
import { configure, itemsNamed } from "./steps";

// A small book of recipes, brought in as a GM would: from a spreadsheet that creates its own items.

export const COOKBOOK = `name,blueprint,price,yield,tags,ingredients,outputs,cost,minutes,dc
Ore,,1,,,,,,,
Coal,,0.1,,,,,,,
Slag,,0.1,,,,,,,
Sage,,0.2,,herb,,,,,
Saffron,,30,,herb,,,,,
Iron Bar,,3,2,,2 x Ore; 1 x Coal,1 x Slag,,,
Steel Bar,,8,,,1 x Iron Bar; 1 x Coal,,1,,
Rivet,,0.5,4,,1 x Iron Bar,,,,
Steel Helm,,30,,,1 x Steel Bar; 2 x Rivet,2 x Ore (salvage),2,,
Tea,,1,,,2 x #herb,,,,
Tea,Strong,1,3,,1 x Saffron,,,,
Elixir,,50,,,4 x Sage,1 x Slag (failure); 1 x Tea (critical-extra),10,120,12
`;

export const importText = (rig: Rig, gm: Player, text: string) =>
  rig.clock.settle(gm.api.importBlueprints(text, { create: true }));

export async function cookbook(rig: Rig, gm: Player, more = ""): Promise<void> {
  await configure(gm, "world", { ruleset: "recipe" });
  const { bad } = await importText(rig, gm, COOKBOOK + more);
  if (bad.length) throw new Error(JSON.stringify(bad));
}

export const entry = (seat: Player, name: string): string =>
  seat.globals.game.items.find((item) => item.name === name)?.uuid ?? itemUuid(name);

/** Drops so many of each world item on an actor. */
export async function hand(gm: Player, things: Record<string, number>, actor = WREN): Promise<void> {
  for (const [name, quantity] of Object.entries(things)) {
    const { _id, ...source } = gm.globals.fromUuidSync(entry(gm, name)).toObject();
    const copy = { ...source, system: { ...source.system, quantity }, _stats: { duplicateSource: entry(gm, name) } };
    await gm.globals.fromUuidSync(actor).createEmbeddedDocuments("Item", [copy]);
  }
}

/** Makes a formula for the items' first blueprints, and gives a copy to an actor. Gives that copy. */
export async function formula(gm: Player, names: string[], actor = WREN, name = "Old Notes") {
  await gm.do("makeFormula", null, { keys: names.map((one) => entry(gm, one)), name, hide: true });
  await hand(gm, { [name]: 1 }, actor);
  return itemsNamed(gm, actor, name)[0];
}
