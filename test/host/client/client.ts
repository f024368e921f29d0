import { listAt, type Data, type Source } from "../common/data";
import { cleanHTML } from "../common/html";
import { toNotation } from "../common/merge";
import {
  COLLECTIONS,
  uuidOf,
  WORLD_NAMES,
  type DocumentName,
  type Generation,
  type Request,
  type ToClient,
  type ToServer,
  type Welcome,
  type WorldName,
  type Write,
} from "../common/protocol";
import { Store } from "../common/store";
import { SYSTEMS } from "../systems";
import type { GameSystem } from "../systems/system";
import { HostActor, HostUser, Users } from "./actors";
import { Collection } from "./collection";
import { HostDocument, type Sheet } from "./document";
import { HostEffect } from "./effects";
import { HookBus } from "./hooks";
import { HostItem } from "./items";
import { HostMessage } from "./messages";
import { Pack } from "./packs";
import { createRollClass } from "./roll";
import { HostCombat, HostScene, HostToken, type PlacedToken } from "./scenes";
import { Settings } from "./settings";
import { HostTable } from "./tables";
import { descend } from "./uuids";
import { Writer } from "./writer";

export interface Notice {
  type: "info" | "warn" | "error";
  /** HTML. */
  message: string;
  permanent: boolean;
  /** How full its progress bar is, from 0 to 1. */
  pct?: number;
  removed?: boolean;
}

/** All that differs between a browser tab and a client in a test. */
export interface Environment {
  transport: { readonly connected: boolean; send(request: ToServer): void };
  module: { id: string; version: string; socket?: boolean };
  language: Data;
  /** The code of the user's language. English by default. */
  lang?: string;
  storage: { getItem(key: string): string | null; setItem(key: string, value: string): void };
  readTemplate(path: string): Promise<string>;
  notify(notice: Notice): void;
  removeNotice?(notice: Notice): void;
  /** Takes errors that Foundry would only log, such as those of a hook's listener. */
  onError: (error: unknown) => void;
  sheetFor?(document: HostDocument): Sheet | null;
}

/** One tab's copy of the world. It changes only when the server says so. */
export class Client {
  ready = false;
  /** From when modules are loaded until `setup`. */
  booting = false;
  readonly system: GameSystem;
  readonly generation: Generation;
  readonly user: HostUser;
  readonly users = new Users();
  readonly actors = new Collection<HostActor>();
  readonly items = new Collection<HostItem>();
  readonly messages = new Collection<HostMessage>();
  readonly scenes = new Collection<HostScene>();
  readonly combats = new Collection<HostCombat>();
  readonly tables = new Collection<HostTable>();
  readonly packs = new Collection<Pack>();
  readonly canvas = { tokens: { controlled: [] as PlacedToken[] } };
  readonly hooks: HookBus;
  readonly socketEvents: HookBus;
  readonly settings: Settings;
  readonly writer = new Writer(this);
  readonly dice = { randomUniform: () => Math.random() };
  readonly Roll = createRollClass(this.dice);

  readonly #store: Store;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastRequest = 0;

  constructor(
    welcome: Welcome,
    readonly environment: Environment,
  ) {
    this.system = SYSTEMS[welcome.system];
    this.generation = welcome.generation;
    this.hooks = new HookBus(environment.onError);
    this.socketEvents = new HookBus(environment.onError);
    this.settings = new Settings(this, welcome.settings);
    this.#store = new Store(welcome.documents);
    for (const name of WORLD_NAMES) for (const id of this.#store.collections[name].keys()) this.#adopt(name, id);
    for (const { index, ...info } of welcome.packs) this.packs.set(info.id, new Pack(this, info, index));
    for (const user of this.users) user.active = welcome.active.includes(user.id);
    this.user = this.users.get(welcome.userId) as HostUser;
  }

  boot(): void {
    this.booting = true;
  }

  /** Runs Foundry's start-up hooks. */
  start(renderInterface?: () => void): void {
    for (const hook of ["init", "i18nInit"]) this.hooks.callAll(hook);
    this.booting = false;
    this.hooks.callAll("setup");
    renderInterface?.();
    this.ready = true;
    this.hooks.callAll("ready");
  }

  notify(type: Notice["type"], message: string, permanent = false): Notice {
    const notice = { type, message: cleanHTML(message), permanent };
    this.environment.notify(notice);
    return notice;
  }

  /** Never settles once the connection is lost. */
  request(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastRequest;
      this.#pending.set(id, { resolve, reject });
      this.environment.transport.send({ ...request, id });
    });
  }

  receive(packet: ToClient): void {
    try {
      if (packet.kind === "write") this.#apply(packet, packet.userId);
      else if (packet.kind === "pack") this.packs.get(packet.write.pack ?? "")?.receive(packet, packet.userId);
      else if (packet.kind === "setting") this.settings.receive(packet, packet.userId);
      else if (packet.kind === "relay") this.socketEvents.callAll(packet.event, packet.message, packet.userId);
      else if (packet.kind === "activity") this.#setActive(packet.userId, packet.active);
      else if (packet.kind === "reply") this.#settle(packet.id, packet.result, packet.error);
    } catch (error) {
      this.environment.onError(error);
    }
  }

  instantiate(name: DocumentName, source: Source, parent: HostDocument | null): HostDocument {
    if (name === "Actor") return new HostActor(this, source);
    if (name === "Scene") return new HostScene(this, source);
    if (name === "ActiveEffect") return new HostEffect(this, name, source, parent);
    const kinds = {
      User: HostUser,
      Item: HostItem,
      ChatMessage: HostMessage,
      Combat: HostCombat,
      Token: HostToken,
      RollTable: HostTable,
    };
    return new (name in kinds ? kinds[name as keyof typeof kinds] : HostDocument)(this, name, source, parent);
  }

  /** A world document by its UUID. */
  find(uuid: string): HostDocument | null {
    const [name = "", id = "", ...rest] = uuid.split(".");
    return Object.hasOwn(COLLECTIONS, name) ? descend(this.#collection(name as WorldName).get(id), rest) : null;
  }

  #collection(name: WorldName): Collection<HostDocument> {
    return this[COLLECTIONS[name]];
  }

  #adopt(name: WorldName, id: string): void {
    const source = this.#store.collections[name].get(id);
    if (source) this.#collection(name).set(id, this.instantiate(name, source, null));
    else this.#collection(name).delete(id);
  }

  #settle(id: number, result: unknown, error: string | undefined): void {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (error === undefined) return pending?.resolve(result);
    this.notify("error", error);
    pending?.reject(new Error(error));
  }

  #setActive(userId: string, active: boolean): void {
    const user = this.users.get(userId);
    if (!user) return;
    user.active = active;
    this.hooks.callAll("userConnected", user, active);
  }

  #apply(write: Write, userId: string): void {
    const { action, name, parent, entries, options } = write;
    const lookUp = () => entries.map(({ _id }) => this.find(uuidOf(name, _id, parent)));
    const before = action === "create" ? undefined : lookUp();
    this.#store.apply(write);
    if (!parent && action !== "update") for (const { _id } of entries) this.#adopt(name as WorldName, _id);
    // A token's actor is built from the token, so that is what must be read again.
    if (parent) this.find(parent.replace(/(\.Token\.\w+)\..*/, "$1"))?.reset();
    const documents = before ?? lookUp();
    documents.forEach((document, index) => this.#refresh(document, entries[index]));
    documents.forEach((document, index) => {
      const changes = action === "update" ? [toNotation(entries[index] ?? {}, this.generation)] : [];
      this.hooks.callAll(action + name, document, ...changes, options, userId);
    });
  }

  #refresh(document: HostDocument | null, entry: Source | undefined): void {
    document?.reset();
    const changed = document instanceof HostEffect ? document.parent : document;
    const actor = changed instanceof HostItem ? changed.actor : changed;
    if (document instanceof HostEffect) actor?.reset();
    if (!(actor instanceof HostActor)) return;
    for (const { _id } of listAt(entry, "items")) actor.items.get(_id)?.reset();
    // Unlinked tokens show every change to their base actor.
    for (const scene of this.scenes) for (const token of scene.tokens) if (token.actorId === actor.id) token.reset();
  }
}
