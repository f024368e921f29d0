import { valueAt, withValues } from "../../core/paths";
import { text } from "../../core/text";
import { expect, present } from "../../foundry/checks/check";
import { store } from "../../foundry/store";
import { liveEnv } from "../../foundry/world";
import type { Check, Scratch } from "../../model/ports/adapter";
import type { ItemData } from "../../model/ports/world";
import type { Values } from "../../core/json";
import { newItem } from "./items";
import { scribing } from "./scrolls";
import { enchantments } from "./templates";

const [ACTIVITY, RIDER, EFFECT] = ["scratchActivity0", "scratchRider0000", "scratchEffect000"];

async function carried(scratch: Scratch, source: object): Promise<ItemData> {
  const { items } = await scratch.actor([{ ...source }]);
  return present(items[0], "Actor.items");
}

async function checkScroll(scratch: Scratch): Promise<void> {
  const activities = { [ACTIVITY]: { _id: ACTIVITY, type: "save" } };
  const spell = await carried(scratch, { name: "spell", type: "spell", system: { level: 1, activities } });
  const { world } = liveEnv();
  const scribe = present(world.actor(spell.actor ?? ""), "Actor");
  const { source } = await carried(scratch, scribing.inscribe(world, undefined, spell, scribe));
  const read = (path: string): unknown => valueAt(source, `system.activities.${ACTIVITY}.${path}`);
  const dc = present(valueAt(scribe.prepared, "attributes.spell.dc"), "attributes.spell.dc");
  expect([read("save.dc.formula"), read("consumption.targets.0.type")], [String(dc), "itemUses"]);
}

function template(): object {
  const changes = [
    { key: "name", type: "override", mode: 5, value: "{} (a)" },
    { key: "system.rarity", type: "override", mode: 5, value: "rare" },
  ];
  const shaped: Values =
    game.release.generation >= 14
      ? { system: { changes: changes.map(({ key, type, value }) => ({ key, type, value })) } }
      : { changes: changes.map(({ key, mode, value }) => ({ key, mode, value })) };
  const profile = { _id: EFFECT, riders: { activity: [RIDER] } };
  return withValues(newItem({ name: "template", price: 1, weight: 1, role: "weapon" }), {
    effects: [{ ...shaped, _id: EFFECT, name: "a", type: "enchantment", disabled: true }],
    [`system.activities.${ACTIVITY}`]: { _id: ACTIVITY, type: "enchant", effects: [profile] },
    [`system.activities.${RIDER}`]: { _id: RIDER, type: "utility" },
  });
}

async function checkEnchantment(scratch: Scratch): Promise<void> {
  const base = await carried(scratch, newItem({ name: "base", price: 1, weight: 1, role: "weapon" }));
  const [enchantment] = enchantments(liveEnv().world, await carried(scratch, template()));
  const { fields, effects } = present(enchantment, "enchantment").etching({ base, supplied: true });
  const [path = ""] = Object.keys(fields);
  const found = () => [liveEnv().world.peek(base.uuid)?.name, valueAt(store.read(base.uuid), path)];
  for (const effect of effects) await store.setEffect(base.uuid, effect, EFFECT);
  await store.update(base.uuid, fields);
  expect(found(), ["base (a)", fields[path]]);
  await store.update(base.uuid, { [path]: null });
  await store.setEffect(base.uuid, null, EFFECT);
  expect(found(), ["base", undefined]);
}

export const PRODUCT_CHECKS: Check[] = [
  { name: text("systems.checks.scroll"), run: checkScroll },
  { name: text("systems.checks.enchantment"), run: checkEnchantment },
];
