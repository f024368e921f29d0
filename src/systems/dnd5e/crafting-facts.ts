import type { Json, Values } from "../../core/json";
import { valueAt } from "../../core/paths";
import type { ItemData } from "../../model/ports/world";
import { asList, asNumber, asRecord, asString, derived, exact, fromGlobal, stored } from "../common/read";
import { BASE_PRICES } from "./base-prices";
import { identifierOf, writtenRarity } from "./items";
import { goldPiece } from "./money";

const CRAFTABLE_RARITIES = ["common", "uncommon", "rare", "veryRare", "legendary"];
const SPELL_LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const PIECES_OF_AMMUNITION = 10;

function kindOfMaking(item: ItemData): "mundane" | "healing" | "scroll" | "magic" {
  const identifier = identifierOf(item);
  if (identifier === "potion-of-healing") return "healing";
  if (identifier.startsWith("spell-scroll")) return "scroll";
  const isMagic = asList(derived(item, "properties")).includes("mgc") || !/^(common)?$/.test(writtenRarity(item));
  return isMagic ? "magic" : "mundane";
}

/** The 2014 pack stores much that lasts, such as a Broom of Flying, as a consumable trinket. */
function isUsedUp(item: ItemData): boolean {
  if (item.source.type !== "consumable") return false;
  const isAlways = /^(potion|scroll|ammo|poison|food)$/.test(asString(stored(item, "type.value")));
  return isAlways || stored(item, "uses.autoDestroy") === true;
}

function making(item: ItemData): Values {
  const isAmmunition = stored(item, "type.value") === "ammo";
  const base = asString(stored(item, isAmmunition ? "type.subtype" : "type.baseItem"));
  const basePrice = Object.hasOwn(BASE_PRICES, base) ? BASE_PRICES[base] : undefined;
  const kind = kindOfMaking(item);
  return {
    kind,
    rarity: writtenRarity(item),
    consumable: isUsedUp(item),
    per: isAmmunition && kind === "magic" ? PIECES_OF_AMMUNITION : 1,
    isBuiltOn: base !== "",
    basePrice: basePrice && kind === "magic" ? exact(basePrice * goldPiece()) : null,
  };
}

/** A table that the world lacks, whole or in part, is null. The ruleset then uses the book's. */
function craftingTables(item: ItemData): Json {
  const config = fromGlobal("CONFIG.DND5E.crafting");
  const gold = goldPiece();
  const rate = (path: string, forDays: number, forGold: number): Json => {
    const entry = asRecord(valueAt(config, path));
    const figures = { days: asNumber(entry.days, -1) * forDays, gold: asNumber(entry.gold, -1) * forGold };
    return figures.days >= 0 && figures.gold >= 0 ? figures : null;
  };
  const rows = (table: string, keys: (string | number)[]): Json[] =>
    keys.map((key) => rate(`${table}.${key}`, 1, gold));
  const artifact = rate("magic.artifact", 1, gold);
  return {
    mundane: rate("mundane", 1 / gold, 1),
    consumable: rate("consumable", 1, 1),
    magic: [...rows("magic", CRAFTABLE_RARITIES), ...(artifact ? [artifact] : [])],
    scrolls: rows("scrolls", SPELL_LEVELS),
    exception: rate(`exceptions.${asString(stored(item, "identifier"))}`, 1, gold),
  };
}

export const craftingFacts = { making, craftingTables };
