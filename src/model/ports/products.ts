import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import type { Text } from "../../core/text";
import type { ActorData, ItemData, World } from "./world";

// The products that are not a plain copy of an item. `facts` are named facts, which take the place of the item's own.

/** A compendium's entry is whole only once it is loaded, so each of these says by UUID what it will look up. */
export type Lookup = Pick<World, "actor" | "peek" | "prepare" | "namesakes" | "say">;

/** Scrolls and wands. */
export interface Scribing {
  /** Whether it is a scroll or wand that asks for a spell. */
  isBlank(item: ItemData): boolean;
  /** With no blank, whether the spell can be put on a scroll at all. */
  holds(blank: ItemData | undefined, spell: ItemData): boolean;
  /** The UUID of the system's blank scroll for the spell. */
  blankFor(spell: ItemData): string;
  /** Likewise for each higher level that it can be scribed at. */
  higherBlanksFor?(spell: ItemData): string[];
  /** The blank may be missing, since a world need not have the system's compendiums. */
  inscribe(world: Lookup, blank: ItemData | undefined, spell: ItemData, scribe?: ActorData): ItemSource;
  facts(spell: ItemData, blank?: ItemData): Values;
}

/** What is written to an item. */
export interface Etching {
  /** By path. */
  fields: Values;
  /** Active Effects with their ids, each before those that depend on it. */
  effects: Values[];
  /** The stored fields, by path, that must still be so when it is written. */
  requires: Values;
  /** In a removal: the item is the enchantment itself, such as a runestone, and is used up. */
  usesUp?: boolean;
}

/** An item that an enchantment goes on, and for a rune that is moved, the one that it comes from. */
export interface Placing {
  base: ItemData;
  /** The base is somebody's own, and is not bought. */
  supplied: boolean;
  from?: ItemData;
}

/** One of a template's enchantments, or a rune. */
export interface Enchantment {
  name: string;
  /** What it goes on: the template itself, a carried item, or one that may be bought as well. */
  goesOn: "itself" | "carried" | "any";
  /** For one that goes on a carried item: what is made when none is chosen. */
  without?: Text;
  /** The UUIDs of the plain items that may be bought for it. Not all need fit. */
  bases: string[];
  /** Why it cannot go there, if it cannot. */
  misfit(placing: Placing): Text | undefined;
  /** Why the rules would keep it off, which the GM may overrule. */
  obstacle?(placing: Placing): Text | undefined;
  /** What it adds to the price of one item, in the main currency. */
  price(placing: Placing): number | null;
  etching(placing: Placing): Etching;
  /** The items that come with it. `links` are their fields, by path, that hold the enchanted item's UUID and then this. */
  riders?: { uuids: string[]; links: Record<string, string> };
  /** What takes it off an item; undefined where the item does not have it. Absent when it cannot be moved. */
  removal?(item: ItemData): Etching | undefined;
  facts(placing: Placing): Values;
}

export interface KitPart {
  uuid: string;
  quantity: number;
  contents: KitPart[];
}

export interface Makers {
  scribing: Scribing;
  /** Empty for an item that is no template or rune. */
  enchantments(world: Lookup, item: ItemData): Enchantment[];
}

export interface Products extends Partial<Makers> {
  /** Called once the game is ready, for an adapter that does not have the members of `Makers` from the start. */
  load?(): Promise<void>;
  /** Loads what an item's enchantments are read from, beside the item itself. */
  loadFor?(item: ItemData): Promise<void>;
  /** Undefined for what is not a spell. `damage` is in any notation that is equal for equal spells. */
  spell?(item: ItemData): { level: number; damage: string } | undefined;
  /** Undefined unless the item stands for several others, and is never carried itself. */
  kitParts?(item: ItemSource): KitPart[] | undefined;
  /** The system's own Hit Points of items. `path` holds those that are left. */
  hitPoints?: { path: string; of(item: ItemData): { value: number; max: number } | undefined };
}
