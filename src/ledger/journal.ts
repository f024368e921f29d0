import * as v from "valibot";
import { pack, unpack } from "./packing";
import { inherited } from "./paths";
import { Plan, scopeOf, WORLD, type Change } from "./plan";
import { readShelf, type Entries } from "./shelf";
import type { Reader } from "./store";
import { Count, Id, parseJson, readStored, toStored, Words } from "./stored";

const PackedPlan = v.pipe(
  v.string(),
  v.transform((packed) => parseJson(unpack(packed))),
  Plan,
);

const Entry = v.object({
  /** The order's id. */
  id: Id,
  /** The actor that the order was about, or the world. */
  home: v.string(),
  sender: v.string(),
  /** Stamps start with this. */
  nonce: Id,
  /** Format 1 did not pack it. */
  plan: v.union([PackedPlan, Plan]),
  /** Set when the plan is putting back an earlier one that failed, and says why it did. */
  failure: v.optional(v.array(Words)),
});

const Cursor = v.object({
  nonce: Id,
  /** The steps before this one are made. Later updates may be too: their stamps tell. */
  step: Count,
  /** That step, which leaves no stamp, may have been made. */
  attempted: v.boolean(),
  /** Why the plan waits for the GM. */
  halt: v.optional(v.object({ kind: v.picklist(["unclear", "stuck"]), lines: v.array(Words) })),
});

export type Entry = v.InferOutput<typeof Entry>;
export type Cursor = v.InferOutput<typeof Cursor>;

/** A plan that is recorded and not yet done. `place` is where its record lies. */
export interface Pending {
  place: string;
  entry: Entry;
  cursor: Cursor;
}

/**
 * An owner can write anything on their actor, so changes stored there are read as being about that actor, whatever
 * they say. That also makes them right for a duplicated or imported actor. Undefined when they reach for the world.
 */
export function confined(changes: Change[], actor: string): Change[] | undefined {
  const moved = changes.flatMap((change) => ("actor" in change ? { ...change, actor } : []));
  return moved.length === changes.length ? moved : undefined;
}

export function readJournal(reader: Reader, place: string): { pending: Pending[]; faults: ("damaged" | "newer")[] } {
  const pending: Pending[] = [];
  const faults: ("damaged" | "newer")[] = [];
  for (const [id, raw] of readShelf(reader, place, "plans")) {
    const { value: entry, fault } = readStored("plans", Entry, raw);
    if (entry && inherited(place, entry.home)) continue;
    const changes = place === WORLD ? entry?.plan.changes : entry && confined(entry.plan.changes, place);
    if (!entry || !changes || entry.id !== id) {
      faults.push(fault ?? "damaged");
      continue;
    }
    const stored = readStored("cursors", Cursor, new Map(readShelf(reader, place, "cursors")).get(id)).value;
    pending.push({
      place,
      entry: { ...entry, home: place === WORLD ? entry.home : place, plan: { ...entry.plan, changes } },
      cursor: stored?.nonce === entry.nonce ? stored : firstCursor(entry),
    });
  }
  return { pending, faults };
}

/** Whether the cursor must say that the change is about to be made, since it will leave no stamp. */
export function needsMarking(changes: Change[], step: number): boolean {
  const kind = changes[step]?.kind;
  if (kind === "setting") return changes[step - 1]?.kind !== "setting";
  return kind === "create" || kind === "delete" || kind === "clock";
}

/** A plan that is about to take this step. */
export function pendingAt(place: string, entry: Entry, step: number): Pending {
  return { place, entry, cursor: { nonce: entry.nonce, step, attempted: needsMarking(entry.plan.changes, step) } };
}

export function recordsOf({ entry, cursor }: Pending): Entries {
  return {
    [`plans.${entry.id}`]: toStored({ ...entry, plan: pack(JSON.stringify(entry.plan)) }),
    [`cursors.${entry.id}`]: toStored(cursor),
  };
}

function firstCursor(entry: Entry): Cursor {
  return { nonce: entry.nonce, step: 0, attempted: false };
}

export function scopeOfPending({ entry, place }: Pending): string[] {
  return [...new Set([place, ...scopeOf(entry.home, entry.plan.changes)])];
}

/** The unfinished plans that touch any of these places. One that waits for the GM holds up its own actors only. */
export function pendingOn(reader: Reader, scope: string[]): Pending[] {
  const local = scope.filter((place) => place !== WORLD).flatMap((place) => readJournal(reader, place).pending);
  const wide = readJournal(reader, WORLD).pending.filter((pending) =>
    scopeOfPending(pending).some((place) => scope.includes(place) && (place !== WORLD || !pending.cursor.halt)),
  );
  return [...local, ...wide];
}
