/** One invented item, which each system's demo world turns into its own kind of data. */
export interface Ware {
  name: string;
  kind:
    "gun" | "bow" | "sword" | "dagger" | "armour" | "shield" | "arrows" | "potion" | "tool" | "pack" | "goods" | "gear";
  /** In the main coin, for the whole quantity. */
  price: number;
  /** In pounds, for one. */
  weight: number;
  text: string;
  quantity?: number;
  /** Set for magic items. */
  rarity?: "common" | "uncommon" | "rare";
  /** The name of its container. */
  inside?: string;
  /** The name that it shows until it is identified. */
  disguise?: string;
}

const PACK = "Delver's Pack";

export const WARES: Ware[] = [
  { name: "Clockwork Pistol", kind: "gun", price: 300, weight: 3, text: "Wind it twice. It ticks until it is fired." },
  { name: "Marsh Bow", kind: "bow", price: 25, weight: 2, text: "Bog yew, waxed against the damp." },
  { name: "Ferry Sword", kind: "sword", price: 15, weight: 3, text: "Short enough to swing on a crowded deck." },
  { name: "Balanced Dagger", kind: "dagger", price: 2, weight: 1, text: "Flies as well as it cuts." },
  { name: "Riveted Mail", kind: "armour", price: 75, weight: 40, text: "Nine thousand rings, each closed by hand." },
  { name: "Hatch Shield", kind: "shield", price: 10, weight: 6, text: "It was a cargo hatch once." },
  { name: "Reed Arrows", kind: "arrows", price: 1, weight: 0.05, quantity: 20, text: "Fletched with heron." },
  { name: "Ember Tonic", kind: "potion", price: 50, weight: 0.5, rarity: "common", text: "Closes cuts, warms toes." },
  { name: "Tinker's Roll", kind: "tool", price: 50, weight: 10, text: "Files, pliers and a very small hammer." },
  { name: PACK, kind: "pack", price: 10, weight: 5, text: "Packed for a night underground." },
  { name: "Tarred Rope", kind: "gear", price: 1, weight: 10, inside: PACK, text: "Fifty feet, and it smells." },
  { name: "Tallow Candle", kind: "gear", price: 0.05, weight: 0.1, quantity: 5, inside: PACK, text: "Burns an hour." },
  { name: "Copper Ingot", kind: "goods", price: 5, weight: 10, text: "Stamped by the harbour assayer." },
  {
    name: "Lantern of Tides",
    kind: "gear",
    price: 800,
    weight: 2,
    rarity: "uncommon",
    text: "Brightest at high water.",
  },
  { name: "Odd Keepsake", kind: "gear", price: 0, weight: 0.1, text: "Nobody would put a price on it." },
  {
    name: "Ring of Embers",
    kind: "gear",
    price: 4000,
    weight: 0,
    rarity: "rare",
    disguise: "Sooty Ring",
    text: "Its wearer never feels the cold.",
  },
  { name: "Ship Hull", kind: "gear", price: 120000, weight: 90000, text: "Keel, ribs and plating for a coaster." },
  { name: "Robotic Arm", kind: "gear", price: 2500, weight: 12, text: "Five fingers, and a socket for a sixth." },
];

export const COMPENDIUM: Ware[] = [
  { name: "Boarding Sabre", kind: "sword", price: 25, weight: 3, text: "Heavy at the tip, for cutting rigging." },
  { name: "Brass Spyglass", kind: "gear", price: 200, weight: 1, text: "Brings the far shore ten times nearer." },
  { name: "Fog Draught", kind: "potion", price: 120, weight: 0.5, rarity: "uncommon", text: "Tastes of morning." },
  { name: "Medic's Satchel", kind: "pack", price: 8, weight: 2, text: "Oiled canvas with a red clasp." },
  {
    name: "Linen Bandage",
    kind: "gear",
    price: 1,
    weight: 0.1,
    quantity: 4,
    inside: "Medic's Satchel",
    text: "Boiled.",
  },
];

export interface Person {
  name: string;
  role: "hero" | "foe" | "party";
  owner?: string;
  coins: { gp: number; sp: number; cp: number };
  hp: number;
  /** Modifiers. */
  abilities: Record<"str" | "dex" | "con" | "int" | "wis" | "cha", number>;
  /** A dnd5e tool key. In other systems, whoever has one is trained in crafting. */
  craft?: string;
  /** Names of wares, each with its quantity. All are equipped. */
  carries: Record<string, number>;
}

const PLAIN = { str: 0, dex: 0, con: 0, int: 0, wis: 0, cha: 0 };

export const PEOPLE: Person[] = [
  {
    name: "Wren Tallow",
    role: "hero",
    owner: "player1",
    coins: { gp: 500, sp: 20, cp: 30 },
    hp: 24,
    abilities: { ...PLAIN, dex: 3, con: 1, int: 3 },
    craft: "tinker",
    carries: { "Clockwork Pistol": 1, "Balanced Dagger": 3, "Tinker's Roll": 1, "Ember Tonic": 2 },
  },
  {
    name: "Bram Ironwood",
    role: "hero",
    owner: "player1",
    coins: { gp: 120, sp: 5, cp: 0 },
    hp: 32,
    abilities: { ...PLAIN, str: 3, con: 2, int: 1 },
    craft: "smith",
    carries: { "Ferry Sword": 1, "Riveted Mail": 1, "Hatch Shield": 1 },
  },
  {
    name: "Isolde Marsh",
    role: "hero",
    owner: "player2",
    coins: { gp: 200, sp: 12, cp: 8 },
    hp: 21,
    abilities: { ...PLAIN, dex: 2, int: 2, wis: 3 },
    craft: "herb",
    carries: { "Marsh Bow": 1, "Reed Arrows": 20, "Balanced Dagger": 1 },
  },
  {
    name: "Odo Flint",
    role: "hero",
    coins: { gp: 1000, sp: 0, cp: 0 },
    hp: 18,
    abilities: { ...PLAIN, int: 4, wis: 1 },
    craft: "alchemist",
    carries: { "Balanced Dagger": 1 },
  },
  {
    name: "The Lantern Company",
    role: "party",
    coins: { gp: 50, sp: 0, cp: 0 },
    hp: 0,
    abilities: PLAIN,
    carries: { "Copper Ingot": 4 },
  },
  {
    name: "Rust Raider",
    role: "foe",
    coins: { gp: 3, sp: 4, cp: 0 },
    hp: 40,
    abilities: { ...PLAIN, str: 2, dex: 1 },
    carries: { "Ferry Sword": 1, "Riveted Mail": 1 },
  },
];

export interface Translation {
  item(ware: Ware, carried: boolean): Record<string, unknown>;
  /** `heroes` are the ids of the party's members. */
  actor(person: Person, heroes: string[]): Record<string, unknown> & { items?: Record<string, unknown>[] };
  /** The system's own world settings. */
  settings: Record<string, unknown>;
}
