import { itemUuid, WREN, type Player, type Rig } from ".";
import { COOKBOOK } from "./cookbook";
import { configure, itemsNamed } from "./steps";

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
