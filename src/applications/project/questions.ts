import { text } from "../../core/text";
import { reader } from "../../foundry/store";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { scopeOfPending } from "../../ledger/journal";
import type { Env } from "../../model/ports/env";
import { unfinishedTransactions } from "../../queries/faults";
import { act } from "../kit/act";
import type { Button, View } from "../kit/view";

/** The transactions that wait for the GM's answer, all of them or those that hold up one actor. */
export function questionViews(view: View, env: Env, actor?: string): object[] {
  return unfinishedTransactions(env, reader).flatMap((pending) => {
    const { place, entry, cursor } = pending;
    if (!cursor.question || (actor && !scopeOfPending(pending).includes(actor))) return [];
    const answer = (key: string, yes: boolean): Button =>
      view.button(text(key), () => act("settle", null, { place, transaction: entry.id, step: cursor.step, yes }));
    const buttons =
      cursor.question.kind === "unclear"
        ? [answer("ledger.yes", true), answer("ledger.no", false)]
        : [answer("ledger.retry", true), answer("ledger.leave", false)];
    return me().isGM
      ? { key: entry.id, line: say({ sentences: cursor.question.lines }), buttons }
      : { key: entry.id, line: say(text("ledger.halted")) };
  });
}
