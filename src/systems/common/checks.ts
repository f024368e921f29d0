import type { Values } from "../../core/json";
import { withValues } from "../../core/paths";
import { text } from "../../core/text";
import { expect, present } from "../../foundry/checks/check";
import type { Check, NewItem, Scratch, SystemAdapter } from "../../model/ports/adapter";
import type { ItemData } from "../../model/ports/world";
import { derived, stored } from "./read";

/** Has the system store an item of ours, and returns what it kept. */
async function storeSample(
  adapter: SystemAdapter,
  scratch: Scratch,
  role: NewItem["role"],
  changes: Values = {},
): Promise<ItemData> {
  const sample = withValues(adapter.newItem({ name: role, price: 12, weight: 1, role }), changes);
  const actor = await scratch.actor([sample]);
  const item = actor.items.find(({ source }) => source.name === role);
  return present(item, role);
}

/** True of every system: what we write as price and quantity comes back. */
export const itemCheck = (adapter: SystemAdapter): Check => ({
  name: text("systems.checks.item"),
  async run(scratch) {
    const item = await storeSample(adapter, scratch, "material", { [adapter.quantityPath()]: 3 });
    const facts = adapter.facts(item);
    expect([facts?.price, facts?.quantity], [12, 3]);
  },
});

export const dnd5eChecks = (adapter: SystemAdapter): Check[] => [
  itemCheck(adapter),
  {
    name: text("systems.checks.armour"),
    async run(scratch) {
      const item = await storeSample(adapter, scratch, "armor", { "system.armor.value": 14 });
      expect([adapter.gear(item).pv, adapter.disabled(item.source)], [4, { "system.equipped": false }]);
    },
  },
  {
    name: text("systems.checks.actor"),
    async run(scratch) {
      const actor = await scratch.actor();
      expect([stored(actor, `currency.${adapter.currency().main}`), derived(actor, "abilities.str.mod")], [0, 0]);
    },
  },
];

export const pf2eChecks = (adapter: SystemAdapter): Check[] => [
  itemCheck(adapter),
  {
    name: text("systems.checks.actor"),
    async run(scratch) {
      const actor = await scratch.actor([adapter.coinItem?.("sp") ?? []].flat());
      expect([adapter.purse(actor)[0]?.coin, typeof derived(actor, "skills.crafting.totalModifier")], ["sp", "number"]);
    },
  },
];
