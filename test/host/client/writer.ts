import { expand, isData, listAt, setProperty, textAt, type Data, type Source } from "../common/data";
import { checkEffectShape } from "../common/effects";
import { diff, fromNotation, toNotation } from "../common/merge";
import { LEVELS } from "../common/ownership";
import { EMBEDDED, uuidOf, type DocumentName, type Write } from "../common/protocol";
import { cleanSystem, complete } from "../common/schema";
import type { HostActor } from "./actors";
import type { Client } from "./client";
import type { HostDocument } from "./document";
import { HostEffect } from "./effects";
import { prepareMessage, serializeRolls } from "./messages";
import { descend } from "./uuids";

/** Where documents are written: any document stands for its own collection. */
export interface Place {
  documentName: DocumentName;
  parent: HostDocument | null;
  pack: string | null;
}

/** The sending half of a write: cleaning, pre-hooks and the difference from this client's copy. */
export class Writer {
  constructor(private readonly host: Client) {}

  async create(place: Place, list: Data[], options: Data): Promise<HostDocument[]> {
    const entries: Source[] = [];
    for (const given of list) {
      const draft = this.#draft(place, given, options);
      if (draft instanceof HostEffect && (await this.host.system.preCreateEffect?.(draft)) === false) continue;
      if (this.#permits(`preCreate${place.documentName}`, options, draft, given)) entries.push(draft._source);
    }
    await this.#send("create", place, entries, options);
    return entries.flatMap(({ _id }) => this.#find(place, _id) ?? []);
  }

  async update(place: Place, updates: Data[], options: Data): Promise<HostDocument[]> {
    const { generation } = this.host;
    if (place.pack)
      await this.#loadFromPack(
        place,
        updates.map((update) => textAt(update, "_id")),
      );
    for (const update of place.documentName === "Actor" ? updates : []) {
      await this.host.system.preUpdateActor?.(this.#require(place, textAt(update, "_id")) as HostActor, update);
    }
    const changed: HostDocument[] = [];
    const entries = updates.flatMap((update) => {
      const document = this.#require(place, textAt(update, "_id"));
      const asked = toNotation(fromNotation(expand(update), generation), generation);
      if (!this.#permits(`preUpdate${place.documentName}`, options, document, asked)) return [];
      const changes = this.#difference(document, asked, options);
      if (!Object.keys(changes).length) return [];
      changed.push(document);
      return [{ ...changes, _id: document.id }];
    });
    await this.#send("update", place, entries, options);
    return changed;
  }

  async delete(place: Place, ids: string[], options: Data): Promise<HostDocument[]> {
    if (place.pack) await this.#loadFromPack(place, ids);
    const documents = ids
      .map((id) => this.#require(place, id))
      .filter((document) => this.#permits(`preDelete${place.documentName}`, options, document));
    const entries = documents.map(({ id }) => ({ _id: id }));
    await this.#send("delete", place, entries, options);
    return documents;
  }

  #draft({ documentName: name, parent, pack }: Place, given: Data, options: Data): HostDocument {
    const { host } = this;
    const data = expand(JSON.parse(JSON.stringify(given)) as Data);
    if (!options.keepId) delete data._id;
    if (name === "ChatMessage") prepareMessage(host, data, options);
    if (name === "ActiveEffect") checkEffectShape(data, host.generation);
    const source = complete(name, data, host.system.schemas, host.generation);
    if (name === "Item") host.system.preCreateItem?.(source, expand(given), parent);
    if (name === "Actor" || name === "Item") setProperty(source, `ownership.${host.user.id}`, LEVELS.OWNER);
    return Object.assign(host.instantiate(name, source, parent), { pack });
  }

  #difference(document: HostDocument, asked: Data, options: Data): Data {
    const { generation, system } = this.host;
    const { _id, ...changes } = fromNotation(asked, generation);
    const name = document.documentName;
    const embedded = EMBEDDED[name];
    if (embedded) Reflect.deleteProperty(changes, embedded.field);
    if (name === "ActiveEffect") checkEffectShape(changes, generation);
    if (name === "ChatMessage") serializeRolls(changes);
    if ((name === "Actor" || name === "Item") && isData(changes.system)) {
      cleanSystem(changes.system, system.schemas[name][document.type] ?? {}, true);
    }
    if (name === "Item") system.preUpdateItem?.(changes);
    if ("name" in changes && !textAt(changes, "name").trim()) throw new Error("Validation failed: the name is blank.");
    const differing = options.diff === false ? changes : diff(document._source, changes);
    const result =
      options.recursive === false
        ? Object.fromEntries(Object.entries(changes).map(([key, value]) => [`==${key}`, value]))
        : differing;
    if (!embedded) return result;
    const place = { documentName: embedded.name, parent: document, pack: document.pack };
    const children = this.#embeddedChanges(place, listAt(asked, embedded.field), options);
    return children.length ? { ...result, [embedded.field]: children } : result;
  }

  /** An actor's update may name items, and an item's effects. They fire no hooks, and those left out stay. */
  #embeddedChanges(place: Place, updates: Data[], options: Data): Source[] {
    const { system, generation } = this.host;
    return updates.flatMap((update) => {
      const child = this.#find(place, textAt(update, "_id"));
      if (!child) return [complete(place.documentName, update, system.schemas, generation)];
      const changes = this.#difference(child, update, options);
      return Object.keys(changes).length ? [{ ...changes, _id: child.id }] : [];
    });
  }

  #permits(hook: string, options: Data, ...args: unknown[]): boolean {
    return options.noHook === true || this.host.hooks.call(hook, ...args, options, this.host.user.id);
  }

  #find({ documentName, parent, pack }: Place, id: string): HostDocument | null {
    if (!pack) return this.host.find(uuidOf(documentName, id, parent?.uuid ?? null));
    return parent ? descend(parent, [documentName, id]) : (this.host.packs.get(pack)?.get(id) ?? null);
  }

  #require(place: Place, id: string): HostDocument {
    const document = this.#find(place, id);
    if (!document) throw new Error(`${place.documentName} "${id}" does not exist!`);
    return document;
  }

  /** A compendium's documents are loaded before they are changed. */
  async #loadFromPack({ pack, parent }: Place, ids: string[]): Promise<void> {
    if (!parent) for (const id of ids) await this.host.packs.get(pack ?? "")?.getDocument(id);
  }

  async #send(action: Write["action"], place: Place, entries: Source[], given: Data): Promise<void> {
    if (!entries.length) return;
    const { parent: _parent, ...options } = given;
    const write = { kind: "write", action, name: place.documentName, entries, options } as const;
    const { parent, pack } = place;
    if (pack) await this.host.request({ ...write, pack, parent: parent && uuidOf("Item", parent.id, null) });
    else await this.host.request({ ...write, parent: parent?.uuid ?? null });
  }
}
