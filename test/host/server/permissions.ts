import { textAt, type Source } from "../common/data";
import { hasPermission, isGM, levelOf, LEVELS, ROLES, type Permission } from "../common/ownership";
import type { Write } from "../common/protocol";
import { splitItemUuid, type Store } from "../common/store";

/** The writes that hang on a permission which the GM can give and take. */
const NEEDED: Record<string, Permission> = {
  "create Actor": "ACTOR_CREATE",
  "create Item": "ITEM_CREATE",
  "create Token": "TOKEN_CREATE",
  "delete Token": "TOKEN_DELETE",
};

function isGranted(user: Source, { action, name, parent }: Write, granted: unknown): boolean | undefined {
  const needed = name === "Item" && parent ? undefined : NEEDED[`${action} ${name}`];
  return needed && hasPermission(user, needed, granted);
}

function ownsParentActor(store: Store, user: Source, parent: string): boolean {
  const actor = store.collections.Actor.get(parent.slice(parent.lastIndexOf(".") + 1));
  return actor !== undefined && levelOf(user, actor) === LEVELS.OWNER;
}

function ownsParentItem(store: Store, user: Source, parent: string): boolean {
  const { actor, id } = splitItemUuid(parent);
  if (actor) return ownsParentActor(store, user, actor);
  const item = store.collections.Item.get(id);
  return item !== undefined && levelOf(user, item) === LEVELS.OWNER;
}

function isAllowed(store: Store, user: Source, write: Write, entry: Source, stored: Source | undefined): boolean {
  const { action, name, parent } = write;
  if (name === "User" && (action !== "update" || "role" in entry)) return user.role === ROLES.GAMEMASTER;
  if (isGM(user)) return true;
  if (name === "Item" && parent) return ownsParentActor(store, user, parent);
  if (name === "ActiveEffect" && parent) return ownsParentItem(store, user, parent);
  if (name === "Token") return ownsParentActor(store, user, textAt(stored, "actorId"));
  if (name === "ChatMessage") {
    return (entry.author ?? user._id) === user._id && (stored?.author ?? user._id) === user._id;
  }
  if (action !== "update" || !stored || "ownership" in entry || "==ownership" in entry) return false;
  return levelOf(user, stored) === LEVELS.OWNER;
}

/** Throws unless the whole write may go ahead. */
export function checkWrite(store: Store, user: Source, write: Write, granted: unknown): void {
  const { action, name, parent, entries } = write;
  const shelf = store.shelf(name, parent);
  const seen = new Set<string>();
  for (const entry of entries) {
    const stored = shelf.get(entry._id);
    if (action !== "create" && !stored) throw new Error(`${name} "${entry._id}" does not exist!`);
    if (!(isGranted(user, write, granted) ?? isAllowed(store, user, write, entry, stored))) {
      throw new Error(`User ${textAt(user, "name")} lacks permission to ${action} ${name} [${entry._id}]`);
    }
    // A duplicate at the top level overwrites in silence.
    if (action === "create" && parent && (stored || seen.has(entry._id))) {
      throw new Error(`The _id [${entry._id}] already exists within the parent collection: ${parent}`);
    }
    seen.add(entry._id);
  }
}

/** A setting of scope `user` is stored as `scope.key@userId`. */
export function checkSetting(user: Source, key: string, granted: unknown): void {
  if (key.endsWith(`@${user._id}`)) return;
  if (key === "core.permissions" ? user.role === ROLES.GAMEMASTER : hasPermission(user, "SETTINGS_MODIFY", granted))
    return;
  throw new Error(`User ${textAt(user, "name")} lacks permission to update Setting [${key}]`);
}
