import { clone, dataAt, listAt, textAt, type Data, type Source } from "./data";
import { merge } from "./merge";
import { COLLECTIONS, uuidOf, WORLD_NAMES } from "./protocol";
import type { DocumentName, Documents, WorldName, Write } from "./protocol";

/** One collection of sources under one parent. */
interface Shelf {
  get(id: string): Source | undefined;
  /** The object that takes a change to this document. */
  edit(id: string): Data | undefined;
  put(source: Source): void;
  remove(id: string): void;
}

function listShelf(list: Source[]): Shelf {
  const get = (id: string) => list.find((source) => source._id === id);
  const remove = (id: string) => {
    const index = list.findIndex((source) => source._id === id);
    if (index >= 0) list.splice(index, 1);
  };
  const put = (source: Source) => {
    remove(source._id);
    list.push(source);
  };
  return { get, edit: get, put, remove };
}

/** A token shares its base actor's items until it changes one, and then keeps a whole copy. */
function deltaShelf(base: Source, delta: Data): Shelf {
  const inherited = listShelf(listAt(base, "items"));
  const own = listShelf(listAt(delta, "items"));
  return {
    ...own,
    get: (id) => (own.get(id)?._tombstone ? undefined : (own.get(id) ?? inherited.get(id))),
    edit(id) {
      const original = inherited.get(id);
      if (!own.get(id) && original) own.put(clone(original));
      return own.get(id);
    },
    remove: (id) => (inherited.get(id) ? own.put({ _id: id, _tombstone: true }) : own.remove(id)),
  };
}

/** An unlinked token's actor: the base with the delta on top. A key deleted from the delta shows the base's again. */
export function syntheticSource(base: Source, token: Source): Source {
  const { items: _inherited, ...fields } = base;
  const { items: _own, ...changes } = dataAt(token, "delta");
  const items = new Map([...listAt(base, "items"), ...listAt(token, "delta.items")].map((item) => [item._id, item]));
  return { ...merge(clone(fields), changes), items: [...items.values()].filter((item) => !item._tombstone) };
}

/** The world's sources. The server and every client keep one, and apply the same writes to it. */
export class Store {
  readonly collections: Record<WorldName, Map<string, Source>>;

  constructor(documents: Documents) {
    const byId = (name: WorldName) => new Map(documents[COLLECTIONS[name]].map((source) => [source._id, source]));
    this.collections = Object.fromEntries(WORLD_NAMES.map((name) => [name, byId(name)])) as Store["collections"];
  }

  toDocuments(): Documents {
    const lists = WORLD_NAMES.map((name) => [COLLECTIONS[name], [...this.collections[name].values()]]);
    return Object.fromEntries(lists) as Documents;
  }

  shelf(name: DocumentName, parent: string | null): Shelf {
    if (!parent && name in this.collections) {
      const sources = this.collections[name as WorldName];
      const get = (id: string) => sources.get(id);
      return { get, edit: get, put: (source) => sources.set(source._id, source), remove: (id) => sources.delete(id) };
    }
    const [parentName = "", parentId = "", , tokenId] = parent?.split(".") ?? [];
    const top = parentName in this.collections ? this.collections[parentName as WorldName].get(parentId) : undefined;
    if (top && !tokenId) return listShelf(listAt(top, name === "Token" ? "tokens" : "items"));
    const token = listAt(top, "tokens").find((source) => source._id === tokenId);
    const base = this.collections.Actor.get(textAt(token, "actorId"));
    if (!token || !base || token.actorLink) throw new Error(`The parent ${String(parent)} does not exist.`);
    const delta = dataAt(token, "delta");
    if (name === "Item") return deltaShelf(base, delta);
    const refuse = () => {
      throw new Error("A token's actor can only be updated.");
    };
    return { get: () => base, edit: () => delta, put: refuse, remove: refuse };
  }

  apply({ action, name, parent, entries }: Write): void {
    const shelf = this.shelf(name, parent);
    for (const entry of entries) {
      if (action === "create") shelf.put(clone(entry));
      else if (action === "delete") shelf.remove(entry._id);
      else this.#update(shelf, name, parent, entry);
    }
  }

  #update(shelf: Shelf, name: DocumentName, parent: string | null, entry: Source): void {
    const { _id, items: _items, ...changes } = entry;
    merge(shelf.edit(_id) ?? {}, changes);
    for (const item of listAt(entry, "items")) {
      const items = this.shelf("Item", uuidOf(name, _id, parent));
      if (items.get(item._id)) merge(items.edit(item._id) ?? {}, item);
      else items.put(clone(item));
    }
  }
}
