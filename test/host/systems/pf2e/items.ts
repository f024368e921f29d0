import { Collection } from "../../client/collection";
import { HostItem } from "../../client/items";
import {
  capitalize,
  getProperty,
  listAt,
  mapValues,
  numberAt,
  setProperty,
  textAt,
  type Data,
  type Source,
} from "../../common/data";
import { complete } from "../../common/schema";
import { COINS, coinsOf } from "./data";
import { MATERIAL_GRADES, MATERIAL_NAMES, REINFORCING, RUNES, type Upgrade } from "./upgrades";

const RARITIES = ["common", "uncommon", "rare", "unique"];
/** These give way to the bare type once they are of a precious material. */
const NAMED_FOR_MATERIAL = ["hide-armor", "steel-shield", "wooden-shield"];

type Coins = Record<string, number>;

const isSpecific = (source: Source) => Boolean(getProperty(source, "system.specific"));
export const isShoddy = (system: Data): boolean => listAt<string>(system, "traits.otherTags").includes("shoddy");

function runesOf(source: Source): Upgrade[] {
  return Object.entries(RUNES[textAt(source, "type")] ?? {}).flatMap(([field, table]) =>
    [getProperty(source, `system.runes.${field}`)].flat().flatMap((key) => table[String(key)] ?? []),
  );
}

function materialOf(source: Source): Upgrade | undefined {
  const name = MATERIAL_NAMES[textAt(source, "system.material.type")];
  const grade = MATERIAL_GRADES[textAt(source, "type")]?.[textAt(source, "system.material.grade")];
  return name && grade ? { name, level: grade[0], price: grade[1] } : undefined;
}

/** Runes and material are named only while the stored name is exactly the base item's. */
export function generatedName({ _source: source, type }: HostItem): string {
  const stored = textAt(source, "name");
  const base = textAt(source, "system.baseItem");
  if (isSpecific(source) || stored !== base.split("-").map(capitalize).join(" ")) return stored;
  const material = materialOf(source);
  const noun = material && NAMED_FOR_MATERIAL.includes(base) ? capitalize(type) : stored;
  return [...runesOf(source), ...(material ? [material] : []), { name: noun }].map(({ name }) => name).join(" ");
}

/** Runes and material take the stored price's place, but a shield's rune is added to it. */
function upgradedPrice(source: Source, stored: Coins): Coins {
  if (isSpecific(source)) return stored;
  const runes = runesOf(source).reduce((sum, { price }) => sum + price, 0);
  const material = materialOf(source)?.price ?? 0;
  if (source.type === "shield")
    return material ? { gp: material + runes } : { ...stored, gp: (stored.gp ?? 0) + runes };
  const bulk = Math.max(1, Math.floor(numberAt(source, "system.bulk.value")) + Number(source.type === "armor"));
  const gold = runes + material + (bulk * material) / 10;
  return gold ? { gp: gold } : stored;
}

/** Half a coin is five of the next. */
function halved(coins: Coins): Coins {
  let carried = 0;
  return mapValues(COINS, (_, coin) => {
    const half = (coins[coin] ?? 0) / 2 + carried;
    carried = (half % 1) * 10;
    return Math.floor(half);
  });
}

function preparePrice(source: Source, system: Data): void {
  const stored = mapValues(COINS, (_, coin) => (system.temporary ? 0 : numberAt(system, `price.value.${coin}`)));
  const upgraded = upgradedPrice(source, stored);
  const coins = isShoddy(system) && source.type !== "treasure" ? halved(upgraded) : upgraded;
  system.price = { value: coinsOf((coin) => coins[coin] ?? 0), per: Math.max(1, numberAt(system, "price.per", 1)) };
}

function prepareUpgrades(source: Source, system: Data): void {
  const runes = runesOf(source);
  if (runes.length) setProperty(system, "traits.value", [...new Set([...listAt(system, "traits.value"), "magical"])]);
  if (isSpecific(source)) return;
  const levels = [...runes, materialOf(source)].map((upgrade) => upgrade?.level ?? 0);
  setProperty(system, "level.value", Math.max(numberAt(system, "level.value"), ...levels));
  const rarities = [textAt(system, "traits.rarity"), ...runes.map(({ rarity }) => rarity)];
  setProperty(system, "traits.rarity", RARITIES.findLast((rarity) => rarities.includes(rarity)) ?? "common");
}

function prepareHitPoints(system: Data): void {
  for (const [path, [increase, limit]] of Object.entries(REINFORCING[numberAt(system, "runes.reinforcing")] ?? {})) {
    const base = numberAt(system, path);
    setProperty(system, path, Math.max(base, Math.min(limit, base + increase)));
  }
  const max = Math.floor(numberAt(system, "hp.max") / (isShoddy(system) ? 2 : 1));
  system.hp = { value: Math.min(max, numberAt(system, "hp.value")), max, brokenThreshold: Math.floor(max / 2) };
}

export function prepareItem({ _source: source, type }: HostItem, system: Data): void {
  if (!system.price || type === "kit") return;
  system.temporary = system.temporary === true || listAt<string>(system, "traits.value").includes("infused");
  preparePrice(source, system);
  prepareUpgrades(source, system);
  prepareHitPoints(system);
}

/** Attachments live in their holder's data. They are not among the actor's items, and are deleted with the holder. */
export function subitemsOf(item: HostItem): Collection<HostItem> {
  const { host } = item;
  const sources = listAt(item.toObject(), "system.subitems").map((data) => complete("Item", data, host.system.schemas));
  return new Collection(sources.map((source) => [source._id, new HostItem(host, "Item", source, item.actor)]));
}
