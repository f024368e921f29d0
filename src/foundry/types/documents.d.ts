// The part of Foundry's public API that the module relies on, as far as it relies on it.

type PlainData = Record<string, unknown>;

interface FoundryCollection<T> extends Iterable<T> {
  contents: T[];
  size: number;
  get(id: string): T | undefined;
  has(id: string): boolean;
  find(test: (entry: T) => boolean): T | undefined;
  filter(test: (entry: T) => boolean): T[];
}

interface FoundryDocument {
  id: string;
  uuid: string;
  name: string;
  documentName: string;
  /** The id of its compendium. */
  pack: string | null;
  parent: FoundryDocument | null;
  flags: PlainData;
  _source: PlainData;
  isOwner: boolean;
  sheet: { render(force: boolean): unknown } | null;
  testUserPermission(user: FoundryUser, level: "LIMITED" | "OBSERVER" | "OWNER"): boolean;
  update(data: PlainData, options?: PlainData): Promise<this | undefined>;
  /** Changes a document that is about to be created. */
  updateSource(data: PlainData): unknown;
  delete(): Promise<this | undefined>;
}

interface FoundryItem extends FoundryDocument {
  type: string;
  img: string;
  system: unknown;
  parent: FoundryActor | null;
  createEmbeddedDocuments(name: "ActiveEffect", data: PlainData[], options?: PlainData): Promise<unknown>;
  updateEmbeddedDocuments(name: "ActiveEffect", data: PlainData[]): Promise<unknown>;
  deleteEmbeddedDocuments(name: "ActiveEffect", ids: string[]): Promise<unknown>;
}

interface FoundryActor extends FoundryDocument {
  type: string;
  img: string;
  system: unknown;
  items: FoundryCollection<FoundryItem>;
  hasPlayerOwner: boolean;
  createEmbeddedDocuments(name: "Item", data: PlainData[], options?: PlainData): Promise<FoundryItem[]>;
}

interface FoundryUser extends FoundryDocument {
  role: number;
  isGM: boolean;
  active: boolean;
  character: FoundryActor | null;
}

interface FoundryMessage extends FoundryDocument {
  author: FoundryUser | null;
  content: string;
  whisper: string[];
  blind: boolean;
  rolls: Roll[];
  isContentVisible: boolean;
}

interface FoundryToken extends FoundryDocument {
  actorLink: boolean;
  actor: FoundryActor | null;
}

interface FoundryScene extends FoundryDocument {
  tokens: FoundryCollection<FoundryToken>;
}

interface FoundryCombat extends FoundryDocument {
  started: boolean;
  round: number;
  combatants: FoundryCollection<{ actor: FoundryActor | null }>;
}

type IndexEntry = PlainData & { _id: string; uuid: string; name: string; type: string };

interface FoundryPack {
  /** Its id, as `package.name`. */
  collection: string;
  title: string;
  documentName: string;
  testUserPermission(user: FoundryUser, level: "OBSERVER"): boolean;
  /** What the client has of the index so far: names and types at least. */
  index: FoundryCollection<IndexEntry>;
  getIndex(options?: { fields?: string[] }): Promise<FoundryCollection<IndexEntry>>;
}

interface DocumentClass<T> {
  create(data: PlainData, options?: PlainData): Promise<T | undefined>;
  createDocuments(data: PlainData[], options?: PlainData): Promise<T[]>;
}

declare const Actor: { implementation: DocumentClass<FoundryActor> };
declare const Item: { implementation: DocumentClass<FoundryItem> & (new (data: PlainData) => FoundryItem) };
declare const ChatMessage: { implementation: DocumentClass<FoundryMessage> };

declare function fromUuid(uuid: string): Promise<FoundryDocument | null>;
/** Gives only an index entry for what is in a compendium, and may throw for a token that has become linked. */
declare function fromUuidSync(uuid: string): FoundryDocument | IndexEntry | null;

declare class Roll {
  constructor(formula: string);
  static validate(formula: string): boolean;
  formula: string;
  total: number | undefined;
  dice: { faces: number | undefined; results: { result: number; active?: boolean }[] }[];
  evaluate(options?: { allowInteractive?: boolean }): Promise<this>;
  toJSON(): PlainData;
}
