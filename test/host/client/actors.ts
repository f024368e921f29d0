import { listAt, textAt, type Data, type Source } from "../common/data";
import { isGM, ROLES } from "../common/ownership";
import type { Client } from "./client";
import { Collection } from "./collection";
import { HostDocument } from "./document";

/** Brings an embedded collection in line with its sources, and keeps the documents that are still there. */
export function syncEmbedded<T extends HostDocument>(
  collection: Collection<T>,
  sources: Source[],
  create: (source: Source) => T,
): void {
  const ids = new Set(sources.map((source) => source._id));
  for (const { id } of collection.contents) if (!ids.has(id)) collection.delete(id);
  for (const source of sources) {
    const known = collection.get(source._id);
    if (known) known._source = source;
    else collection.set(source._id, create(source));
  }
}

export class HostItem extends HostDocument {
  override get name(): string {
    return this.host.system.disguise?.(this._source)?.name ?? super.name;
  }

  override get img(): string {
    return this.host.system.disguise?.(this._source)?.img ?? super.img;
  }

  override get parent(): HostActor | null {
    return super.parent as HostActor | null;
  }

  get actor(): HostActor | null {
    return this.parent;
  }

  get isEmbedded(): boolean {
    return this.parent !== null;
  }

  get effects(): Collection<Source> {
    return new Collection(listAt(this._source, "effects").map((effect) => [effect._id, effect]));
  }
}

export class HostActor extends HostDocument {
  readonly items = new Collection<HostItem>();

  constructor(host: Client, source: Source, token: HostDocument | null = null) {
    super(host, "Actor", source, token);
    this.reset();
  }

  get isToken(): boolean {
    return this.parent !== null;
  }

  get token(): HostDocument | null {
    return this.parent;
  }

  get hasPlayerOwner(): boolean {
    return this.host.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  override reset(): void {
    super.reset();
    syncEmbedded(this.items, listAt(this._source, "items"), (source) => new HostItem(this.host, "Item", source, this));
  }

  createEmbeddedDocuments(name: "Item", data: Data[], options: Data = {}): Promise<HostItem[]> {
    return this.host.writer.create(this.#place(name), data, options) as Promise<HostItem[]>;
  }

  updateEmbeddedDocuments(name: "Item", updates: Data[], options: Data = {}): Promise<HostItem[]> {
    return this.host.writer.update(this.#place(name), updates, options) as Promise<HostItem[]>;
  }

  deleteEmbeddedDocuments(name: "Item", ids: string[], options: Data = {}): Promise<HostItem[]> {
    return this.host.writer.delete(this.#place(name), ids, options) as Promise<HostItem[]>;
  }

  #place(documentName: "Item") {
    return { documentName, parent: this, pack: this.pack };
  }
}

export class HostUser extends HostDocument {
  active = false;

  get role(): number {
    return Number(this._source.role ?? ROLES.NONE);
  }

  get isGM(): boolean {
    return isGM(this._source);
  }

  get isSelf(): boolean {
    return this === this.host.user;
  }

  get isActiveGM(): boolean {
    return this === this.host.users.activeGM;
  }

  get character(): HostActor | null {
    return this.host.actors.get(textAt(this._source, "character")) ?? null;
  }
}

export class Users extends Collection<HostUser> {
  get activeGM(): HostUser | null {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  getDesignatedUser(test: (user: HostUser) => boolean): HostUser | null {
    return this.filter(test).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}
