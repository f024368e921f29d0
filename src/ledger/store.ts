import type { ItemSource } from "../core/item-source";
import type { Json, Values } from "../core/json";
import type { Text } from "../core/text";

export interface Reader {
  /** An actor, or an item of an actor or of the world, as stored. */
  read(uuid: string): object | undefined;
  setting(name: string): string;
}

/** A write that another module vetoes resolves all the same, so the ledger reads back what it wrote. */
export interface Store extends Reader {
  /** Replaces the value at each path whole; null removes a flag. A `quiet` write redraws no sheet. */
  update(uuid: string, values: Values, quiet?: boolean): Promise<void>;
  create(actor: string | null, items: ItemSource[]): Promise<void>;
  delete(uuid: string): Promise<void>;
  /** Creates, replaces or, with null, deletes an Active Effect on an item: with no `id`, the module's own. */
  setEffect(uuid: string, effect: Values | null, id?: string): Promise<void>;
  setSetting(name: string, value: string): Promise<void>;
  advanceClock(seconds: number): Promise<void>;
  /** Does nothing when a notice of that id has been shown. */
  announce(id: string, body: Json): Promise<void>;
  /** Tells the GM that a transaction on `home` was put back, or waits for them. */
  alert(home: string, lines: Text[], title?: Text): Promise<void>;
  emit(event: Json): void;
}

/** The browser tab that does the writing. */
export interface Tab {
  id: string;
  user: string;
  /** Changes whenever the connection is lost; undefined while it is. */
  connection(): number | undefined;
  isActive(user: string): boolean;
  /** Whether this user may write to an actor, or to the world. */
  mayWrite(site: string): boolean;
  /** The UUIDs of the GMs' User documents. Settings cannot merge, so claims on the world are kept on these. */
  gmUsers(): string[];
  newId(): string;
}

/** The transaction cannot go on in this tab just now. Whatever it recorded is left for the next attempt. */
export class Interrupted extends Error {}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
