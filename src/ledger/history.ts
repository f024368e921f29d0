import type { ItemSource } from "../core/item-source";
import type { Json } from "../core/json";
import { valueAt, withValue } from "../core/paths";
import { refuse, Refused } from "../core/refusal";
import { text } from "../core/text";
import { itemUuid } from "../core/uuids";
import { differences, present, reversed, withoutLeftOut } from "./changes";
import { confined, type Recorded } from "./journal";
import type { Entries } from "./sections";
import { historyOf, latestStep, withStep, withStepUndone, type Step } from "./steps";
import type { Reader } from "./store";
import { scopeOf, WORLD, type Change, type Transaction } from "./transaction";

/** Of an item that was created, only what identifies it and what undo compares, as the system cleaned it. */
function slimmed(reader: Reader, change: Change): Change {
  if (change.kind !== "create") return change;
  const stored = new Map(present(reader, change).map((item) => [item._id, item]));
  const slim = (item: ItemSource): ItemSource =>
    change.watch.reduce<ItemSource>(
      (kept, path) => withValue(kept, path, valueAt(stored.get(item._id) ?? item, path) as Json | undefined),
      { _id: item._id, name: item.name, type: item.type },
    );
  return { ...change, items: change.items.map(slim) };
}

/** What a finished transaction adds to one site's history. Writing it twice is harmless. */
export function historyEntries(reader: Reader, site: string, entry: Recorded, keepsChanges: boolean): Entries {
  const { transaction, id, sender } = entry;
  if (entry.failure) return {};
  if (transaction.undoes) return withStepUndone(reader, site, transaction.undoes, sender);
  if (!transaction.undoable || !transaction.changes.length) return {};
  return withStep(reader, site, {
    id,
    home: site === WORLD ? entry.home : site,
    at: Date.now(),
    sender,
    summary: transaction.summary,
    details: transaction.details,
    changes: keepsChanges ? transaction.changes.map((change) => slimmed(reader, withoutLeftOut(reader, change))) : null,
  });
}

function changesOf(reader: Reader, actor: string, step: Step): Change[] | undefined {
  if (step.changes) return confined(step.changes, actor);
  const wide = historyOf(reader, WORLD).find(({ id }) => id === step.id);
  if (!wide?.changes || wide.undoneBy) return undefined;
  const actors = scopeOf(wide.home, wide.changes).filter((site) => site !== WORLD);
  if (!actors.includes(actor)) return undefined;
  // Taking it back from under a later step would leave that step resting on nothing.
  for (const other of actors.filter((uuid) => reader.read(uuid))) {
    const name = String(valueAt(reader.read(other), "name"));
    if (latestStep(reader, other)?.id !== step.id) refuse("ledger.laterOn", { name });
  }
  return wide.changes;
}

/** Plans to take back the actor's latest step, which `id` must name. `adapt` fits the changes to today's world. */
export function undoTransaction(
  reader: Reader,
  actor: string,
  id: string,
  adapt: (changes: Change[]) => Change[],
): Transaction {
  const step = latestStep(reader, actor);
  if (!step) refuse("ledger.nothingToUndo");
  if (step.id !== id) refuse("ledger.notLatest");
  const changes = adapt(reversed(changesOf(reader, actor, step) ?? refuse("ledger.tooOld")));
  const reasons = changes.flatMap((change) => differences(reader, change));
  if (reasons.length) throw new Refused([text("ledger.cannotUndo"), ...reasons]);
  // History keeps little of a created item. Should this transaction be put back in turn, it needs the whole.
  const whole = (change: Change): Change =>
    change.kind === "delete"
      ? { ...change, item: reader.read(itemUuid(change.actor, change.item._id)) as ItemSource }
      : change;
  const summary = text("ledger.undone", { what: step.summary });
  return { summary, changes: changes.map(whole), notices: [], events: [], result: null, undoable: false, undoes: id };
}
