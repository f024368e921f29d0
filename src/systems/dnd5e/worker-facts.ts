import type { Values } from "../../core/json";
import type { NamedFacts } from "../../model/ports/adapter";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asNumber, asRecord, asString, derived, nameOf, stored } from "../common/read";
import { carriedToolsListing, magicTools, mundaneTools } from "./listed-tools";
import { hasComponents, unpreparedSpells } from "./spells-at-hand";
import { likenessOf, type Likeness } from "./tools";

function baseOf(fact: unknown): Likeness | undefined {
  const { name, type, subtype, baseItem, identifier } = asRecord(fact);
  if (!name) return undefined;
  return {
    type: asString(type),
    subtype: asString(subtype),
    baseItem: asString(baseItem),
    identifier: asString(identifier) || asString(name).toLowerCase(),
  };
}

function toolsFor(actor: ActorData, item: ItemData, facts: Values, config: Values): string[] {
  const { kind } = asRecord(facts.making);
  if (facts.spell || kind === "scroll") return ["calligrapher"];
  if (kind === "healing") return ["herb"];
  const base = baseOf(facts.base);
  // Until the base is chosen, the tool is not known.
  if (facts.base && !base) return [];
  if (kind === "magic" || facts.enchantment) return magicTools(likenessOf(item), base, config);
  return mundaneTools(likenessOf(item), config, carriedToolsListing(actor, item));
}

/** As the system works it out: on the sheet, for the tool or its whole category, or on the tool itself. */
function isProficient(actor: ActorData, tool: string): boolean {
  const onSheet = (key: unknown): boolean => asNumber(derived(actor, `tools.${asString(key)}.value`)) >= 1;
  const byItem = (item: ItemData): boolean => {
    if (item.source.type !== "tool" || stored(item, "type.baseItem") !== tool) return false;
    const own = stored(item, "proficient");
    return typeof own === "number" ? own >= 1 : actor.type === "npc" || onSheet(stored(item, "type.value"));
  };
  return onSheet(tool) || actor.items.some(byItem);
}

export function workerFacts(config: () => Values): NamedFacts["worker"] {
  return {
    toolChoices(actor, item, facts) {
      const tools = item ? toolsFor(actor, item, facts, config()) : [];
      return tools.map((tag) => ({ tag, name: nameOf(tag), proficient: isProficient(actor, tag) }));
    },
    arcana: (actor) => asNumber(derived(actor, "skills.arc.value")) >= 1,
    unpreparedSpells,
    hasComponents,
  };
}
