import type { Values } from "../../rules/text";
import type { SystemAdapter } from "../../workshop/adapter";
import { party, wounded } from "../read";
import { disabled, facts, fresh, gear, newItem, weighed } from "./items";
import { currency, priced, purse } from "./money";
import { configFields, talent, talentFor } from "./tools";

/** All of `source`, as the system's own browser asks: the server refuses a field together with a part of it. */
const INDEXED = "price quantity rarity rarities properties type identifier source identified unidentified.name";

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
    watchCombat: async (listener) => (await import("./combat")).watchCombat(listener),
    configFields,
    checks: async () => (await import("../checks")).dnd5eChecks(adapter),
  };
  return adapter;
}
