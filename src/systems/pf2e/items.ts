import { originalName } from "../../core/babele";
import { MODULE_ID } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { withValues } from "../../core/paths";
import type { ItemFacts, NewItem } from "../../model/ports/adapter";
import type { ItemData } from "../../model/ports/world";
import type { Gear } from "../../rules/contract/wear";
import {
  asList,
  asNumber,
  asRecord,
  asString,
  derived,
  exact,
  nameOf,
  otherCategory,
  rarityOf,
  stored,
  tagsOf,
  whereStored,
  type Data,
} from "../common/read";
import { bundleSize, isMoney, listedPrice, priced } from "./money";

const PHYSICAL = /^(ammo|armor|backpack|book|consumable|equipment|shield|treasure|weapon)$/;
const MAGIC = /^(magical|arcane|divine|occult|primal)$/;

const traitsOf = (item: Data) => asList(derived(item, "traits.value")).map(asString);

/** An item that was made by hand has none, and goes by its name. */
export const slugOf = (item: ItemData): string =>
  asString(stored(item, "slug")) ||
  (
    (originalName(item.source) ?? item.source.name)
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[a-z\d]+/g) ?? []
  ).join("-");

const isExpendable = (item: ItemData) =>
  /^(ammo|consumable)$/.test(item.source.type) || traitsOf(item).includes("consumable");

export function kindOf(type: string, item: Data): Gear["kind"] {
  if (type !== "weapon") return /^(armor|shield)$/.test(type) ? "armour" : "other";
  if (!stored(item, "range")) return "melee";
  return traitsOf(item).includes("thrown") || stored(item, "group") === "bomb" ? "thrown" : "ranged";
}

/** As stored: what runes add shows in the price, and what the bearer's feats add is not the item's. */
function damageOf(item: Data): string {
  const { dice, die, modifier, formula } = asRecord(stored(item, "damage"));
  return [die ? `${asNumber(dice, 1)}${asString(die)}` : formula, modifier].filter(Boolean).join(" + ");
}

export function facts(item: ItemData): ItemFacts | undefined {
  const { type, img } = item.source;
  if (!PHYSICAL.test(type) && type !== "kit") return undefined;
  const listed = listedPrice(item);
  const size = bundleSize(item);
  const traits = traitsOf(item);
  const category = stored(item, "category");
  const mask = (field: string) => asString(derived(item, `identification.unidentified.${field}`));
  return {
    price: listed > 0 ? exact(listed / size) : null,
    ...(size > 1 && listed > 0 && { bundle: { size, price: listed } }),
    rarity: rarityOf(derived(item, "traits.rarity")),
    category: type === "weapon" ? type : otherCategory(kindOf(type, item)),
    consumable: isExpendable(item),
    heavy: category === "heavy",
    quantity: asNumber(stored(item, "quantity"), 1),
    magic: traits.some((trait) => MAGIC.test(trait)) || !!stored(item, "runes.potency"),
    tradeGood: type === "treasure" && !isMoney(item),
    money: isMoney(item),
    damage: damageOf(item),
    armour: asNumber(stored(item, "acBonus")),
    level: Math.max(0, asNumber(derived(item, "level.value"))),
    craftedAs: traits.includes("alchemical") ? "alchemical" : "",
    attuned: stored(item, "equipped.invested") === true,
    temporary: derived(item, "temporary") === true || traits.includes("infused"),
    ...(stored(item, "identification.status") === "unidentified" && {
      disguise: { name: mask("name") || nameOf("unidentified"), img: mask("img") || asString(img) },
    }),
    tags: tagsOf(type, category, stored(item, "group"), stored(item, "baseItem"), ...traits),
  };
}

export function gear(item: ItemData): Gear {
  const { type } = item.source;
  const faces = Number(asString(derived(item, "damage.die")).slice(1));
  return {
    kind: kindOf(type, item),
    pv: type === "armor" ? asNumber(derived(item, "acBonus")) : null,
    magazine: traitsOf(item).includes("repeating"),
    maxDamage: asNumber(derived(item, "damage.dice")) * faces || null,
    expendable: isExpendable(item),
    // Whatever is merely carried counts as "worn".
    equipped:
      stored(item, "equipped.carryType") === "held"
        ? type !== "armor"
        : stored(item, "equipped.carryType") === "worn" && !!stored(item, "equipped.inSlot"),
  };
}

/** The system stacks items whose data is alike, whatever their flags. */
export function unstacked(source: ItemSource, key: string): Values {
  const tags = asList(stored({ source }, "traits.otherTags")).map(asString);
  const others = tags.filter((tag) => !tag.startsWith(`${MODULE_ID}-`));
  return { "system.traits.otherTags": [...others, `${MODULE_ID}-${key}`] };
}

/** One Bulk is five to ten pounds, and 0.1 stands for light. */
function bulkOf(pounds: number): number {
  if (pounds >= 5) return Math.round(pounds / 7.5);
  return pounds >= 0.5 ? 0.1 : 0;
}

export const weighed = (_: object, pounds: number): Values => ({ "system.bulk.value": bulkOf(pounds) });

export const disabled = (source: object): Values =>
  whereStored(source, {
    "system.equipped.carryType": "worn",
    "system.equipped.handsHeld": 0,
    "system.equipped.inSlot": false,
  });

export const fresh = (source: ItemSource): Values => ({
  ...disabled(source),
  ...whereStored(source, {
    "system.uses.value": asNumber(stored({ source }, "uses.max")),
  }),
  ...(!!stored({ source }, "equipped.invested") && { "system.equipped.invested": false }),
});

export function newItem({ name, img, description, price, weight, role }: NewItem): Omit<ItemSource, "_id"> {
  // Materials are not treasure, which a sheet sells off in one click.
  const type = PHYSICAL.test(role) ? role : "equipment";
  const item = { name, type, ...(img && { img }), system: { quantity: 1 } };
  const described: Values = description ? { "system.description.value": description } : {};
  return withValues(item, { ...described, ...priced(item, price), ...weighed(item, weight) });
}

export const HIT_POINTS = "system.hp.value";

/** A shield's maximum and Hardness follow from its material and rune. */
export function hitPointsOf(item: ItemData): { value: number; max: number; hardness: number } | undefined {
  if (!derived(item, "hp")) return undefined;
  const read = (path: string): number => asNumber(derived(item, path));
  return { value: read("hp.value"), max: read("hp.max"), hardness: read("hardness") };
}
