import { clone, listAt, messageOf, textAt, type Data, type Source } from "../common/data";
import { cleanHTML } from "../common/html";
import { diff } from "../common/merge";
import { indexOf } from "../common/packs";
import {
  COLLECTIONS,
  WORLD_NAMES,
  type Broadcast,
  type Generation,
  type Request,
  type SystemId,
  type ToClient,
  type ToServer,
  type World,
  type Write,
} from "../common/protocol";
import { complete } from "../common/schema";
import { Store } from "../common/store";
import { SYSTEMS } from "../systems";
import { writeToPack } from "./packs";
import { checkSetting, checkWrite } from "./permissions";

/** The server's end of one tab's connection. */
export interface Connection {
  receive(text: string): void;
  close(): void;
}

interface Tab {
  userId: string;
  deliver(text: string): void;
}

/** Owns the world. Each request is checked, applied, broadcast and only then answered. */
export class Server {
  readonly #store: Store;
  readonly #settings: Data;
  readonly #packs: World["packs"];
  readonly #tabs = new Set<Tab>();

  constructor(
    readonly system: SystemId,
    readonly generation: Generation,
    world: World,
  ) {
    const copy = JSON.parse(JSON.stringify(world)) as World;
    const { schemas, migrateStored } = SYSTEMS[system];
    for (const name of WORLD_NAMES)
      for (const source of copy[COLLECTIONS[name]]) complete(name, source, schemas, generation);
    for (const pack of copy.packs)
      for (const source of pack.documents) complete(pack.type, source, schemas, generation);
    const carried = copy.actors.flatMap((actor) => listAt(actor, "items"));
    for (const item of [...copy.items, ...carried, ...copy.packs.flatMap(({ documents }) => documents)])
      migrateStored?.(item);
    this.#store = new Store(copy);
    this.#settings = copy.settings;
    this.#packs = copy.packs;
  }

  /** A copy of the whole world, which a new server accepts. */
  dump(): World {
    return clone({ ...this.#store.toDocuments(), settings: this.#settings, packs: this.#packs });
  }

  /** A seat is a user's name. */
  get seats(): string[] {
    return [...this.#store.collections.User.values()].map((user) => textAt(user, "name"));
  }

  open(seat: string, deliver: (text: string) => void): Connection {
    const user = [...this.#store.collections.User.values()].find(({ name }) => name === seat);
    if (!user) throw new Error(`There is no seat "${seat}". The seats are ${this.seats.join(", ")}.`);
    const tab: Tab = { userId: user._id, deliver };
    if (!this.#active().includes(user._id)) this.#broadcast({ kind: "activity", active: true, userId: user._id });
    this.#tabs.add(tab);
    this.#send(tab, {
      kind: "welcome",
      userId: user._id,
      system: this.system,
      generation: this.generation,
      documents: this.#store.toDocuments(),
      settings: this.#settings,
      packs: this.#packs.map(({ documents, ...info }) => ({ ...info, index: indexOf(documents, []) })),
      active: this.#active(),
    });
    return {
      receive: (text) => this.#receive(tab, user, JSON.parse(text) as ToServer),
      close: () => {
        if (!this.#tabs.delete(tab) || this.#active().includes(user._id)) return;
        this.#broadcast({ kind: "activity", active: false, userId: user._id });
      },
    };
  }

  #active(): string[] {
    return [...this.#tabs].map((tab) => tab.userId);
  }

  #send(tab: Tab, packet: ToClient): void {
    tab.deliver(JSON.stringify(packet));
  }

  #broadcast(packet: Broadcast, except?: Tab): void {
    const text = JSON.stringify(packet);
    for (const tab of this.#tabs) if (tab !== except) tab.deliver(text);
  }

  #receive(tab: Tab, user: Source, { id, ...request }: ToServer): void {
    if (!this.#tabs.has(tab)) return;
    try {
      this.#send(tab, { kind: "reply", id, result: this.#handle(tab, user, request) });
    } catch (error) {
      this.#send(tab, { kind: "reply", id, error: messageOf(error) });
    }
  }

  #handle(tab: Tab, user: Source, request: Request): unknown {
    switch (request.kind) {
      case "write":
        return request.pack ? this.#writeToPack(tab, user, request, request.pack) : this.#write(user, request);
      case "setting":
        checkSetting(user, request.key, this.#settings["core.permissions"]);
        this.#settings[request.key] = request.value;
        return this.#broadcast({ ...request, userId: user._id });
      case "relay":
        return this.#broadcast({ ...request, userId: user._id }, tab);
      case "index":
        return indexOf(this.#pack(request.pack).documents, request.fields);
      case "documents":
        return this.#pack(request.pack).documents.filter((s) => !Object.keys(diff(s, request.query)).length);
    }
  }

  #write(user: Source, write: Write): void {
    checkWrite(this.#store, user, write, this.#settings["core.permissions"]);
    for (const entry of write.name === "ChatMessage" ? write.entries : []) {
      for (const key of ["content", "flavor"]) if (key in entry) entry[key] = cleanHTML(textAt(entry, key));
    }
    this.#store.apply(write);
    this.#broadcast({ ...write, userId: user._id });
  }

  #writeToPack(tab: Tab, user: Source, write: Write, pack: string): void {
    const sources = writeToPack(this.#pack(pack), user, write, this.#settings);
    for (const other of this.#tabs)
      this.#send(other, { kind: "pack", write, sources, own: other === tab, userId: user._id });
  }

  /** Foundry's server lets anyone read any compendium. */
  #pack(id: string): World["packs"][number] {
    const pack = this.#packs.find((candidate) => candidate.id === id);
    if (!pack) throw new Error(`There is no compendium ${id}.`);
    return pack;
  }
}
