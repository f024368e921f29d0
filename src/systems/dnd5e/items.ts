import { originalName } from "../../core/babele";
import { PRESERVE_GEAR } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { text } from "../../core/text";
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
  fromGlobal,
  nameOf,
  otherCategory,
  rarityOf,
  stored,
  tagsOf,
  whereStored,
  type Data,
} from "../common/read";
import { enchantedRarity, enchantmentsOf } from "./enchantments";
import { bundleSize, listedPrice, priced } from "./money";
import { rarityIn } from "./versions";

export const isPhysical = (type: string): boolean => /^(weapon|equipment|consumable|tool|loot|container)$/.test(type);

/** Type and subtype of the items that we make from nothing. Any other role is loot. */
const NEW_TYPES: Partial<Record<NewItem["role"], [string, string]>> = {
  material: ["loot", "material"],
  kit: ["tool", ""],
  consumable: ["consumable", "trinket"],
  weapon: ["weapon", "simpleM"],
  armor: ["equipment", "light"],
};

/** The system's tables name an item by its UUID, or under the rules of 2014 by its id in the usual compendium. */
export function configuredUuid(id: unknown): string {
  const pack = asString(fromGlobal("CONFIG.DND5E.sourcePacks.ITEMS"));
  return /^\w{16}$/.test(asString(id)) ? `Compendium.${pack}.Item.${asString(id)}` : asString(id);
}

/** An item that was made by hand has none, and goes by its name. */
export const identifierOf = (item: ItemData): string =>
  asString(stored(item, "identifier")) ||
  (originalName(item.source) ?? item.source.name).toLowerCase().replaceAll(" ", "-");

export const subtypeOf = (item: Data): string => asString(stored(item, "type.value"));

/** The 2014 pack stores an unarmed strike as a simple melee weapon. */
export const isUnarmed = (item: Data): boolean => stored(item, "identifier") === "unarmed-strike";

/** Claws and hide are items to the system, but nobody makes or mends them. */
export const isBodyPart = (item: Data): boolean =>
  (subtypeOf(item) === "natural" || isUnarmed(item)) &&
  !stored(item, "price.value") &&
  !rarityIn(valueAt(item.source, "system"));

export function kindOf(type: string, item: Data): Gear["kind"] {
  const subtype = subtypeOf(item);
  if (type !== "weapon") return /^(light|medium|heavy|shield)$/.test(subtype) ? "armour" : "other";
  if (!/R$|siege/.test(subtype)) return "melee";
  return asList(stored(item, "properties")).includes("thr") ? "thrown" : "ranged";
}

function formulaOf(part: unknown): string {
  const { number, denomination, bonus, custom } = asRecord(part);
  if (asRecord(custom).enabled) return asString(asRecord(custom).formula);
  return [denomination ? `${asNumber(number, 1)}d${String(denomination)}` : "", bonus].filter(Boolean).join(" + ");
}

/** A weapon's own damage, then what each activity deals or heals. Prepared activities repeat the former. */
export function damageOf(item: Data): string {
  const activities = Object.values(asRecord(stored(item, "activities")));
  const parts = activities.flatMap((activity) => [
    ...asList(valueAt(activity, "damage.parts")),
    valueAt(activity, "healing"),
  ]);
  const formulas = [derived(item, "damage.base"), ...parts].map(formulaOf);
  return [...formulas, Number(derived(item, "magicalBonus"))].filter(Boolean).join(" + ");
}

/** The prepared value has the magic bonus only while the item is attuned. */
function armourOf(item: Data): number {
  const base = asNumber(valueAt(item.prepared, "armor.base") ?? derived(item, "armor.value"));
  return base + (Number(derived(item, "armor.magicalBonus")) || 0);
}

export const writtenRarity = ({ source, prepared }: ItemData): string =>
  rarityIn(prepared) || (enchantedRarity(source) ?? rarityIn(source.system));

export function facts(item: ItemData): ItemFacts | undefined {
  const { type, img } = item.source;
  if (!isPhysical(type) || isBodyPart(item)) return undefined;
  const subtype = subtypeOf(item);
  const properties = asList(derived(item, "properties"));
  const rarity = writtenRarity(item);
  const listed = listedPrice(item);
  const size = bundleSize(item);
  return {
    price: exact(listed / size) || null,
    ...(Number.isNaN(listed) && {
      priceProblem: text("systems.unknownCoin", { name: asString(stored(item, "price.denomination")) }),
    }),
    ...(size > 1 && listed > 0 && { bundle: { size, price: listed } }),
    rarity: rarityOf(rarity),
    category: type === "weapon" ? type : otherCategory(kindOf(type, item)),
    consumable: type === "consumable",
    heavy: subtype === "heavy" || properties.includes("hvy"),
    quantity: asNumber(stored(item, "quantity"), 1),
    magic: properties.includes("mgc") || (!!rarity && rarity !== "common"),
    tradeGood: type === "loot" && /^(trade|gem|art|treasure)$/.test(subtype),
    money: false,
    damage: damageOf(item),
    armour: kindOf(type, item) === "armour" ? armourOf(item) : 0,
    attuned: stored(item, "attuned") === true,
    enchantments: enchantmentsOf(item.source),
    ...(stored(item, "identified") === false && {
      disguise: { name: asString(stored(item, "unidentified.name")) || nameOf("unidentified"), img: asString(img) },
    }),
    tags: tagsOf(type, subtype, stored(item, "type.subtype"), stored(item, "type.baseItem"), ...properties),
  };
}

export function gear(item: ItemData): Gear {
  const kind = kindOf(item.source.type, item);
  const dice = asRecord(derived(item, "damage.base"));
  const bodyArmour = kind === "armour" && subtypeOf(item) !== "shield";
  // The system adds a magic bonus to the prepared AC only.
  const armourClass = asNumber(derived(item, "armor.value"), 10);
  return {
    kind,
    pv: bodyArmour ? Math.max(0, armourClass - 10) : null,
    magazine: asList(stored(item, "properties")).includes("rel"),
    maxDamage: asNumber(dice.number) * asNumber(dice.denomination) + (Number(dice.bonus) || 0) || null,
    expendable: item.source.type === "consumable",
    equipped: !!stored(item, "equipped"),
  };
}

export const disabled = (source: object): Values => whereStored(source, { "system.equipped": false });

export function fresh(source: ItemSource): Values {
  const zeroed = (group: string, field = "") =>
    Object.keys(asRecord(stored({ source }, group))).map((key) => [`system.${group}.${key}${field}`, 0] as const);
  const fields = whereStored(source, {
    "system.equipped": false,
    "system.attuned": false,
    "system.uses.spent": 0,
    ...Object.fromEntries([...zeroed("currency"), ...zeroed("activities", ".uses.spent")]),
  });
  const isOneOfAKind = valueAt(source, "flags.dnd5e.spellLevel") || enchantmentsOf(source).length;
  return isOneOfAKind ? { ...fields, ...unstacked(source) } : fields;
}

/** A dropped consumable is merged with one of the same name and compendium source, and loses its flags. */
export function unstacked(source: ItemSource): Values {
  return source.type === "consumable" ? { "_stats.compendiumSource": null } : {};
}

/** Only what an NPC carries has the property "gear". */
export function received(source: ItemSource): Values {
  const properties = asList(stored({ source }, "properties")).map(asString);
  return properties.includes("gear") ? { "system.properties": properties.filter((key) => key !== "gear") } : {};
}

/** What is dragged off an NPC is otherwise swapped for a new copy from its compendium. */
export function preserved(item: ItemData): Values {
  const isSwapped =
    asList(stored(item, "properties")).includes("gear") && stringAt(item.source, "_stats.compendiumSource");
  return isSwapped ? { [PRESERVE_GEAR]: true } : {};
}

const isLegacy = (): boolean => game.settings.get("dnd5e", "rulesVersion") === "legacy";

export const isCurrent = (entry: ItemData): boolean => stored(entry, "source.rules") === (isLegacy() ? "2014" : "2024");

export const equipmentPack = (): string => (isLegacy() ? "dnd5e.items" : "dnd5e.equipment24");

export function weighed(source: object, pounds: number): Values {
  const units = asString(stored({ source }, "weight.units"));
  const perUnit = asNumber(fromGlobal(`CONFIG.DND5E.weightUnits.${units}.conversion`));
  return { "system.weight.value": exact(pounds / (perUnit || 1)), "system.weight.units": perUnit ? units : "lb" };
}

export function newItem({ name, img, description, price, weight, role }: NewItem): Omit<ItemSource, "_id"> {
  const [type, value] = NEW_TYPES[role] ?? ["loot", "gear"];
  // Unless told otherwise, the system equips what an NPC is given.
  const item = { name, type, ...(img && { img }), system: { quantity: 1, equipped: false, type: { value } } };
  const described: Values = description ? { "system.description.value": description } : {};
  return withValues(item, { ...described, ...priced(item, price), ...weighed(item, weight) });
}
