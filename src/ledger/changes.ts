import { flagOf, flagPath } from "../core/flags";
import type { ItemSource } from "../core/item-source";
import { same, type Json, type Values } from "../core/json";
import { valueAt } from "../core/paths";
import { readMap } from "../core/records";
import { text, type Text, type Value } from "../core/text";
import { itemUuid } from "../core/uuids";
import { EFFECT_ID, effectOn } from "./effects";
import { writeEntries } from "./sections";
import type { Reader, Store } from "./store";
import type { Change, Edit } from "./transaction";

export type Update = Extract<Change, { kind: "update" }>;

export function uuidOf(change: Update): string {
  return change.item ? itemUuid(change.actor, change.item) : (change.actor ?? "");
}

export function isStamped(reader: Reader, change: Change, stamp: string): boolean {
  return change.kind === "update" && flagOf(reader.read(uuidOf(change)), "stamp") === stamp;
}

/** What the change is about, for messages. */
export function nameOf(change: Change): Value {
  if (change.kind === "create") return change.name ?? { list: change.items.slice(0, 5).map((item) => item.name) };
  if (change.kind === "delete") return change.name ?? change.item.name;
  return change.kind === "clock" ? text("ledger.clock") : change.name;
}

function sum(found: unknown, by: number): number {
  // A purse may hold decimals, which must not drift.
  return Number((Number(found ?? 0) + by).toFixed(8));
}

function differs(name: string, path: string, found: unknown, expected: unknown): Text {
  const field = path.split(".").at(-1) ?? path;
  const plain = (value: unknown): boolean => typeof value !== "object" && String(value ?? "").length < 60;
  return plain(found) && plain(expected) && found !== undefined
    ? text("ledger.differs", { name, field, found: String(found), expected: String(expected) })
    : text("ledger.changed", { name });
}

function editDifferences(name: string, source: object, edit: Edit): Text[] {
  const found = valueAt(source, edit.path);
  if (!("by" in edit)) return same(found, edit.from) ? [] : [differs(name, edit.path, found, edit.from)];
  if (sum(found, edit.by) >= 0) return [];
  const field = edit.path.split(".").at(-1) ?? "";
  return [text("ledger.short", { name, field, found: String(found ?? 0), needed: -edit.by })];
}

/** How the world differs from what the change expects. Only the fields that it names are compared. */
export function differences(reader: Reader, change: Change): Text[] {
  const gone = [text("ledger.gone", { name: nameOf(change) })];
  switch (change.kind) {
    case "update": {
      const source = reader.read(uuidOf(change));
      return source ? change.edits.flatMap((edit) => editDifferences(change.name, source, edit)) : gone;
    }
    case "create":
      if (change.actor && !reader.read(change.actor)) return [text("ledger.noActor")];
      return present(reader, change).map((item) => text("ledger.exists", { name: change.name ?? item.name }));
    case "delete": {
      const source = reader.read(itemUuid(change.actor, change.item._id));
      if (!source) return gone;
      return change.watch
        .filter((path) => !same(valueAt(source, path), valueAt(change.item, path)))
        .map((path) =>
          differs(change.name ?? change.item.name, path, valueAt(source, path), valueAt(change.item, path)),
        );
    }
    case "setting": {
      const { value: map, fault } = readMap(reader.setting(change.name));
      if (fault) return [text(`stored.${fault}`, { what: change.name })];
      // Only the ledger writes these, so an entry that is already right is this change, made before a crash.
      const fits = change.entries.every(({ key, from, to }) => same(map[key], from) || same(map[key], to));
      return fits ? [] : [text("ledger.changed", { name: change.name })];
    }
    // The module's own effect is its to replace, and on an item that is gone there is nothing to show.
    case "effect":
      return change.id && !reader.read(itemUuid(change.actor, change.item)) ? gone : [];
    case "clock":
      return [];
  }
}

/** Those of the items that exist, as they are now. */
export function present(reader: Reader, change: Extract<Change, { kind: "create" }>): ItemSource[] {
  return change.items.flatMap((item) => (reader.read(itemUuid(change.actor, item._id)) as ItemSource) ?? []);
}

/** The change as far as it was made. */
export function withoutLeftOut(reader: Reader, change: Change): Change {
  return change.kind === "create" && change.optional ? { ...change, items: present(reader, change) } : change;
}

/** What an update writes. */
export function stampedValues(reader: Reader, change: Update, stamp: string): Values {
  const source = reader.read(uuidOf(change));
  const value = (edit: Edit): Json => ("by" in edit ? sum(valueAt(source, edit.path), edit.by) : edit.to);
  return { ...Object.fromEntries(change.edits.map((edit) => [edit.path, value(edit)])), [flagPath("stamp")]: stamp };
}

/** Makes one change. False when another module vetoed it, or part of it. */
export async function apply(store: Store, change: Change, stamp: string): Promise<boolean> {
  switch (change.kind) {
    case "update": {
      await store.update(uuidOf(change), stampedValues(store, change, stamp));
      return isStamped(store, change, stamp);
    }
    case "create":
      await store.create(change.actor, change.items);
      return present(store, change).length === change.items.length;
    case "delete": {
      const uuid = itemUuid(change.actor, change.item._id);
      await store.delete(uuid);
      return !store.read(uuid);
    }
    case "effect": {
      const uuid = itemUuid(change.actor, change.item);
      const id = change.id ?? EFFECT_ID;
      await store.setEffect(uuid, change.to, id);
      return !store.read(uuid) || same(effectOn(store.read(uuid), id)?.name, change.to?.name);
    }
    case "setting":
      return writeEntries(store, change.name, Object.fromEntries(change.entries.map(({ key, to }) => [key, to])));
    case "clock":
      await store.advanceClock(change.seconds);
      return true;
  }
}

function inverse(change: Change): Change[] {
  switch (change.kind) {
    case "update": {
      const flip = (edit: Edit): Edit =>
        "by" in edit ? { ...edit, by: -edit.by } : { ...edit, from: edit.to, to: edit.from };
      return [{ ...change, edits: change.edits.map(flip) }];
    }
    case "create":
      return change.items.map((item) => ({
        kind: "delete",
        actor: change.actor,
        item,
        watch: change.watch,
        name: change.name,
      }));
    case "delete":
      return [{ kind: "create", actor: change.actor, items: [change.item], watch: change.watch, name: change.name }];
    case "effect":
      return [{ ...change, from: change.to, to: change.from }];
    case "setting":
      return [{ ...change, entries: change.entries.map(({ key, from, to }) => ({ key, from: to, to: from })) }];
    case "clock":
      return [{ kind: "clock", seconds: -change.seconds }];
  }
}

/** The changes that take these back. */
export function reversed(changes: Change[]): Change[] {
  return changes.flatMap(inverse).reverse();
}
