import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import { same, type Json, type Values } from "../../core/json";
import { valueAt, withValue } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { itemUuid } from "../../core/uuids";
import { entryChanges } from "../../domain/settings/entries";
import { ownEffect, withEffects, withOwnEffect } from "../../ledger/effects";
import { isRemovable, type Change, type Edit } from "../../ledger/transaction";
import type { Draft } from "../../model/ports/context";
import type { ActorData, ItemData, SettingName, World } from "../../model/ports/world";

interface Touched {
  actor: string | null;
  item: string | null;
  name: string;
  before?: object;
  after?: object;
  /** What each changed path first held, and whether it was only added to. */
  paths: Map<string, { from: Json; amount: boolean }>;
  pinned?: string;
  /** What the module's own effect first was, once it has been set. */
  effect?: Values | null;
  /** The other effects that it has been given. */
  added?: Values[];
}

/** The host changes its documents in place, so what a path held is copied before anything can be awaited. */
function change(entry: Touched, path: string, value: Json | undefined, amount: boolean): void {
  const known = entry.paths.get(path);
  const from = known ? known.from : (structuredClone(valueAt(entry.after, path) ?? null) as Json);
  entry.paths.set(path, { from, amount: amount && known?.amount !== false });
  entry.after &&= withValue(entry.after, path, value);
}

function editsOf({ after, paths, pinned }: Touched): Edit[] {
  return [...paths].flatMap(([path, { from, amount }]): Edit[] => {
    const to = (valueAt(after, path) ?? null) as Json;
    if (same(from, to) && path !== pinned) return [];
    return [amount ? { path, by: Number((Number(to) - Number(from)).toFixed(8)) } : { path, from, to }];
  });
}

function addedEffects({ actor, item, name, added = [] }: Touched): Change[] {
  return item ? added.map((to) => ({ kind: "effect", actor, item, id: String(to._id), name, from: null, to })) : [];
}

/** `watched` are the system's fields that say how much an item is and holds. */
export function createDraft(world: World, watched: string[]): Draft {
  const touched = new Map<string, Touched>();
  const views = new Map<string, ActorData | undefined>();
  const settings = new Map<SettingName, Map<string, Json>>();
  const prepared = new WeakMap<object, ItemData>();
  const created = new Set<string>();
  const touchedActors = new Set<string>();
  let seconds = 0;

  function itemNow(uuid: string, actor: string | null, source: ItemSource): ItemData {
    const item = prepared.get(source) ?? { ...world.prepare(source), uuid, actor };
    prepared.set(source, item);
    return item;
  }

  function view(uuid: string): ActorData | undefined {
    const base = world.actor(uuid);
    if (!base) return undefined;
    const items = new Map(base.items.map((item) => [item.uuid, item]));
    for (const [key, { actor, item, after }] of touched) {
      if (actor !== uuid || !item) continue;
      if (after) items.set(key, itemNow(key, actor, after as ItemSource));
      else items.delete(key);
    }
    return { ...base, source: touched.get(uuid)?.after ?? base.source, items: [...items.values()] };
  }

  function actor(uuid: string): ActorData | undefined {
    if (!views.has(uuid)) views.set(uuid, view(uuid));
    return views.get(uuid);
  }

  function noteChange(holder: string | null): void {
    if (!holder) return;
    views.delete(holder);
    touchedActors.add(holder);
  }

  function touch(document: ActorData | ItemData): Touched {
    const { source, uuid } = document;
    const names =
      "items" in document
        ? { actor: uuid, item: null, name: document.name }
        : { actor: document.actor, item: document.source._id, name: document.source.name };
    const entry = touched.get(uuid) ?? { ...names, before: source, after: source, paths: new Map() };
    touched.set(uuid, entry);
    noteChange(entry.actor);
    return entry;
  }

  function changes(): Change[] {
    const watch = [...watched, flagPath("material"), flagPath("condition")];
    const updates: Change[] = [];
    const deletes: Change[] = [];
    const creates = new Map<string | null, ItemSource[]>();
    const actorUpdates: Change[] = [];
    for (const entry of touched.values()) {
      const { actor, item, name, before, after } = entry;
      if (before && after) {
        // These go first, so that undoing takes away what depends on them before the game system does.
        updates.push(...addedEffects(entry));
        const edits = editsOf(entry);
        if (edits.length) (item ? updates : actorUpdates).push({ kind: "update", actor, item, name, edits });
        const [from, to] = [entry.effect, ownEffect(after)];
        if (item && from !== undefined && !same(from, to))
          updates.push({ kind: "effect", actor, item, name, from, to });
      } else if (before) deletes.push({ kind: "delete", actor, item: before as ItemSource, watch });
      else if (after) (creates.get(actor) ?? creates.set(actor, []).get(actor))?.push(after as ItemSource);
    }
    const entries = [...settings].flatMap(([name, values]) => entryChanges(world, name, values));
    // Actors go last: their stamp then proves that every create and delete before it was made.
    return [
      ...updates,
      ...deletes,
      ...[...creates].map(([actor, items]): Change => ({ kind: "create", actor, items, watch })),
      ...entries,
      // After the entries, so that whoever follows the clock finds these days counted already.
      ...(seconds ? [{ kind: "clock" as const, seconds }] : []),
      ...actorUpdates,
    ];
  }

  return {
    ...world,
    original: world,
    touchedActors: () => [...touchedActors],
    actor,
    carried(holder, id) {
      const uuid = itemUuid(holder, id);
      const entry = touched.get(uuid);
      return entry ? entry.after && itemNow(uuid, holder, entry.after as ItemSource) : world.carried(holder, id);
    },
    changes,
    set(document, values) {
      const entry = touch(document);
      for (const [path, value] of Object.entries(values)) {
        change(entry, path, value === null && isRemovable(path) ? undefined : value, false);
      }
    },
    setEffect(item, effect) {
      const entry = touch(item);
      if (entry.effect === undefined) entry.effect = structuredClone(ownEffect(entry.after));
      entry.after &&= withOwnEffect(entry.after, effect);
    },
    addEffects(item, effects) {
      const entry = touch(item);
      entry.added = [...(entry.added ?? []), ...effects];
      entry.after &&= withEffects(entry.after, effects);
    },
    pin(item, path) {
      const entry = Object.assign(touch(item), { pinned: path });
      change(entry, path, valueAt(entry.after, path) as Json | undefined, false);
    },
    add(holder, uuid, path, by) {
      const owner = actor(holder);
      const document = uuid === holder ? owner : owner?.items.find((item) => item.uuid === uuid);
      const entry = touch(document ?? refuse("workshop.noItem"));
      // Some systems keep a quantity as text.
      const found = Number(valueAt(entry.after, path) ?? 0);
      if (Number.isNaN(found)) refuse("workshop.notANumber", { name: entry.name, path });
      change(entry, path, Number((found + by).toFixed(8)), true);
    },
    create(holder, source) {
      const uuid = itemUuid(holder, source._id);
      touched.set(uuid, {
        actor: holder,
        item: source._id,
        name: source.name,
        after: structuredClone(source),
        paths: new Map(),
      });
      noteChange(holder);
      created.add(uuid);
      return itemNow(uuid, holder, source);
    },
    created: () => created.size,
    remove(item) {
      const entry = touch(item);
      // One that never reaches the world leaves nothing to look through, however many join a stack.
      if (created.delete(item.uuid)) touched.delete(item.uuid);
      entry.before &&= structuredClone(entry.before);
      entry.after = undefined;
    },
    setEntry(name, key, value) {
      settings.set(name, (settings.get(name) ?? new Map<string, Json>()).set(key, value));
    },
    entriesSet: (name) => settings.get(name),

    advanceClock(by) {
      seconds += by;
    },
  };
}
