import { clone, dataAt, getProperty, textAt, type Data, type Source, expand } from "../common/data";
import { merge, OPERATORS } from "../common/merge";
import { levelOf, LEVELS } from "../common/ownership";
import { uuidOf, type DocumentName } from "../common/protocol";
import { strict } from "../common/strict";
import type { Client } from "./client";

export interface Sheet {
  render(force: boolean): unknown;
}

export class HostDocument {
  readonly #host: Client;
  readonly #parent: HostDocument | null;
  #flags?: Data;
  #system?: Data;

  constructor(
    host: Client,
    readonly documentName: DocumentName,
    public _source: Source,
    parent: HostDocument | null = null,
    readonly pack: string | null = null,
  ) {
    this.#host = host;
    this.#parent = parent;
    host.system.extend?.(this);
  }

  /** The stand-in's own way back to the client. Foundry has no such member. */
  get host(): Client {
    return this.#host;
  }

  get parent(): HostDocument | null {
    return this.#parent;
  }

  get id(): string {
    return this._source._id;
  }

  get _id(): string {
    return this.id;
  }

  get uuid(): string {
    return uuidOf(this.documentName, this.id, this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`));
  }

  get name(): string {
    return textAt(this._source, "name");
  }

  get type(): string {
    return textAt(this._source, "type");
  }

  get img(): string {
    return textAt(this._source, "img");
  }

  get _stats(): Data {
    return dataAt(this._source, "_stats");
  }

  get ownership(): Data {
    return dataAt(this._source, "ownership");
  }

  get flags(): Data {
    return (this.#flags ??= clone(dataAt(this._source, "flags")));
  }

  /** The stored data with what the game system derives from it. */
  get system(): Data {
    if (!this.#system) {
      this.#system = clone(dataAt(this._source, "system"));
      this.host.system.prepare?.(this, this.#system);
    }
    return this.#system;
  }

  get isOwner(): boolean {
    return this.testUserPermission(this.host.user, "OWNER");
  }

  get visible(): boolean {
    return this.testUserPermission(this.host.user, "LIMITED");
  }

  get sheet(): Sheet | null {
    return this.host.environment.sheetFor?.(this) ?? null;
  }

  /** Forgets prepared data, after the source has changed. */
  reset(): void {
    this.#flags = this.#system = undefined;
  }

  testUserPermission(user: HostDocument, level: keyof typeof LEVELS | number): boolean {
    if (["Item", "ActiveEffect"].includes(this.documentName) && this.parent)
      return this.parent.testUserPermission(user, level);
    const pack = this.pack === null ? undefined : this.host.packs.get(this.pack);
    if (pack) return pack.testUserPermission(user, level);
    return levelOf(user._source, this._source) >= (typeof level === "number" ? level : LEVELS[level]);
  }

  toObject(): Source {
    return clone(this._source);
  }

  toJSON(): Source {
    return this.toObject();
  }

  /** Changes this copy only, as a `preCreate` hook may. */
  updateSource(changes: Data): void {
    merge(this._source, expand(changes));
    this.reset();
  }

  async update(changes: Data, options: Data = {}): Promise<this | undefined> {
    const [updated] = await this.host.writer.update(this, [{ ...changes, _id: this.id }], options);
    return updated && this;
  }

  async delete(options: Data = {}): Promise<this | undefined> {
    const [deleted] = await this.host.writer.delete(this, [this.id], options);
    return deleted && this;
  }

  getFlag(scope: string, key: string): unknown {
    return getProperty(this.flags, `${this.#checked(scope)}.${key}`);
  }

  async setFlag(scope: string, key: string, value: unknown): Promise<this | undefined> {
    return this.update({ [`flags.${this.#checked(scope)}.${key}`]: value });
  }

  async unsetFlag(scope: string, key: string): Promise<this | undefined> {
    const path = `flags.${this.#checked(scope)}.${key}`;
    if (this.host.generation >= 14) return this.update({ [path]: OPERATORS._del });
    return this.update({ [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  #checked(scope: string): string {
    if (["core", "world", this.host.system.id, this.host.environment.module.id].includes(scope)) return scope;
    throw new Error(`Flag scope "${scope}" is not valid or not currently active.`);
  }
}

strict("a document", HostDocument.prototype);
