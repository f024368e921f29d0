import { reader } from "../../foundry/store";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { scopeOfPending } from "../../ledger/journal";
import { text } from "../../rules/text";
import type { Env } from "../../workshop/env";
import { unfinishedPlans } from "../../workshop/inspect";
import { act } from "../kit/act";
import type { Button, View } from "../kit/view";

/** The plans that wait for the GM's answer, all of them or those that hold up one actor. */
export function haltViews(view: View, env: Env, actor?: string): object[] {
  return unfinishedPlans(env, reader).flatMap((pending) => {
    const { place, entry, cursor } = pending;
    if (!cursor.halt || (actor && !scopeOfPending(pending).includes(actor))) return [];
    const answer = (key: string, yes: boolean): Button =>
      view.button(text(key), () => act("settle", null, { place, plan: entry.id, step: cursor.step, yes }));
    const buttons =
      cursor.halt.kind === "unclear"
        ? [answer("ledger.yes", true), answer("ledger.no", false)]
        : [answer("ledger.retry", true), answer("ledger.leave", false)];
    return me().isGM
      ? { key: entry.id, line: say({ sentences: cursor.halt.lines }), buttons }
      : { key: entry.id, line: say(text("ledger.halted")) };
  });
}
