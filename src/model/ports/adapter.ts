import type { ItemSource } from "../../core/item-source";
import type { Json, Values } from "../../core/json";
import type { Text } from "../../core/text";
import type { Subject, Talent } from "../../rules/contract/ruleset";
import type { Bonuses, Gear, WearEvent } from "../../rules/contract/wear";
import type { Products } from "./products";
import type { Configurable, Currency, Pile } from "./system-setup";
import type { ActorData, ItemData } from "./world";

export type * from "./system-setup";

export interface ItemFacts extends Omit<Subject, "facts"> {
  /** Why `price` is null, when the item has something there that cannot be read. */
  priceProblem?: Text;
  /** Set when the listed price was taken to buy several: `price` is then the share of one. */
  bundle?: { size: number; price: number };
  quantity: number;
  magic: boolean;
  /** Trade goods, gems and the like, which sell for their full price. */
  tradeGood: boolean;
  /** Coins as items: never made or salvaged. */
  money: boolean;
  /** The name and picture that players see while the item is unidentified. */
  disguise?: { name: string; img: string };
  /** The damage or healing that it does, in any notation that is equal for equal items. */
  damage?: string;
  armour?: number;
  /** Where the system's items have one. */
  level?: number;
  /** Whatever else the system's own crafting rules go by, in any notation that is equal for equal items. */
  craftedAs?: string;
  attuned?: boolean;
  /** It will vanish, so nothing lasting may come of it. */
  temporary?: boolean;
  /** Those in force. `template` is the UUID of the item that an enchantment with no price of its own came from. */
  enchantments?: { name: string; template?: string }[];
  /** Tags that follow from the system's data, in lower case: its type, subtype, traits. */
  tags: string[];
}

/** What harvesting needs to know of an actor. */
export interface Creature {
  /** It is at 0 hit points. */
  isDown: boolean;
  /** The words for its type in lower case, such as "beast". */
  kinds: string[];
  /** Its challenge rating or level. */
  challenge?: number;
  /** How many sizes it is above Medium. */
  size?: number;
}

/** An item to be made from nothing: materials, a kit or an example. `price` is in the main currency. */
export interface NewItem {
  name: string;
  img?: string;
  /** As HTML. */
  description?: string;
  price: number;
  /** In pounds. */
  weight: number;
  role: "material" | "kit" | "consumable" | Subject["category"];
}

/** Adapters report these on one client only, however many are connected. All names are UUIDs. */
export interface CombatListener {
  /** Asked before an item is used; false stops the use. */
  mayUse(item: string): boolean;
  /** `spent`: the system has already taken the thrown unit off its stack. `attack` is the id of its chat message. */
  happened(item: string, event: WearEvent, options?: { spent?: boolean; attack?: string }): void;
  /** An attack that `mayUse` could not stop, and that is no shot or throw of its own: a swing, or a reroll. */
  wielded?(item: string, attack: string): void;
  /** Physical damage, before resistance. */
  struck(actor: string, damage: number): void;
  /** An unarmed attack hit and did no damage. */
  recoiled(actor: string): void;
  /** An attack has hit the actor and its damage is not yet applied: the moment for a reaction. Report its shot first. */
  threatened(actor: string, melee: boolean, source?: { attack?: string; weapon?: string }): void;
  /** Damage of any type or amount has been applied, which ends the attack that it came from. `absorbed` is what was taken off it. */
  damaged?(actor: string, weapon?: string, more?: { attack?: string; absorbed?: number }): void;
  /** What a reaction takes off the damage that is about to be applied. Asking changes nothing. */
  absorbed?(actor: string, weapon?: string, more?: { attack?: string; attacker?: string }): number;
  /** The actor has slept. */
  rested(actor: string): void;
}

/** What rulesets may ask for by name, such as an item's level or a worker's rank. Null stands for "has none". */
export interface NamedFacts {
  /** The item may be a compendium's index entry, so list what these read in `indexFields`. */
  item?: Record<string, (item: ItemData) => Json>;
  /** Once the work is under way, `item` is the project's copy. `itemFacts` stay as they were at the start. */
  worker?: Record<string, (actor: ActorData, item: ItemData | undefined, itemFacts: Values) => Json>;
}

/** Reads one game system. It never writes: where a change is needed, it names the fields. */
export interface SystemAdapter extends Configurable {
  /** The game system's id. */
  id: string;
  /** The id of another system, whose own rules this one shares. */
  sharesRulesWith?: string;
  /** Whether all gear is checked for reliability, unless the GM says otherwise. */
  checksAllGear: boolean;
  currency(): Currency;
  /** The path of an item's quantity. */
  quantityPath(): string;
  /** The path that holds the id of an item's container. */
  containerPath?: string;
  /** The path of a list of whole items that are attached to an item, or loaded in it. */
  attachmentsPath?: string;
  /** Where an actor keeps its hit points: `all` of their data, and the `current` number. Windows skip a change to just those. */
  hitPointPaths?: { all: string; current: string };
  /** An item's description, as HTML. */
  description?(item: ItemData): string | undefined;
  /** What `facts` reads, for a compendium's index. */
  indexFields(): string[];
  /** Undefined for what is not a thing: spells, classes, feats. */
  facts(item: ItemData): ItemFacts | undefined;
  namedFacts?: NamedFacts;
  /** Scrolls, enchantments, kits and the like. */
  products?: Products;
  /** False for items of which each is its own document, such as containers. */
  stacks(item: ItemSource): boolean;
  /** Every pile, those in bags too, and the empty ones that can take change. */
  purse(actor: ActorData): Pile[];
  /** One coin as an Item, where coins are items. */
  coinItem?(coin: string): Omit<ItemSource, "_id">;
  /** The path that holds the count on that Item, where that is not its quantity. */
  coinCountPath?(coin: string): string | undefined;
  /** Whether the system's own formula book covers the item. */
  hasFormula?(actor: ActorData, item: ItemData): boolean;
  /** The skill that the system uses to make the item, with how its modifier adds up. */
  talentFor(actor: ActorData, item: ItemData | undefined): Talent;
  /** A skill, tool, ability or saving throw by its name or key, in any letter case; undefined when the system has none such. */
  talent(actor: ActorData, name: string): Talent | undefined;
  /** All that `talent` knows, for lists to pick from. */
  talents?(actor: ActorData): Talent[];
  /** The languages, tools and the like that the actor lacks, each with the fields, by path, that teach it. */
  unlearned?(actor: ActorData): { id: string; name: string; fields: Values }[];
  /** The fields, by path, that make a copy new: unequipped, unattuned, unspent, with no coins inside. */
  fresh(item: ItemSource): Values;
  /** The fields, by path, that the system changes by itself when a character is given the item. */
  received?(item: ItemSource): Values;
  /** The item without the enchantments that will pass; the same object when it has none. */
  lasting?(item: ItemSource): ItemSource;
  /** An Active Effect that shows a label after an item's name, multiplies its price and adds the bonuses. */
  conditionEffect?(label: string | undefined, priceFactor: number, bonuses: Bonuses): Values;
  /** Where there is no such effect, `priced` shows the price, and these fields, by path, add the bonuses. */
  withBonuses?(item: ItemSource, bonuses: Bonuses): Values;
  /** Its `watchCombat` takes what the listener's `absorbed` gives off an attack's damage. */
  absorbsDamage?: boolean;
  /** The fields, by path, that keep the system from stacking the item with one whose condition has another `key`. */
  unstacked?(item: ItemSource, key: string): Values;
  /** The fields, by path, that keep the system from dropping the module's data from a carried item. */
  preserved?(item: ItemData): Values;
  /** An effect that was written under an earlier version of the system, as the present one needs it. */
  currentEffect?(effect: Values): Values;
  /** Whether an entry is of the edition of the rules that the world plays. */
  isCurrent?(entry: ItemData): boolean;
  /** The id of the system's own compendium of equipment, which the welcome offers for the catalogue. */
  equipmentPack?(): string;
  /** False for actors that are nobody, such as a party, a vehicle or a heap of loot. */
  isPerson?(actor: ActorData): boolean;
  creature?(actor: ActorData): Creature;
  /** What a gold piece of the rulebooks is worth in the main currency, where that is not 1. */
  goldPiece?(): number;
  /** The system's own key for an item, which is the same in every language. */
  identifier?(item: ItemData): string | undefined;
  /** For a passing shape, such as a Wild Shape, the UUID of the actor that it will revert to. */
  trueForm?(actor: ActorData): string | undefined;
  /** The fields, by path, that show a price for one unit. */
  priced(item: ItemSource, price: number): Values;
  /** The fields, by path, that show a weight in pounds for one unit. */
  weighed(item: ItemSource, pounds: number): Values;
  /** The fields, by path, that stop an item from protecting or being wielded. */
  disabled(item: ItemSource): Values;
  newItem(item: NewItem): Omit<ItemSource, "_id">;
  gear(item: ItemData): Gear;
  /** The fields that take hit points from an actor, by path; undefined when the system's are unknown. */
  wounded?(actor: ActorData, damage: number): Values | undefined;
  /** The UUID of the system's own party actor. */
  party?(): string | undefined;
  /** Called once the game is ready. */
  watchCombat?(listener: CombatListener): Promise<void> | void;
  /** What the adapter assumes of the system, for "Check this world". */
  checks?(): Promise<Check[]>;
}

/** Throws when its assumption is false. */
export interface Check {
  name: Text;
  run(scratch: Scratch): Promise<void> | void;
}

/** Documents that exist for one check and are then removed. */
export interface Scratch {
  actor(items?: Omit<ItemSource, "_id">[]): Promise<ActorData>;
}
