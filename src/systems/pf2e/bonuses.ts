import { MODULE_ID } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Json, Values } from "../../core/json";
import { stringAt, valueAt } from "../../core/paths";
import type { Bonuses } from "../../rules/contract/wear";
import { asList } from "../common/read";

const SELECTORS: [keyof Bonuses, string][] = [
  ["attack", "{item|_id}-attack"],
  ["damage", "{item|_id}-damage"],
  ["armour", "ac"],
];

const SLUG = `${MODULE_ID}-quality`;

/** Rule elements of the module's own, in place of any that it added before. */
export function withBonuses(item: ItemSource, bonuses: Bonuses): Values {
  const rules = asList(valueAt(item, "system.rules")) as Json[];
  const others = rules.filter((rule) => !stringAt(rule, "slug")?.startsWith(SLUG));
  // A shield protects only while it is raised, which a plain modifier would not know.
  const wanted = item.type === "shield" ? [] : SELECTORS.filter(([name]) => bonuses[name]);
  const ours = wanted.map(([name, selector]) => ({
    key: "FlatModifier",
    selector,
    value: bonuses[name],
    label: "MAKE_AND_MEND.quality.rule",
    slug: `${SLUG}-${name}`,
  }));
  return ours.length || others.length < rules.length ? { "system.rules": [...others, ...ours] } : {};
}
