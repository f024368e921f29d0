import { Refused } from "../core/refusal";
import { text } from "../core/text";
import { differences, isStamped, nameOf, stampedValues, type Update } from "./changes";
import { historyEntries } from "./history";
import { pendingAt, recordsOf, type Pending, type Recorded } from "./journal";
import { record, run, type Writer } from "./run";
import { asFlags, type Entries } from "./sections";
import type { Reader } from "./store";
import type { Change } from "./transaction";

/**
 * The update of the actor that will hold the record, if it may go first. After a delete it goes last, since only its
 * stamp can then prove that the delete was ours.
 */
function leadingUpdate(changes: Change[], site: string): Update | undefined {
  const own = changes.find(
    (change): change is Update => change.kind === "update" && change.actor === site && !change.item,
  );
  const last = changes.findLast((change) => change !== own);
  return last?.kind === "delete" ? undefined : own;
}

/** What is left to do once the first change is made, and the records that say so. */
function afterFirst(reader: Reader, site: string, entry: Recorded): { pending: Pending; records: Entries } {
  if (entry.transaction.changes.length > 1) {
    const pending = pendingAt(site, entry, 1);
    return { pending, records: recordsOf(pending) };
  }
  // With no other change that could fail, the step is history already, and only its cards are left to recover.
  const pending = pendingAt(site, { ...entry, transaction: { ...entry.transaction, changes: [] } }, 0);
  return { pending, records: { ...historyEntries(reader, site, entry, true), ...recordsOf(pending) } };
}

/** One write holds the first change and the records, so all are there or none is. */
async function recordWith(writer: Writer, site: string, entry: Recorded, first: Update): Promise<Pending> {
  const { store, claims } = writer;
  const stamp = `${entry.nonce}:0`;
  await claims.confirm();
  const reasons = differences(store, first);
  if (reasons.length) throw new Refused(reasons);
  const { pending, records } = afterFirst(store, site, entry);
  // A system's own code may throw after the write has gone through.
  await store.update(site, { ...stampedValues(store, first, stamp), ...asFlags(records) }).catch(console.error);
  // A write that was lost with the connection is no veto: it may have arrived.
  await claims.confirm();
  if (!isStamped(store, first, stamp)) throw new Refused([text("ledger.vetoed", { name: nameOf(first) })]);
  return pending;
}

/** Records a new transaction at `site` and carries it out, in as few writes as keep it recoverable. */
export async function begin(writer: Writer, site: string, entry: Recorded): Promise<void> {
  const { changes, notices } = entry.transaction;
  // With nothing to change or to show, there is nothing to recover: the answer is all.
  if (!changes.length && !notices.length) return run(writer, pendingAt(site, entry, 0));
  const first = leadingUpdate(changes, site);
  if (!first) return run(writer, await record(writer, site, entry));
  const transaction = { ...entry.transaction, changes: [first, ...changes.filter((change) => change !== first)] };
  const pending = await recordWith(writer, site, { ...entry, transaction }, first);
  return run(writer, pending, pending.cursor.step);
}
