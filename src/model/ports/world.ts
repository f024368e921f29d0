import type { ItemSource } from "../../core/item-source";
import type { Text } from "../../core/text";

/** The world settings. Each holds a JSON object as a string. */
export const SETTING_NAMES = [
  "options",
  "system",
  "grants",
  "blueprints",
  "places",
  "harvestRules",
  "spent",
  "activities",
] as const;
export type SettingName = (typeof SETTING_NAMES)[number];

export interface ItemData {
  uuid: string;
  /** The UUID of the actor that holds it. */
  actor: string | null;
  /** As stored. From a compendium's index it has only the adapter's `indexFields`. Read only. */
  source: ItemSource;
  /** The system's data after preparation, where there is any. Read only. */
  prepared?: unknown;
  /** The name after preparation, with what enchantments and runes add. */
  name?: string;
}

export interface ActorData {
  uuid: string;
  name: string;
  img: string;
  type: string;
  /** As stored: `system`, `flags` and the rest. Read only. */
  source: object;
  /** The system's data after preparation. Read only. */
  prepared?: unknown;
  items: ItemData[];
  /** Set on a passing shape, such as a Wild Shape: the UUID of the actor that it will revert to. */
  trueForm?: string;
}

export interface UserData {
  id: string;
  name: string;
  isGM: boolean;
  active: boolean;
  /** A GM who may change world settings, where a step over several actors is recorded. */
  writesWorld: boolean;
}

export interface TokenData {
  name: string;
  hidden: boolean;
  /** Whether anyone who looks at it can read its name. */
  showsName: boolean;
}

export interface SceneData {
  id: string;
  name: string;
  active: boolean;
}

export interface TableData {
  uuid: string;
  name: string;
  /** May be blank. */
  formula: string;
  /** `document` is a UUID, and `description` is HTML. */
  results: { name: string; description: string; document?: string; low: number; high: number }[];
}

/** The world as use cases read it. */
export interface World {
  /** A world actor or a token's; never one in a compendium. */
  actor(uuid: string): ActorData | undefined;
  /** The actors and unlinked tokens that have data of ours. */
  actors(): ActorData[];
  /** One of an actor's items, by its id. */
  carried(actor: string, id: string): ItemData | undefined;
  item(uuid: string): Promise<ItemData | undefined>;
  /** An item without waiting. Of a compendium's that `item` has not loaded, only its unprepared index entry. */
  peek(uuid: string): ItemData | undefined;
  /** The entries of this type and name, as `peek` gives them, the world's before any compendium's. */
  namesakes(type: string, name: string): ItemData[];
  /** What the game system makes of an item that is stored nowhere. */
  prepare(source: ItemSource): ItemData;
  /** The items beside this one, in its actor, compendium or world, whose field at `path` holds its id. */
  contents(item: ItemData, path: string): Promise<ItemData[]>;
  worldItems(): ItemData[];
  /** Whether the game system has this type of item. */
  isItemType(type: string): boolean;
  /** The world's items, those of the chosen compendiums, and any other that has a blueprint, as `peek` gives them. */
  catalogue(): Promise<ItemData[]>;
  /** The UUIDs of the actors that players own, by name. */
  characters(): string[];
  users(): UserData[];
  /** True for every GM. */
  owns(userId: string, actorUuid: string): boolean;
  /** Whether the user could open the actor's whole sheet. A hidden token's is open to its owners alone. */
  observes(userId: string, actorUuid: string): boolean;
  /** Whether the user has even limited permission on the actor, and so knows it by name. */
  lists(userId: string, actorUuid: string): boolean;
  /** An unlinked token's actor has that token, and a world actor those that are linked to it on the active scene. */
  tokensOf(actorUuid: string): TokenData[];
  /** The actors of the tokens on the active scene, each once. */
  actorsOnScene(): ActorData[];
  scenes(): SceneData[];
  /** A roll table of the world or a compendium. */
  table(uuid: string): Promise<TableData | undefined>;
  hasTable(uuid: string): boolean;
  /** Whether the user could open the item's sheet. */
  sees(userId: string, item: ItemData): boolean;
  /** Whether the user could change the item. */
  edits(userId: string, item: ItemData): boolean;
  setting(name: string): string;
  /** The started combat that the actor is in. */
  combat(actorUuid: string): { id: string; round: number } | undefined;
  /** The world clock, and the length of its day, in seconds. */
  clock(): { now: number; day: number };
  /** Puts words in the world's language, for the names of items. */
  say(text: Text): string;
}
