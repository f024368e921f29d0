import { expand, textAt, type Data, type Source } from "../common/data";
import { merge } from "../common/merge";
import { isGM, LEVELS } from "../common/ownership";
import type { PackInfo } from "../common/protocol";
import { strict } from "../common/strict";
import { HostItem } from "./items";
import type { Client } from "./client";
import { Collection } from "./collection";
import { HostDocument } from "./document";

export type IndexEntry = Source & { uuid: string; name: string; type: string };

/** A locked compendium. Documents and extra index fields come from the server when asked for. */
export class Pack {
  readonly collection: string;
  readonly title: string;
  readonly documentName: PackInfo["type"];
  readonly locked = true;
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
    const Kind = this.documentName === "Item" ? HostItem : HostDocument;
    return (sources as Source[]).map((source) => {
      const document = this.get(source._id) ?? new Kind(this.#host, this.documentName, source, null, this.collection);
      this.#loaded.set(source._id, document);
      return document;
    });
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
