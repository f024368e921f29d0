import { expand, textAt, type Data, type Source } from "../common/data";
import { merge, toNotation } from "../common/merge";
import { isGM, LEVELS } from "../common/ownership";
import { indexOf, isLocked, itemIdsOf } from "../common/packs";
import type { PackChange, PackInfo, Write } from "../common/protocol";
import { strict } from "../common/strict";
import { HostItem } from "./items";
import type { Client } from "./client";
import { Collection } from "./collection";
import { HostDocument } from "./document";
import { descend } from "./uuids";

export type IndexEntry = Source & { uuid: string; name: string; type: string };

/** A compendium. Documents and extra index fields come from the server when asked for. */
export class Pack {
  readonly collection: string;
  readonly title: string;
  readonly documentName: PackInfo["type"];
  readonly index = new Collection<IndexEntry>();
  readonly #host: Client;
  readonly #gmOnly: boolean;
  readonly #fields = new Set<string>();
  readonly #loaded = new Map<string, HostDocument>();

  constructor(host: Client, info: PackInfo, index: Source[]) {
    this.#host = host;
    this.#gmOnly = info.gmOnly ?? false;
    this.collection = info.id;
    this.title = info.title;
    this.documentName = info.type;
    this.#addToIndex(index);
  }

  get locked(): boolean {
    return isLocked(this.#configuration, this.collection);
  }

  get #configuration(): Data {
    return this.#host.settings.get("core", "compendiumConfiguration") as Data;
  }

  async configure({ locked }: { locked: boolean }): Promise<void> {
    const configuration = { ...this.#configuration, [this.collection]: { locked } };
    await this.#host.settings.set("core", "compendiumConfiguration", configuration);
  }

  get visible(): boolean {
    return this.testUserPermission(this.#host.user, "OBSERVER");
  }

  testUserPermission(user: HostDocument, level: keyof typeof LEVELS | number): boolean {
    const granted = isGM(user._source) ? LEVELS.OWNER : this.#gmOnly ? LEVELS.NONE : LEVELS.OBSERVER;
    return granted >= (typeof level === "number" ? level : LEVELS[level]);
  }

  /** Only what has been loaded already. */
  get(id: string): HostDocument | undefined {
    return this.#loaded.get(id);
  }

  /** Entries hold stored values: nothing in them is prepared. */
  async getIndex({ fields = [] }: { fields?: string[] } = {}): Promise<Collection<IndexEntry>> {
    const part = fields.find((field, at) => fields.slice(0, at).some((whole) => field.startsWith(`${whole}.`)));
    if (part) throw new Error(`The index field "${part}" lies within an earlier one.`);
    if (fields.some((field) => !this.#fields.has(field))) {
      this.#addToIndex((await this.#host.request({ kind: "index", pack: this.collection, fields })) as Source[]);
      for (const field of fields) this.#fields.add(field);
    }
    return this.index;
  }

  async getDocument(id: string): Promise<HostDocument | null> {
    return this.get(id) ?? (await this.getDocuments({ _id: id }))[0] ?? null;
  }

  async getDocuments(query: Data = {}): Promise<HostDocument[]> {
    const sources = await this.#host.request({ kind: "documents", pack: this.collection, query: expand(query) });
    return (sources as Source[]).map((source) => this.get(source._id) ?? this.#load(source));
  }

  /** On v14 another tab hears only of items that it has loaded, so its index goes stale. */
  receive({ write, sources, own }: PackChange, userId: string): void {
    const { generation, hooks } = this.#host;
    const ids = itemIdsOf(write).filter((id) => own || generation < 14 || this.#loaded.has(id));
    const entries = write.entries.filter(({ _id }) => ids.length && (write.parent || ids.includes(_id)));
    const lookUp = () => entries.map(({ _id }) => this.#written(write, _id));
    const before = write.action === "delete" ? lookUp() : undefined;
    for (const id of ids)
      this.#refresh(
        id,
        sources.find(({ _id }) => _id === id),
      );
    const documents = before ?? lookUp();
    documents.forEach((document, index) => {
      const changes = write.action === "update" ? [toNotation(entries[index] ?? {}, generation)] : [];
      if (document) hooks.callAll(write.action + write.name, document, ...changes, write.options, userId);
    });
    if (ids.length) hooks.callAll("updateCompendium", this, documents.filter(Boolean), write.options, userId);
  }

  #written({ name, parent }: Write, id: string): HostDocument | null {
    const [, itemId = ""] = parent?.split(".") ?? [];
    return parent ? descend(this.get(itemId), [name, id]) : (this.get(id) ?? null);
  }

  #load(source: Source): HostDocument {
    const Kind = this.documentName === "Item" ? HostItem : HostDocument;
    const document = this.get(source._id) ?? new Kind(this.#host, this.documentName, source, null, this.collection);
    document._source = source;
    document.reset();
    this.#loaded.set(source._id, document);
    return document;
  }

  #refresh(id: string, source: Source | undefined): void {
    this.index.delete(id);
    if (!source) return void this.#loaded.delete(id);
    this.#load(source);
    this.#addToIndex(indexOf([source], [...this.#fields]));
  }

  #addToIndex(entries: Source[]): void {
    for (const entry of entries) {
      const uuid = `Compendium.${this.collection}.${this.documentName}.${entry._id}`;
      const known = this.index.get(entry._id) ?? { _id: entry._id, uuid, name: "", type: textAt(entry, "type") };
      this.index.set(entry._id, merge(known, entry));
    }
  }
}

strict("a compendium", Pack.prototype);
