import { text, type Values } from "../rules/text";
import { derived, stored } from "./read";
import type { Check, NewItem, Scratch, SystemAdapter } from "../workshop/adapter";
import { withValues } from "../ledger/paths";
import type { ItemData } from "../workshop/world";

/** The message is for a bug report, so it holds data and no words. */
function assume(found: unknown, expected: unknown): void {
  const [left, right] = [JSON.stringify(found), JSON.stringify(expected)];
  if (left !== right) throw new Error(`${left} ≠ ${right}`);
}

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
  assume(!!item, true);
  return item!;
}

/** True of every system: what we write as price and quantity comes back. */
export const itemCheck = (adapter: SystemAdapter): Check => ({
  name: text("systems.checks.item"),
  async run(scratch) {
    const item = await storeSample(adapter, scratch, "material", { [adapter.quantityPath()]: 3 });
    const facts = adapter.facts(item);
    assume([facts?.price, facts?.quantity], [12, 3]);
  },
});

export const dnd5eChecks = (adapter: SystemAdapter): Check[] => [
  itemCheck(adapter),
  {
    name: text("systems.checks.armour"),
    async run(scratch) {
      const item = await storeSample(adapter, scratch, "armor", { "system.armor.value": 14 });
      assume([adapter.gear(item).pv, adapter.disabled(item.source)], [4, { "system.equipped": false }]);
    },
  },
  {
    name: text("systems.checks.actor"),
    async run(scratch) {
      const actor = await scratch.actor();
      assume([stored(actor, `currency.${adapter.currency().main}`), derived(actor, "abilities.str.mod")], [0, 0]);
    },
  },
];

export const pf2eChecks = (adapter: SystemAdapter): Check[] => [
  itemCheck(adapter),
  {
    name: text("systems.checks.actor"),
    async run(scratch) {
      const actor = await scratch.actor([adapter.coinItem?.("sp") ?? []].flat());
      assume([adapter.purse(actor)[0]?.coin, typeof derived(actor, "skills.crafting.totalModifier")], ["sp", "number"]);
    },
  },
];
