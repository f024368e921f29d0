import type { ItemSource } from "../../core/item-source";
import type { Json, Values } from "../../core/json";
import type { Reader } from "../../ledger/store";
import type { Change, Transaction } from "../../ledger/transaction";
import type { Env } from "./env";
import type { Dice, Order } from "./order";
import type { ActorData, ItemData, SettingName, UserData, World } from "./world";

/** The world as it would be after some changes. Use cases change it freely, and the transaction is the difference. */
export interface Draft extends World {
  /** The world without the changes. */
  original: World;
  /** The UUIDs of the actors that may have been changed. */
  touchedActors(): string[];
  set(document: ActorData | ItemData, values: Values): void;
  /** Gives an item the module's own effect, or with null takes it away. */
  setEffect(item: ItemData, effect: Values | null): void;
  /** Gives an item further effects, which have their ids. */
  addEffects(item: ItemData, effects: Values[]): void;
  /** Makes the changes to an item, and their undoing, depend on a field that they leave as it is. */
  pin(item: ItemData, path: string): void;
  /** Changes an amount by a difference. `uuid` is the actor's own or that of one of its items. */
  add(actor: string, uuid: string, path: string, by: number): void;
  create(actor: string | null, source: ItemSource): ItemData;
  /** How many items `create` has added, and are still there. */
  created(): number;
  remove(item: ItemData): void;
  setEntry(name: SettingName, key: string, value: Json): void;
  /** The entries that have been set so far. Null stands for one that was removed. */
  entriesSet(name: SettingName): ReadonlyMap<string, Json> | undefined;
  advanceClock(seconds: number): void;
  changes(): Change[];
}

/** Keeps a thing's name from all players but `readers`, and with it each sum and time, which would give its price. */
export interface Redaction {
  name: string;
  alias: string;
  readers: string[];
}

/** One command being planned. */
export interface Context extends Env {
  world: Draft;
  reader: Reader;
  order: Order;
  sender: UserData;
  dice: Dice;
  notices: Transaction["notices"];
  events: Json[];
  /** Actors that the sender does not own but this command may change, because of a consent or the stash. It may hold the world too. */
  permitted: Set<string>;
  /** Set when the order is about something whose name and figures some players may not read. */
  redaction?: Redaction;
  /** Long work awaits this often, with the share that is done, so that the browser can draw and show that. */
  yieldToBrowser(done: number): Promise<void>;
  /** Lets other modules veto a start. */
  mayStart(start: Json): boolean;
}

/** What a command says of itself. Its changes are those of the draft, unless it brings its own. */
export type Done = Pick<Transaction, "summary"> &
  Partial<Pick<Transaction, "result" | "undoable" | "changes" | "undoes">>;
