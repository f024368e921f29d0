import { expand, isData, listAt, randomID, setProperty, textAt, type Data, type Source } from "../common/data";
import { diff, fromNotation, toNotation } from "../common/merge";
import { LEVELS } from "../common/ownership";
import { uuidOf, type DocumentName, type Write } from "../common/protocol";
import { cleanSystem, complete } from "../common/schema";
import { HostActor } from "./actors";
import type { Client } from "./client";
import type { HostDocument } from "./document";
import { prepareMessage, serializeRolls } from "./messages";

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
    const { host } = this;
    const name = place.documentName;
    const entries = list.flatMap((given) => {
      const data = expand(JSON.parse(JSON.stringify(given)) as Data);
      if (!options.keepId) delete data._id;
      if (name === "ChatMessage") prepareMessage(host, data, options);
      const source = complete(name, data, host.system.schemas);
      if (name === "Item") host.system.preCreateItem?.(source, expand(given), place.parent);
      if (name === "Actor" || name === "Item") setProperty(source, `ownership.${host.user.id}`, LEVELS.OWNER);
      const draft = host.instantiate(name, source, place.parent);
      return this.#permits(`preCreate${name}`, options, draft, given) ? [draft._source] : [];
    });
    await this.#send("create", place, entries, options);
    return entries.flatMap(({ _id }) => this.#find(place, _id) ?? []);
  }

  async update(place: Place, updates: Data[], options: Data): Promise<HostDocument[]> {
    const { generation } = this.host;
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
    const documents = ids
      .map((id) => this.#require(place, id))
      .filter((document) => this.#permits(`preDelete${place.documentName}`, options, document));
    const entries = documents.map(({ id }) => ({ _id: id }));
    await this.#send("delete", place, entries, options);
    return documents;
  }

  #difference(document: HostDocument, asked: Data, options: Data): Data {
    const { generation, system } = this.host;
    const { _id, items: _items, ...changes } = fromNotation(asked, generation);
    const name = document.documentName;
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
    const items = document instanceof HostActor ? this.#itemChanges(document, listAt(asked, "items"), options) : [];
    return items.length ? { ...result, items } : result;
  }

  /** Items named in an actor's update change in the same request, and fire no hooks of their own. */
  #itemChanges(actor: HostActor, updates: Data[], options: Data): Source[] {
    return updates.flatMap((update) => {
      const item = actor.items.get(textAt(update, "_id"));
      if (!item) return [complete("Item", { _id: randomID(), ...update }, this.host.system.schemas)];
      const changes = this.#difference(item, update, options);
      return Object.keys(changes).length ? [{ ...changes, _id: item.id }] : [];
    });
  }

  #permits(hook: string, options: Data, ...args: unknown[]): boolean {
    return options.noHook === true || this.host.hooks.call(hook, ...args, options, this.host.user.id);
  }

  #find({ documentName, parent }: Place, id: string): HostDocument | null {
    return this.host.find(uuidOf(documentName, id, parent?.uuid ?? null));
  }

  #require(place: Place, id: string): HostDocument {
    if (place.pack) throw new Error(`The compendium ${place.pack} is locked.`);
    const document = this.#find(place, id);
    if (!document) throw new Error(`${place.documentName} "${id}" does not exist!`);
    return document;
  }

  async #send(action: Write["action"], place: Place, entries: Source[], given: Data): Promise<void> {
    if (place.pack) throw new Error(`The compendium ${place.pack} is locked.`);
    if (!entries.length) return;
    const { parent: _parent, ...options } = given;
    const parent = place.parent?.uuid ?? null;
    await this.host.request({ kind: "write", action, name: place.documentName, parent, entries, options });
  }
}
