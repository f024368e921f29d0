import { capitalize, mapValues } from "../../common/data";
import { CRAFTING } from "./crafting";

const ABILITIES = {
  str: "Strength",
  dex: "Dexterity",
  con: "Constitution",
  int: "Intelligence",
  wis: "Wisdom",
  cha: "Charisma",
};

const SKILLS: Record<string, [label: string, ability: string]> = {
  acr: ["Acrobatics", "dex"],
  ani: ["Animal Handling", "wis"],
  arc: ["Arcana", "int"],
  ath: ["Athletics", "str"],
  dec: ["Deception", "cha"],
  his: ["History", "int"],
  ins: ["Insight", "wis"],
  itm: ["Intimidation", "cha"],
  inv: ["Investigation", "int"],
  med: ["Medicine", "wis"],
  nat: ["Nature", "int"],
  prc: ["Perception", "wis"],
  prf: ["Performance", "cha"],
  per: ["Persuasion", "cha"],
  rel: ["Religion", "int"],
  slt: ["Sleight of Hand", "dex"],
  ste: ["Stealth", "dex"],
  sur: ["Survival", "wis"],
};

const TOOLS_BY_ABILITY = {
  str: "carpenter mason smith",
  dex: "calligrapher cobbler forg leatherworker thief tinker weaver woodcarver",
  int: "alchemist brewer glassblower herb jeweler pois potter",
  wis: "card cartographer chess cook dice navg painter",
  cha: "bagpipes disg drum dulcimer flute horn lute lyre panflute shawm viol",
};

const COINS: Record<string, [label: string, perGold: number]> = {
  pp: ["Platinum", 0.1],
  gp: ["Gold", 1],
  ep: ["Electrum", 2],
  sp: ["Silver", 10],
  cp: ["Copper", 100],
};

const PHYSICAL_DAMAGE = ["slashing", "piercing", "bludgeoning"];
const OTHER_DAMAGE = "acid cold fire force lightning necrotic poison psychic radiant thunder".split(" ");
const RARITIES = ["common", "uncommon", "rare", "veryRare", "legendary", "artifact"];

const keyed = <T>(keys: string[], entry: (key: string) => T) =>
  Object.fromEntries(keys.map((key) => [key, entry(key)]));

const inEquipment = (ids: Record<string, string>) => mapValues(ids, (id) => `Compendium.dnd5e.equipment24.Item.${id}`);

const SCROLL_ENDINGS = ["Ca", "1s", "2n", "3r", "4t", "5t", "6t", "7t", "8t", "9t"];

/** CONFIG.DND5E, with labels as they are once the system has localised them. */
export const DND5E = {
  abilities: mapValues(ABILITIES, (label, key) => ({ label, abbreviation: key, fullKey: label.toLowerCase() })),
  skills: mapValues(SKILLS, ([label, ability]) => ({ label, ability })),
  // A tool has no label here: the system takes it from the compendium item that `id` names.
  tools: Object.fromEntries(
    Object.entries(TOOLS_BY_ABILITY).flatMap(([ability, keys]) =>
      keys.split(" ").map((key) => [key, { ability, id: `Compendium.dnd5e.equipment24.Item.${key}` }]),
    ),
  ),
  currencies: mapValues(COINS, ([label, conversion], abbreviation) => ({ label, abbreviation, conversion })),
  defaultCurrency: "gp",
  // Only a few of the languages.
  languages: {
    standard: {
      label: "Standard Languages",
      selectable: false,
      children: keyed(["common", "dwarvish", "elvish"], capitalize),
    },
    exotic: {
      label: "Rare Languages",
      selectable: false,
      children: { abyssal: "Abyssal", primordial: { label: "Primordial", children: keyed(["aquan"], capitalize) } },
    },
  },
  crafting: CRAFTING,
  sourcePacks: { ITEMS: "dnd5e.items" },
  spellScrollIds: inEquipment(Object.fromEntries(SCROLL_ENDINGS.map((end, level) => [level, `dmgSpellScroll${end}`]))),
  // Only a few of the base items.
  weaponIds: inEquipment({ dagger: "phbwepDagger0000", longbow: "phbwepLongbow000", longsword: "phbwepLongsword0" }),
  armorIds: inEquipment({ chainmail: "phbarmChainMail0", halfplate: "phbarmHalfPlateA", plate: "phbarmPlateArmor" }),
  shieldIds: inEquipment({ shield: "phbarmShield0000" }),
  ammoIds: inEquipment({ arrow: "phbamoArrows0000" }),
  damageTypes: {
    ...keyed(PHYSICAL_DAMAGE, (type) => ({ label: capitalize(type), isPhysical: true })),
    ...keyed(OTHER_DAMAGE, (type) => ({ label: capitalize(type) })),
  },
  healingTypes: { healing: { label: "Healing" }, temphp: { label: "Temporary hit points" } },
  itemRarity: keyed(RARITIES, (rarity) => rarity.replace("R", " r")),
  armorTypes: keyed(["light", "medium", "heavy", "natural", "shield"], capitalize),
  weaponTypeMap: { simpleM: "melee", simpleR: "ranged", martialM: "melee", martialR: "ranged", siege: "ranged" },
  weightUnits: mapValues({ lb: 1, tn: 2000, kg: 2.5, Mg: 2500 }, (conversion, abbreviation) => ({
    abbreviation,
    conversion,
  })),
};
