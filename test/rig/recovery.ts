import { flagOf } from "../../src/core/flags";
import { itemUuid } from "../../src/core/uuids";
import { uuidOf } from "../../src/ledger/changes";
import type { Pending } from "../../src/ledger/journal";
import type { Reader } from "../../src/ledger/store";
import { unfinishedTransactions } from "../../src/queries/faults";
import type { Player, Rig } from ".";

export const unfinished = (player: Player): Pending[] => unfinishedTransactions(player.liveEnv(), player.reader);

/** Whether the step in question was made, going by a world that nobody else has touched since the cut. */
export function wasMade({ entry, cursor }: Pending, read: Reader["read"], clockMoved: boolean): boolean {
  const change = entry.transaction.changes[cursor.step]!;
  if (change.kind === "update") return flagOf(read(uuidOf(change)), "stamp") === `${entry.nonce}:${cursor.step}`;
  if (change.kind === "create") return Boolean(read(itemUuid(change.actor, change.items[0]!._id)));
  return change.kind === "delete" ? !read(itemUuid(change.actor, change.item._id)) : clockMoved;
}

/** Lets recovery run, with the GM answering each question. Gives how many were asked. */
export async function recover(
  rig: Rig,
  gm: Player,
  answer: (pending: Pending) => boolean | Promise<boolean>,
): Promise<number> {
  for (let questions = 0; questions < 20; questions++) {
    await rig.clock.until(() => unfinished(gm).every(({ cursor }) => cursor.question));
    const [waiting] = unfinished(gm);
    if (!waiting) return questions;
    await gm.do("settle", null, {
      site: waiting.site,
      transaction: waiting.entry.id,
      step: waiting.cursor.step,
      yes: await answer(waiting),
    });
  }
  throw new Error("The questions do not end.");
}
