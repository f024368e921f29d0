import type { Values } from "../../core/json";
import { stringAt, valueAt } from "../../core/paths";
import type { Creature, SystemAdapter } from "../../model/ports/adapter";
import type { ActorData } from "../../model/ports/world";
import {
  asNumber,
  asRecord,
  asString,
  derived,
  description,
  HIT_POINT_PATHS,
  isDown,
  party,
  sizeAboveMedium,
  stored,
  tagsOf,
  wounded,
} from "../common/read";
import { watchCombat } from "./combat";
import { craftingFacts } from "./crafting-facts";
import { conditionEffect, lasting } from "./enchantments";
import {
  disabled,
  equipmentPack,
  facts,
  fresh,
  gear,
  isCurrent,
  newItem,
  preserved,
  received,
  unstacked,
  weighed,
} from "./items";
import { currency, priced, purse } from "./money";
import { productFacts, products } from "./products";
import { configFields, talent, talentFor, talents, unlearned } from "./tools";
import { currentEffect } from "./versions";
import { workerFacts } from "./worker-facts";

/** All of `source`, as the system's own browser asks: the server refuses a field together with a part of it. */
const INDEXED = "price quantity rarity rarities properties type identifier source identified unidentified.name uses";

/** A linked actor's shape is a new actor, which a player's reverting leaves behind. A token's is undone in place. */
function trueForm({ uuid, source }: ActorData): string | undefined {
  if (uuid.includes(".Token.")) return valueAt(source, "flags.dnd5e.isPolymorphed") ? uuid : undefined;
  const original = game.actors.get(stringAt(source, "flags.dnd5e.originalActor") ?? "")?.uuid;
  return original === uuid ? undefined : original;
}

function creature(actor: ActorData): Creature {
  const { value, subtype, custom } = asRecord(derived(actor, "details.type"));
  const [challenge, size] = [asNumber(derived(actor, "details.cr")), sizeAboveMedium(derived(actor, "traits.size"))];
  return { isDown: isDown(actor), kinds: tagsOf(value, subtype, custom), challenge, size };
}

export function dnd5e(config: () => Values): SystemAdapter {
  const adapter: SystemAdapter = {
    id: "dnd5e",
    checksAllGear: false,
    absorbsDamage: true,
    currency,
    hitPointPaths: HIT_POINT_PATHS,
    description,
    quantityPath: () => "system.quantity",
    containerPath: "system.container",
    indexFields: () => INDEXED.split(" ").map((path) => `system.${path}`),
    facts,
    namedFacts: { item: { ...craftingFacts, ...productFacts }, worker: workerFacts(config) },
    products,
    stacks: (item) => item.type !== "container",
    purse,
    talentFor: (actor, item) => talentFor(actor, item, config()),
    talent,
    talents,
    unlearned,
    fresh,
    lasting,
    conditionEffect,
    unstacked,
    preserved,
    received,
    currentEffect,
    isCurrent,
    equipmentPack,
    creature,
    identifier: (item) => asString(stored(item, "identifier")) || undefined,
    trueForm,
    isPerson: ({ type }) => !/^(group|vehicle|encounter)$/.test(type),
    priced,
    weighed,
    disabled,
    newItem,
    gear,
    wounded,
    party,
    watchCombat,
    configFields,
    checks: async () => [
      ...(await import("../common/checks")).dnd5eChecks(adapter),
      ...(await import("./product-checks")).PRODUCT_CHECKS,
    ],
  };
  return adapter;
}
