import type { HostActor } from "../client/actors";
import type { Client } from "../client/client";
import type { HostDocument } from "../client/document";
import type { HostEffect } from "../client/effects";
import type { HostItem } from "../client/items";
import type { HostMessage } from "../client/messages";
import type { HostRoll } from "../client/roll";
import type { Data, Source } from "../common/data";
import type { SystemId } from "../common/protocol";
import type { Schemas } from "../common/schema";

export interface AttackOptions {
  targets?: HostActor[];
  thrown?: boolean;
}

export interface DropOptions {
  /** One of the actor's containers, to drop into. */
  container?: HostItem;
  /** How many of a stack, where the system asks. */
  quantity?: number;
}

/** A message with a damage roll, or an amount of one type, such as "slashing", "healing" or "temphp". */
export type Damage = HostMessage | { amount: number; type: string };

/** What a player does through the game system. Each gives its chat message, or undefined when it was vetoed. */
export interface Actions {
  /** As from the sheet. In dnd5e a weapon's attack follows. */
  use(item: HostItem, options?: AttackOptions): Promise<HostMessage | undefined>;
  /** As from the button on a card that is already in chat. */
  attack(item: HostItem, options?: AttackOptions): Promise<HostMessage | undefined>;
  rollDamage(item: HostItem, options?: AttackOptions): Promise<HostMessage | undefined>;
  applyDamage(targets: HostActor[], damage: Damage): Promise<void>;
}

/** A number on a sheet. */
export interface Counter {
  label: string;
  value: number;
  /** Absent when the number is derived. */
  set?: (value: number) => Promise<unknown>;
}

export interface Sheets {
  /** 1 for the old Application classes, 2 for ApplicationV2. */
  version: 1 | 2;
  /** The names of the system's classes that stand on Foundry's, base first. */
  classes(document: HostDocument): { base: "ActorSheet" | "ItemSheet" | "DocumentSheet"; chain: string[] };
  stats(actor: HostActor): Counter[];
  purse(actor: HostActor): Counter[];
  price(item: HostItem): string;
  description(item: HostItem): string;
  /** Further rows for an item's sheet. */
  details(item: HostItem): Record<string, string>;
  containerPath?: string;
  /** Undefined for what cannot be equipped. */
  equipped?(item: HostItem): { value: boolean; toggle: Data } | undefined;
}

export interface GameSystem {
  id: SystemId;
  title: string;
  version: string;
  secondsPerRound: number;
  schemas: Schemas;
  /** What it adds to CONFIG. */
  config: Data;
  language?: Data;
  damageTypes: string[];
  actions: Actions;
  sheets: Sheets;
  /** What it does, once, to each item of a world or compendium from an earlier version. */
  migrateStored?(item: Data): void;
  install?(client: Client): void;
  /** Adds the members that the system's document classes have. */
  extend?(document: HostDocument): void;
  extendRoll?(roll: HostRoll): void;
  /** What its actor sheets do with a dropped item, where they do more than copy it. */
  dropItem?(item: HostItem, actor: HostActor, options: DropOptions): Promise<HostItem | undefined>;
  /** What `@` reads in an actor's formulas, where that is not its `system`. */
  rollData?(actor: HostActor): Data;
  /** Changes an item that is about to be created. */
  preCreateItem?(source: Source, given: Data, actor: HostDocument | null): void;
  /** Changes an effect that is about to be created on its own. False drops it. */
  preCreateEffect?(effect: HostEffect): Promise<boolean>;
  /** Runs before an actor's update is sent, and may write. */
  preUpdateActor?(actor: HostActor, changes: Data): Promise<void>;
  /** Changes an item's update, which is in v13's notation. */
  preUpdateItem?(changes: Data): void;
  /** Derives values in a copy of the stored `system`. */
  prepare?(document: HostDocument, system: Data): void;
  /** An identified item's name, where it is not the stored one. */
  nameOf?(item: HostItem): string;
  /** What the system embeds in a document under a UUID of its own. */
  embedded?(parent: HostDocument, name: string, id: string): object | undefined;
  /** What an unidentified item shows, to the GM too. */
  disguise?(item: Source): { name?: string; img?: string } | undefined;
}

export function addGetters(target: object, getters: Record<string, () => unknown>): void {
  for (const [key, get] of Object.entries(getters)) Object.defineProperty(target, key, { get });
}

export function counter(document: HostDocument, label: string, path: string, value: number): Counter {
  return { label, value, set: (next) => document.update({ [path]: next }) };
}

export function ownerOf(item: HostItem): HostActor {
  if (!item.actor || !item.isOwner) throw new Error(`You cannot use ${item.name}: none of your actors carries it.`);
  return item.actor;
}
