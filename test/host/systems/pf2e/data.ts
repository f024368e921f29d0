import { HostActor } from "../../client/actors";
import type { HostItem } from "../../client/items";
import { capitalize, dataAt, listAt, mapValues, numberAt, setProperty, textAt, type Data } from "../../common/data";
import { initially, integer, type Schema, type Schemas } from "../../common/schema";
import { skillModifiers } from "./skill-modifiers";

/** Each coin's name and its worth in copper. */
export const COINS: Record<string, [name: string, copper: number]> = {
  pp: ["Platinum Pieces", 1000],
  gp: ["Gold Pieces", 100],
  sp: ["Silver Pieces", 10],
  cp: ["Copper Pieces", 1],
};

const SKILLS_BY_ATTRIBUTE = {
  str: "athletics",
  dex: "acrobatics stealth thievery",
  int: "arcana crafting occultism society",
  wis: "medicine nature religion survival",
  cha: "deception diplomacy intimidation performance",
};

export const SKILLS = Object.fromEntries(
  Object.entries(SKILLS_BY_ATTRIBUTE).flatMap(([attribute, slugs]) =>
    slugs.split(" ").map((slug) => [slug, { label: `PF2E.Skill.${capitalize(slug)}`, attribute }]),
  ),
);

const DESCRIBED = { "description.value": initially(""), slug: initially(null), rules: initially([]) };

const PHYSICAL: Schema = {
  ...DESCRIBED,
  quantity: integer(1),
  "level.value": integer(0),
  "price.value": initially({}),
  "traits.value": initially([]),
  "traits.rarity": initially("common"),
  "traits.otherTags": initially([]),
  "bulk.value": initially(0.1),
  "hp.value": integer(0),
  "hp.max": integer(0),
  hardness: integer(0),
  baseItem: initially(null),
  containerId: initially(null),
  size: initially("med"),
  material: initially({ type: null, grade: null }),
  "equipped.carryType": initially("worn"),
  "identification.status": initially("identified"),
};

const HOLDER: Schema = { ...PHYSICAL, subitems: initially([]) };

const CREATURE: Schema = {
  "attributes.hp.value": integer(0),
  "attributes.hp.temp": integer(0),
  "details.level.value": initially(1),
  skills: initially({}),
};

const HOLDERS: Record<string, Schema> = {
  weapon: { ...HOLDER, "runes.potency": integer(0), "runes.striking": integer(0), "runes.property": initially([]) },
  armor: { ...HOLDER, "runes.potency": integer(0), "runes.resilient": integer(0), "runes.property": initially([]) },
  shield: { ...HOLDER, "runes.reinforcing": integer(0) },
  equipment: HOLDER,
};

/** It is no physical item: it has a price, and lists what it stands for. */
const KIT: Schema = { ...DESCRIBED, "price.value": initially({}), items: initially({}) };

const PHYSICAL_TYPES = ["consumable", "ammo", "treasure", "backpack", "book"];
const OTHER_TYPES = ["action", "ancestry", "background", "class", "condition", "effect", "feat", "lore", "spell"];

export const schemas: Schemas = {
  Actor: { character: CREATURE, npc: CREATURE, loot: {}, party: { "details.members": initially([]) } },
  Item: Object.fromEntries([
    ...Object.entries(HOLDERS),
    ["kit", KIT] as const,
    ...PHYSICAL_TYPES.map((type) => [type, PHYSICAL] as const),
    ...OTHER_TYPES.map((type) => [type, DESCRIBED] as const),
  ]),
};

export function coinSource(coin: string, quantity: number): Data {
  const name = COINS[coin]?.[0] ?? coin;
  const system = { category: "coin", slug: name.toLowerCase().replace(" ", "-"), price: { value: { [coin]: 1 } } };
  return { name, type: "treasure", system: { ...system, bulk: { value: 1 }, quantity } };
}

export const coinStacks = (actor: HostActor, coin: string): HostItem[] =>
  actor.items.filter(({ system }) => system.category === "coin" && numberAt(system, `price.value.${coin}`) === 1);

export const countCoins = (actor: HostActor, coin: string): number =>
  coinStacks(actor, coin).reduce((sum, { system }) => sum + numberAt(system, "quantity"), 0);

export function coinsOf(count: (coin: string) => number): Data {
  const copperValue = Object.entries(COINS).reduce((sum, [coin, [, copper]]) => sum + copper * count(coin), 0);
  return { ...mapValues(COINS, (_, coin) => count(coin)), copperValue, goldValue: copperValue / 100 };
}

export function isEquipped({ type, system }: HostItem): boolean {
  const { carryType, inSlot, handsHeld } = dataAt(system, "equipped");
  return type === "armor" ? carryType === "worn" && inSlot === true : carryType === "held" && Number(handsHeld) > 0;
}

export function prepareActor(actor: HostActor, system: Data): void {
  if (actor.type !== "character" && actor.type !== "npc") return;
  const level = numberAt(system, "details.level.value");
  const modifier = (attribute: string) => numberAt(system, `abilities.${attribute}.mod`);
  system.skills = mapValues(SKILLS, ({ attribute }, slug) => {
    const rank = numberAt(system, `skills.${slug}.rank`);
    const modifiers = [
      { slug: attribute, type: "ability", label: capitalize(attribute), modifier: modifier(attribute), enabled: true },
      {
        slug: "proficiency",
        type: "proficiency",
        label: "Proficiency",
        modifier: rank && rank * 2 + level,
        enabled: true,
      },
      ...skillModifiers(actor, slug),
    ];
    const usual = modifiers.reduce((sum, part) => sum + (part.enabled ? part.modifier : 0), 0);
    const value = numberAt(system, `skills.${slug}.base`, usual);
    return { slug, label: capitalize(slug), attribute, rank, modifiers, value, totalModifier: value };
  });
  const armor = actor.items.find((item) => item.type === "armor" && isEquipped(item))?.system;
  const dexterity = Math.min(modifier("dex"), numberAt(armor, "dexCap", Infinity));
  const usual = 12 + level + dexterity + numberAt(armor, "acBonus");
  setProperty(system, "attributes.ac.value", numberAt(system, "attributes.ac.value", usual));
}

/** `actor.skills` holds statistics, whose total is `mod`; `actor.system.skills` calls it `totalModifier`. */
export function statisticsOf(actor: HostActor): Data | undefined {
  if (!actor.system.skills) return undefined;
  return mapValues(dataAt(actor.system, "skills") as Record<string, Data>, ({ value, totalModifier: _, ...skill }) => ({
    ...skill,
    mod: value,
    proficient: Number(skill.rank) > 0,
    check: { mod: value, modifiers: skill.modifiers },
  }));
}

export const membersOf = (party: HostActor): HostActor[] =>
  listAt(party.system, "details.members")
    .map((member) => party.host.find(textAt(member, "uuid")))
    .filter((member) => member instanceof HostActor);
