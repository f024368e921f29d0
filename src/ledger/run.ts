import type { Values } from "../core/json";
import { text, type Text } from "../core/text";
import { itemUuid } from "../core/uuids";
import { withAnswer, type Answer } from "./answers";
import { apply, differences, isStamped, nameOf, present, reversed, uuidOf, withoutLeftOut } from "./changes";
import type { Claims } from "./claims";
import { historyEntries } from "./history";
import {
  cursorRecords,
  needsMarking,
  pendingAt,
  recordsOf,
  scopeOfPending,
  type Cursor,
  type Pending,
  type Recorded,
} from "./journal";
import { writeSections, type Entries } from "./sections";
import type { Store, Tab } from "./store";
import { WORLD, type Change } from "./transaction";

/** A tab that holds every claim that the transaction needs. */
export interface Writer {
  store: Store;
  tab: Tab;
  claims: Claims;
  /** How far this tab got in each transaction that it has not finished, by nonce. It saves asking the GM what it knows. */
  reached: Map<string, number>;
  /** Set for a task's last transaction, whose final write may then give up the claim too. */
  leaving?: boolean;
}

async function note({ store, claims }: Writer, site: string, entries: Entries, alongside?: Values): Promise<void> {
  if (!Object.keys(entries).length) return;
  await claims.confirm();
  await writeSections(store, site, entries, alongside);
}

export async function record(writer: Writer, site: string, entry: Recorded): Promise<Pending> {
  const pending = pendingAt(site, entry, 0);
  await note(writer, site, recordsOf(pending));
  return pending;
}

async function move(writer: Writer, pending: Pending, to: Omit<Cursor, "nonce">): Promise<Pending> {
  const moved = { ...pending, cursor: { nonce: pending.entry.nonce, ...to } };
  await note(writer, pending.site, cursorRecords(writer.store, moved));
  return moved;
}

async function askGM(
  writer: Writer,
  pending: Pending,
  step: number,
  why: NonNullable<Cursor["question"]>,
): Promise<void> {
  await move(writer, pending, { step, attempted: false, question: why });
  await writer.store.alert(pending.entry.home, why.lines).catch(console.warn);
}

/** Whether a step that an earlier tab may have begun was made; undefined when the world does not tell. */
function wasMade(store: Store, change: Change, attempted: boolean): boolean | undefined {
  if (change.kind === "update") return store.read(uuidOf(change)) ? false : undefined;
  // Making these twice is harmless.
  if (change.kind === "setting" || change.kind === "effect") return false;
  if (!attempted) return false;
  if (change.kind === "create") return present(store, change).length ? true : undefined;
  if (change.kind === "delete" && store.read(itemUuid(change.actor, change.item._id))) return false;
  return undefined;
}

/** Finishes a transaction that another tab, or an earlier attempt, left. It may end by waiting for the GM. */
export async function resume(writer: Writer, pending: Pending): Promise<void> {
  const { entry, cursor } = pending;
  const { changes } = entry.transaction;
  const stamped = changes.findLastIndex((change, step) => isStamped(writer.store, change, `${entry.nonce}:${step}`));
  const step = Math.max(cursor.step, stamped + 1, writer.reached.get(entry.nonce) ?? 0);
  const change = changes[step];
  const made = change ? wasMade(writer.store, change, cursor.attempted && cursor.step === step) : false;
  if (change && made === undefined) {
    const question = text(`ledger.unclear.${change.kind}`, { name: nameOf(change) });
    return askGM(writer, pending, step, { kind: "unclear", lines: [entry.transaction.summary, question] });
  }
  return run(writer, pending, made ? step + 1 : step, true);
}

/** Makes the changes from `from` on. If one fails, those before it are put back. */
export async function run(writer: Writer, pending: Pending, from = 0, resumed = false): Promise<void> {
  const { store, claims } = writer;
  const { entry } = pending;
  for (const [step, change] of entry.transaction.changes.entries()) {
    if (step < from) continue;
    const isMarked = pending.cursor.step === step && pending.cursor.attempted;
    if (needsMarking(entry.transaction.changes, step) && !isMarked)
      await move(writer, pending, { step, attempted: true });
    await claims.confirm();
    const reasons = differences(store, change);
    if (reasons.length) return fail(writer, pending, step, reasons, resumed);
    const stamp = `${entry.nonce}:${step}`;
    // A system's own code may throw after the write has gone through.
    const made = await apply(store, change, stamp).catch((error: unknown) => {
      console.error(error);
      return isStamped(store, change, stamp);
    });
    if (!made && change.kind === "create" && change.optional) {
      const line = text("ledger.leftOut", { name: nameOf(change) });
      await store.alert(entry.home, [line], text("ledger.leftOutTitle")).catch(console.warn);
    } else if (!made) {
      const part = change.kind === "create" ? [{ ...change, items: present(store, change) }] : [];
      return fail(writer, pending, step, [text("ledger.vetoed", { name: nameOf(change) })], resumed, part);
    }
    writer.reached.set(entry.nonce, step + 1);
  }
  for (const notice of entry.transaction.notices) {
    await claims.confirm();
    // A card is only a view: one that cannot be shown loses nothing.
    await store.announce(notice.id, notice.body).catch(console.warn);
  }
  await finish(writer, pending);
  writer.reached.delete(entry.nonce);
  for (const event of entry.transaction.events) store.emit(event);
}

async function fail(
  writer: Writer,
  pending: Pending,
  step: number,
  reasons: Text[],
  resumed: boolean,
  part: Change[] = [],
): Promise<void> {
  const { entry } = pending;
  if (entry.failure) {
    const lines = [entry.transaction.summary, text("ledger.stuck"), ...reasons];
    return askGM(writer, pending, step, { kind: "stuck", lines });
  }
  const made = entry.transaction.changes.slice(0, step).map((change) => withoutLeftOut(writer.store, change));
  const changes = reversed([...made, ...part]);
  const failure = [...reasons, text("ledger.putBack")];
  const transaction = { ...entry.transaction, changes, notices: [], events: [] };
  const back = await record(writer, pending.site, { ...entry, nonce: writer.tab.newId(), transaction, failure });
  // The sender of a transaction that had to be resumed may be long gone.
  if (resumed) await writer.store.alert(entry.home, [entry.transaction.summary, ...failure]).catch(console.warn);
  await run(writer, back);
}

async function finish(writer: Writer, pending: Pending): Promise<void> {
  const { store } = writer;
  const { site, entry } = pending;
  const answer: Answer = entry.failure ? { reasons: entry.failure } : { result: entry.transaction.result };
  const entriesFor = (at: string): Entries => ({
    ...historyEntries(store, at, entry, at === site),
    ...(at === entry.home ? withAnswer(store, at, entry.id, answer) : {}),
  });
  for (const other of scopeOfPending(pending)) {
    if (other !== site && other !== WORLD && store.read(other)) await note(writer, other, entriesFor(other));
  }
  const done = { ...entriesFor(site), [`plans.${entry.id}`]: null, [`cursors.${entry.id}`]: null };
  await note(writer, site, done, writer.leaving ? writer.claims.withdrawal : {});
}

/**
 * Takes the GM's answer. Of an unclear step, yes means that it was made. Of a transaction stuck while being put back, yes
 * means to try that step again, and no to leave that one thing as it is.
 */
export async function settle(writer: Writer, pending: Pending, yes: boolean): Promise<void> {
  const { step, question: why } = pending.cursor;
  const skip = why?.kind === "unclear" ? yes : !yes;
  const next = skip ? step + 1 : step;
  return run(writer, await move(writer, pending, { step: next, attempted: false }), next, true);
}
