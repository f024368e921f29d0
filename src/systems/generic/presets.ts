// The settings of the generic adapter for systems whose data is known. docs/other-systems.md says which versions were read.

import type { Values } from "../../core/json";

const ABILITIES = (path: (key: string) => string): string =>
  Object.entries({
    Strength: "str",
    Dexterity: "dex",
    Constitution: "con",
    Intelligence: "int",
    Wisdom: "wis",
    Charisma: "cha",
  })
    .map(([name, key]) => `${name} = ${path(key)}`)
    .join(", ");

const CHARACTERISTIC = "actor.system.characteristics.{system.characteristic.value}";

export const PRESETS: Record<string, Values> = {
  swade: {
    coins: "$",
    price: "system.price",
    purse: "system.details.currency",
    quantity: "system.quantity",
    itemTypes: "weapon, armor, shield, gear, consumable",
    itemType: "gear",
    skillItems: "skill",
    skillValue: "system.die.sides",
    skillScale: "dieSize",
    craftSkill: "Repair",
  },
  wfrp4e: {
    coins: "GC = 240, SS = 12, BP = 1",
    coinWords: "gold = GC, crown = GC, silver = SS, shilling = SS, brass = BP, penny = BP, pennies = BP, d = BP",
    coinItems: "GC = Gold Crown, SS = Silver Shilling, BP = Brass Penny",
    price: "system.price",
    quantity: "system.quantity.value",
    itemTypes: "weapon, armour, ammunition, container, trapping, money",
    itemType: "trapping",
    health: "system.status.wounds.value",
    skills: "Dexterity = system.characteristics.dex.initial + system.characteristics.dex.advances",
    skillItems: "skill",
    skillValue: `system.advances.value + system.modifier.value + ${CHARACTERISTIC}.initial + ${CHARACTERISTIC}.advances + ${CHARACTERISTIC}.modifier`,
    skillScale: "percentile",
    craftSkill: "Trade, Dexterity",
  },
  "cyberpunk-red-core": {
    coins: "eb = 1",
    price: "system.price.market",
    purse: "system.wealth.value",
    quantity: "system.amount",
    itemTypes: "weapon, armor, ammo, clothing, cyberdeck, cyberware, drug, gear, itemUpgrade, program, vehicle",
    itemType: "gear",
    health: "system.derivedStats.hp.value",
    skillItems: "skill",
    skillValue: "system.level + actor.system.stats.{system.stat}.value",
    skillScale: "d10",
    craftSkill: "Basic Tech",
  },
  pf1: {
    coins: "pp = 1000, gp = 100, sp = 10, cp = 1",
    main: "gp",
    price: "system.price",
    purse: "system.currency",
    quantity: "system.quantity",
    identified: "system.identified",
    unidentifiedName: "system.unidentified.name",
    itemTypes: "weapon, equipment, consumable, loot, container",
    itemType: "loot",
    health: "system.attributes.hp.value",
    skills: [
      ...["crf1", "crf2", "crf3"].map((key, place) => `Craft ${place + 1} = system.skills.crf.subSkills.${key}.mod`),
      "Craft = system.skills.crf.mod, Spellcraft = system.skills.spl.mod, Survival = system.skills.sur.mod",
      "Perception = system.skills.per.mod, Heal = system.skills.hea.mod",
    ].join(", "),
    skillScale: "modifier",
    craftSkill: "Craft",
  },
  "forbidden-lands": {
    coins: "gold = 100, silver = 10, copper = 1",
    main: "silver",
    price: "system.cost",
    purse: "system.currency",
    quantity: "system.quantity",
    // The system's own weight is a word.
    weight: "flags.make-and-mend.weight",
    itemTypes: "weapon, armor, gear, rawMaterial",
    itemType: "rawMaterial",
    health: "system.attribute.strength.value",
    skills: [
      "Crafting = system.skill.crafting.value + system.attribute.strength.value",
      "Survival = system.skill.survival.value + system.attribute.wits.value",
    ].join(", "),
    skillScale: "d6Pool",
    craftSkill: "Crafting",
  },
  dragonbane: {
    coins: "gold = 100, silver = 10, copper = 1",
    main: "silver",
    coinWords: "gc = gold, sc = silver, cc = copper",
    price: "system.cost",
    purse: "gold = system.currency.gc, silver = system.currency.sc, copper = system.currency.cc",
    quantity: "system.quantity",
    itemTypes: "weapon, armor, helmet, item, material",
    itemType: "item",
    health: "system.hitPoints.value",
    skillItems: "skill",
    skillValue: "system.value",
    skillScale: "d20Under",
    craftSkill: "Crafting",
  },
  shadowdark: {
    coins: "gp = 100, sp = 10, cp = 1",
    price: "system.cost",
    purse: "system.coins",
    quantity: "system.quantity",
    bundle: "system.slots.per_slot",
    itemTypes: "Weapon, Armor, Basic, Potion, Scroll, Wand",
    itemType: "Basic",
    health: "system.attributes.hp.value",
    skills: ABILITIES((key) => `system.abilities.${key}.value`),
    skillScale: "abilityScore",
    craftSkill: "Intelligence",
  },
  daggerheart: {
    coins: "chests = 1000, bags = 100, handfuls = 10, coins = 1",
    main: "handfuls",
    purse: "system.gold",
    noPrices: true,
    quantity: "system.quantity",
    itemTypes: "weapon, armor, consumable, loot",
    itemType: "loot",
    skills: ["Agility", "Strength", "Finesse", "Instinct", "Presence", "Knowledge"]
      .map((name) => `${name} = system.traits.${name.toLowerCase()}.value`)
      .join(", "),
    skillScale: "modifier",
    craftSkill: "Finesse",
  },
};
