import type { Data, Source } from "./data";

export type Generation = 13 | 14;
/** A game system by its id, and "dnd5e-6" for that version of dnd5e. */
export type PlainSystemId =
  "swade" | "wfrp4e" | "cyberpunk-red-core" | "pf1" | "forbidden-lands" | "dragonbane" | "shadowdark" | "daggerheart";
export type SystemId = "dnd5e" | "dnd5e-6" | "pf2e" | "sf2e" | "worldbuilding" | PlainSystemId;

/** The world's collections: each kind of document, and its key in `World` and in `game`. */
export const COLLECTIONS = {
  User: "users",
  Actor: "actors",
  Item: "items",
  ChatMessage: "messages",
  Scene: "scenes",
  Combat: "combats",
  RollTable: "tables",
} as const;

export type WorldName = keyof typeof COLLECTIONS;
export type DocumentName = WorldName | "Token" | "ActiveEffect" | "Macro" | "JournalEntry";
export const WORLD_NAMES = Object.keys(COLLECTIONS) as WorldName[];

/** What a document's own update can also change: the field, and the kind of document in it. */
export const EMBEDDED: Partial<Record<DocumentName, { field: string; name: DocumentName }>> = {
  Actor: { field: "items", name: "Item" },
  Item: { field: "effects", name: "ActiveEffect" },
};

export interface PackInfo {
  /** As `package.name`. */
  id: string;
  title: string;
  type: "ActiveEffect" | "Item" | "Macro" | "JournalEntry" | "RollTable";
  /** Hidden from players, whose clients can read it all the same. */
  gmOnly?: boolean;
}

export type Documents = Record<(typeof COLLECTIONS)[WorldName], Source[]>;

export interface World extends Documents {
  /** World settings, by `scope.key`. */
  settings: Data;
  packs: (PackInfo & { documents: Source[] })[];
}

/** One write: one collection under one parent. */
export interface Write {
  kind: "write";
  action: "create" | "update" | "delete";
  name: DocumentName;
  /** The parent's UUID. A synthetic actor's parent is its token. */
  parent: string | null;
  /** The compendium written to. A parent in it is given as `Item.id`. */
  pack?: string;
  /** Whole sources, differences, or bare ids. */
  entries: Source[];
  options: Data;
}

/** How a write to a compendium is told. */
export interface PackChange {
  kind: "pack";
  write: Write;
  /** The items as they now are. */
  sources: Source[];
  /** Whether this tab made the write. */
  own: boolean;
}

export interface SettingWrite {
  kind: "setting";
  key: string;
  value: unknown;
}

export interface Relay {
  kind: "relay";
  event: string;
  message: unknown;
}

export type Request =
  | Write
  | SettingWrite
  | Relay
  | { kind: "index"; pack: string; fields: string[] }
  | { kind: "documents"; pack: string; query: Data };

export interface Welcome {
  kind: "welcome";
  userId: string;
  system: SystemId;
  generation: Generation;
  documents: Documents;
  settings: Data;
  packs: (PackInfo & { index: Source[] })[];
  active: string[];
}

export type Broadcast = (Write | PackChange | SettingWrite | Relay | { kind: "activity"; active: boolean }) & {
  userId: string;
};

export type ToServer = Request & { id: number };
export type ToClient = Welcome | Broadcast | { kind: "reply"; id: number; result?: unknown; error?: string };

export const isWrite = (request: Request): request is Write | SettingWrite =>
  request.kind === "write" || request.kind === "setting";

export const uuidOf = (name: DocumentName, id: string, parent: string | null): string =>
  parent ? `${parent}.${name}.${id}` : `${name}.${id}`;
