import { listAt, textAt, type Data, type Source } from "../common/data";
import { hasPermission, isGM, ROLES, type Permission } from "../common/ownership";
import type { Client } from "./client";
import { Collection, syncEmbedded } from "./collection";
import { HostDocument } from "./document";
import { HostItem } from "./items";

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

  hasPermission(permission: Permission): boolean {
    return hasPermission(this._source, permission, this.host.settings.get("core", "permissions"));
  }

  can(permission: Permission): boolean {
    return this.hasPermission(permission);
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
