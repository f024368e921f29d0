// The magic weapons and armour of 2014 are whole items, such as "Longsword +1". One can still go on a carried base
// item, as an enchantment made of the differences between the two.

import { same, type Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { text } from "../../core/text";
import { EFFECT_ID, effectOn, effectsOf } from "../../ledger/effects";
import type { Enchantment, Etching } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asString, description, folded, stored } from "../common/read";
import { enchantmentsOf, enchantmentWith, type Change } from "./enchantments";
import { activitiesOf, activityFields, baseFact, DEPENDS_ON, isMagic, sameKindAs } from "./etching";
import { facts, writtenRarity } from "./items";

const ID = "mmWholeItem";

const COPIED = `magicalBonus armor.magicalBonus armor.value strength attunement price.value price.denomination
  damage.base.number damage.base.denomination damage.base.bonus damage.base.types`.split(/\s+/);

const baseItemOf = (item: ItemData): string => asString(stored(item, "type.baseItem"));

/** "Flame Tongue Longsword" becomes "Flame Tongue {}". */
function namePattern(item: ItemData): string {
  const { name } = item.source;
  const letters = [...folded(baseItemOf(item))].join(" ?");
  const pattern = name.replace(new RegExp(`${letters}( leather)?( armou?r| mail)?`, "i"), "{}");
  return pattern === name ? `{} (${name})` : pattern;
}

function changesFor(item: ItemData, base: ItemData): Change[] {
  const override = (key: string, value: unknown): Change => ({ key, type: "override", value: String(value) });
  const differing = COPIED.filter((path) => stored(item, path) && !same(stored(item, path), stored(base, path)));
  const [has, had] = [asList(stored(item, "properties")), asList(stored(base, "properties"))];
  const lost = had.filter((key) => key === "stealthDisadvantage" && !has.includes(key)).map((key) => `-${String(key)}`);
  return [
    override("name", namePattern(item)),
    override("system.rarity", writtenRarity(item)),
    override("system.description.value", `{}${description(item) ?? ""}`),
    ...[...new Set(["price.value", ...differing])].map((path) => override(`system.${path}`, stored(item, path) ?? 0)),
    ...[...new Set(["mgc", ...has, ...lost])].map((key): Change => ({
      key: "system.properties",
      type: "add",
      value: String(key),
    })),
  ];
}

/** The base item has a plain attack already. */
const isPlainAttack = (activity: Values): boolean =>
  activity.type === "attack" && !asList(valueAt(activity, "damage.parts")).length && !valueAt(activity, "attack.bonus");

function etchingOf(item: ItemData, base: ItemData): Etching {
  const id = `${ID}Magic`;
  const activities = Object.values(activitiesOf(item))
    .filter((activity) => !isPlainAttack(activity))
    .map((activity, place) => withValues(activity, { _id: ID + String(place).padStart(5, "0"), [DEPENDS_ON]: id }));
  const riders = effectsOf(item.source).filter(({ _id }) => _id !== EFFECT_ID && !effectOn(base.source, String(_id)));
  const uses = stored(item, "uses.max")
    ? { "system.uses": { ...(stored(item, "uses") as Values), spent: 0 } }
    : undefined;
  return {
    fields: { ...activityFields(activities), ...uses },
    effects: [
      { ...enchantmentWith(item.source.name, changesFor(item, base), item.uuid), _id: id },
      ...riders.map((rider) => withValues(rider, { [DEPENDS_ON]: id })),
    ],
    requires: sameKindAs(base),
  };
}

/** Empty unless the item is a magic weapon or armour of its own, and names its base item. */
export function asEnchantment(item: ItemData): Enchantment[] {
  const { name, type } = item.source;
  const isWhole = /^(weapon|equipment)$/.test(type) && isMagic(item) && !enchantmentsOf(item.source).length;
  if (!isWhole || !baseItemOf(item)) return [];
  const spells = Object.values(activitiesOf(item)).flatMap((activity) => stringAt(activity, "spell.uuid") ?? []);
  const enchantment: Enchantment = {
    name,
    goesOn: "carried",
    without: text("product.newBase"),
    bases: [],
    misfit({ base }) {
      const names = { name: base.name ?? base.source.name, enchantment: name };
      if (base.source.type !== type || baseItemOf(base) !== baseItemOf(item)) return text("product.misfit", names);
      return isMagic(base) ? text("product.alreadyMagic", names) : undefined;
    },
    price: ({ base }) => Math.max(0, (facts(item)?.price ?? 0) - (facts(base)?.price ?? 0)) || null,
    etching: ({ base }) => etchingOf(item, base),
    facts: (placing) => ({ enchantment: { name, rarity: writtenRarity(item), spells }, base: baseFact(placing) }),
  };
  return [enchantment];
}
