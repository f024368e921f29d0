import { text, type Values } from "../../rules/text";
import type { SystemAdapter } from "../../workshop/adapter";
import { assume, itemCheck, storeSample } from "../checks";
import { derived, party, stored, wounded } from "../read";
import { watchCombat } from "./combat";
import { disabled, facts, fresh, gear, newItem, weighed } from "./items";
import { currency, priced, purse } from "./money";
import { configFields, talent, talentFor } from "./tools";

const INDEXED = "price quantity rarity rarities properties type identifier source.rules identified unidentified.name";

export function dnd5e(config: () => Values): SystemAdapter {
  const adapter: SystemAdapter = {
    id: "dnd5e",
    checksAllGear: false,
    currency,
    quantityPath: () => "system.quantity",
    containerPath: "system.container",
    indexFields: () => INDEXED.split(" ").map((path) => `system.${path}`),
    facts,
    stacks: (item) => item.type !== "container",
    purse,
    talentFor: (actor, item) => talentFor(actor, item, config()),
    talent,
    fresh,
    priced,
    weighed,
    disabled,
    newItem,
    gear,
    wounded,
    party,
    watchCombat,
    configFields,
    checks: [
      itemCheck(() => adapter),
      {
        name: text("systems.checks.armour"),
        async run(scratch) {
          const item = await storeSample(adapter, scratch, "armor", { "system.armor.value": 14 });
          assume([gear(item).pv, disabled(item.source)], [4, { "system.equipped": false }]);
        },
      },
      {
        name: text("systems.checks.actor"),
        async run(scratch) {
          const actor = await scratch.actor();
          assume([stored(actor, `currency.${currency().main}`), derived(actor, "abilities.str.mod")], [0, 0]);
        },
      },
    ],
  };
  return adapter;
}
