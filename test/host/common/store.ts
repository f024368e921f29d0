import { clone, dataAt, listAt, textAt, type Data, type Source } from "./data";
import { merge } from "./merge";
import {
  COLLECTIONS,
  EMBEDDED,
  uuidOf,
  WORLD_NAMES,
  type DocumentName,
  type Documents,
  type WorldName,
  type Write,
} from "./protocol";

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

/** Writing to an item's effects changes the item, so a token then takes its own copy of it. */
function effectShelf(items: Shelf, itemId: string): Shelf {
  if (!items.get(itemId)) throw new Error(`The parent Item ${itemId} does not exist.`);
  const editable = () => listShelf(listAt(items.edit(itemId), "effects"));
  return {
    get: (id) => listAt(items.get(itemId), "effects").find((effect) => effect._id === id),
    edit: (id) => editable().edit(id),
    put: (source) => editable().put(source),
    remove: (id) => editable().remove(id),
  };
}

/** An item's id, and its actor's UUID. */
export function splitItemUuid(uuid: string): { actor: string | null; id: string } {
  const parts = uuid.split(".");
  if (parts.at(-2) !== "Item") throw new Error(`The stand-in host keeps effects on items only, not on ${uuid}.`);
  return { actor: parts.slice(0, -2).join(".") || null, id: parts.at(-1) ?? "" };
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
    const byId = (name: WorldName) =>
      new Map((documents[COLLECTIONS[name]] ?? []).map((source) => [source._id, source]));
    this.collections = Object.fromEntries(WORLD_NAMES.map((name) => [name, byId(name)])) as Store["collections"];
  }

  toDocuments(): Documents {
    const lists = WORLD_NAMES.map((name) => [COLLECTIONS[name], [...this.collections[name].values()]]);
    return Object.fromEntries(lists) as Documents;
  }

  shelf(name: DocumentName, parent: string | null): Shelf {
    if (name === "ActiveEffect") {
      const { actor, id } = splitItemUuid(parent ?? "");
      return effectShelf(this.shelf("Item", actor), id);
    }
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
    const { _id, ...changes }: Source = entry;
    const embedded = EMBEDDED[name];
    if (embedded) Reflect.deleteProperty(changes, embedded.field);
    merge(shelf.edit(_id) ?? {}, changes);
    if (!embedded) return;
    const uuid = uuidOf(name, _id, parent);
    for (const child of listAt(entry, embedded.field)) {
      const children = this.shelf(embedded.name, uuid);
      if (children.get(child._id)) this.#update(children, embedded.name, uuid, child);
      else children.put(clone(child));
    }
  }
}
