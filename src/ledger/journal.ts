import * as v from "valibot";
import { cached } from "../core/cache";
import { recordKind, renaming, type Fault, type Migration, type Reading } from "../core/records";
import { Count, Id, Words } from "../core/schemas";
import { inherited } from "../core/uuids";
import { fromFlatJson, pack, toFlatJson, unpack } from "./packing";
import { readSection, type Entries } from "./sections";
import type { Reader } from "./store";
import { scopeOf, Transaction, WORLD, type Change } from "./transaction";

const Recorded = v.object({
  /** The order's id. */
  id: Id,
  /** The actor that the order was about, or the world. */
  home: v.string(),
  sender: v.string(),
  /** Stamps start with this. */
  nonce: Id,
  transaction: Transaction,
  /** Set when the transaction is putting back an earlier one that failed, and says why it did. */
  failure: v.optional(v.array(Words)),
});

const Cursor = v.object({
  nonce: Id,
  /** The steps before this one are made. Later updates may be too: their stamps tell. */
  step: Count,
  /** That step, which leaves no stamp, may have been made. */
  attempted: v.boolean(),
  /** Why the transaction waits for the GM. */
  question: v.optional(v.object({ kind: v.picklist(["unclear", "stuck"]), lines: v.array(Words) })),
});

const StoredRecord = v.object({ ...Recorded.entries, transaction: v.string() });

const packPlan: Migration = ({ plan, ...rest }) => ({ ...rest, transaction: pack(toFlatJson(plan ?? null)) });

const storedRecord = recordKind(StoredRecord, packPlan);
const storedCursor = recordKind(Cursor, renaming("halt", "question"));

export type Recorded = v.InferOutput<typeof Recorded>;
export type Cursor = v.InferOutput<typeof Cursor>;

/** A transaction that is recorded and not yet done. `site` is where its record lies. */
export interface Pending {
  site: string;
  entry: Recorded;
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

/** Every tab looks at an unfinished transaction again and again. */
const readRecord = cached(20, (raw: unknown): Reading<Recorded> => {
  const { value, fault } = storedRecord.read(raw);
  if (fault) return { fault };
  const checked = v.safeParse(Recorded, { ...value, transaction: fromFlatJson(unpack(value.transaction)) });
  return checked.success ? { value: checked.output } : { fault: "damaged" };
});

export function readJournal(reader: Reader, site: string): { pending: Pending[]; faults: Fault[] } {
  const pending: Pending[] = [];
  const faults: Fault[] = [];
  for (const [id, raw] of readSection(reader, site, "plans")) {
    const { value: entry, fault } = readRecord(raw);
    if (entry && inherited(site, entry.home)) continue;
    const changes = site === WORLD ? entry?.transaction.changes : entry && confined(entry.transaction.changes, site);
    if (!entry || !changes || entry.id !== id) {
      faults.push(fault ?? "damaged");
      continue;
    }
    const cursors = (["progress", "cursors"] as const).map(
      (section) => storedCursor.read(new Map(readSection(reader, site, section)).get(id)).value,
    );
    pending.push({
      site,
      entry: { ...entry, home: site === WORLD ? entry.home : site, transaction: { ...entry.transaction, changes } },
      cursor: cursors.find((stored) => stored?.nonce === entry.nonce) ?? firstCursor(entry),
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

/** A transaction that is about to take this step. */
export function pendingAt(site: string, entry: Recorded, step: number): Pending {
  return {
    site,
    entry,
    cursor: { nonce: entry.nonce, step, attempted: needsMarking(entry.transaction.changes, step) },
  };
}

export function recordsOf({ entry, cursor }: Pending): Entries {
  return {
    [`plans.${entry.id}`]: storedRecord.json({ ...entry, transaction: pack(toFlatJson(entry.transaction)) }),
    [`cursors.${entry.id}`]: storedCursor.json(cursor),
  };
}

/** The records that move a cursor. In the world, they also clear those that finished transactions have left. */
export function cursorRecords(reader: Reader, { site, entry, cursor }: Pending): Entries {
  if (site !== WORLD) return { [`cursors.${entry.id}`]: storedCursor.json(cursor) };
  const plans = new Map(readSection(reader, site, "plans"));
  const finished = readSection(reader, site, "progress").filter(([id]) => !plans.has(id));
  return {
    ...Object.fromEntries(finished.map(([id]) => [`progress.${id}`, null])),
    [`progress.${entry.id}`]: storedCursor.json(cursor),
  };
}

function firstCursor(entry: Recorded): Cursor {
  return { nonce: entry.nonce, step: 0, attempted: false };
}

export function scopeOfPending({ entry, site }: Pending): string[] {
  return [...new Set([site, ...scopeOf(entry.home, entry.transaction.changes)])];
}

/** The unfinished transactions that touch any of these sites. One that waits for the GM holds up its own actors only. */
export function pendingOn(reader: Reader, scope: string[]): Pending[] {
  const local = scope.filter((site) => site !== WORLD).flatMap((site) => readJournal(reader, site).pending);
  const wide = readJournal(reader, WORLD).pending.filter((pending) =>
    scopeOfPending(pending).some((site) => scope.includes(site) && (site !== WORLD || !pending.cursor.question)),
  );
  return [...local, ...wide];
}
