interface FoundrySocket {
  connected: boolean;
  emit(event: string, message: unknown): void;
  /** The server appends the sender's user id to a module's message. */
  on(event: string, listener: (message: unknown, senderId: string) => void): void;
}

interface FoundrySettings {
  register(scope: string, key: string, options: PlainData): void;
  registerMenu(scope: string, key: string, options: PlainData): void;
  get(scope: string, key: string): unknown;
  set(scope: string, key: string, value: unknown): Promise<unknown>;
}

interface FoundryGame {
  ready: boolean;
  version: string;
  release: { generation: number };
  system: { id: string; title: string; version: string };
  /** The types of each kind of document that the system defines. */
  documentTypes: Record<string, string[]>;
  modules: FoundryCollection<{ id: string; active: boolean; version: string; api?: unknown }>;
  user: FoundryUser;
  users: FoundryCollection<FoundryUser> & {
    activeGM: FoundryUser | null;
    /** One of the highest role that passes, the same on every client. */
    getDesignatedUser(test: (user: FoundryUser) => boolean): FoundryUser | null;
  };
  actors: FoundryCollection<FoundryActor>;
  items: FoundryCollection<FoundryItem>;
  messages: FoundryCollection<FoundryMessage>;
  scenes: FoundryCollection<FoundryScene>;
  combats: FoundryCollection<FoundryCombat>;
  packs: FoundryCollection<FoundryPack>;
  settings: FoundrySettings;
  socket: FoundrySocket;
  time: { worldTime: number; advance(seconds: number): Promise<number> };
  i18n: { lang: string; has(key: string): boolean; localize(key: string): string };
}

declare const game: FoundryGame;

declare const canvas: { tokens?: { controlled: { actor: FoundryActor | null }[] } | null } | undefined;

declare const CONST: { TOKEN_DISPLAY_MODES: { HOVER: number; ALWAYS: number } };

/** Systems add their own tables here. */
declare const CONFIG: PlainData & { Dice: { randomUniform(): number } };

declare const Hooks: {
  on(name: string, listener: (...args: never[]) => unknown): number;
  once(name: string, listener: (...args: never[]) => unknown): number;
  off(name: string, id: number): void;
  /** False when a listener returned false. */
  call(name: string, ...args: unknown[]): boolean;
  callAll(name: string, ...args: unknown[]): unknown;
};

type Notify = (message: string, options?: { permanent?: boolean }) => unknown;

/** A message is cleaned as HTML, not escaped. */
declare const ui: {
  notifications: { info: Notify; warn: Notify; error: Notify; remove(notice: unknown): void };
  chat?: { scrollBottom(): unknown };
};

/** Foundry v14 only: as values in an update, they delete a key and replace an object whole. */
declare const _del: unknown;
declare function _replace(value: unknown): unknown;
