import { text } from "../../core/text";
import { keptLoans, listOf } from "../../domain/projects/remains";
import type { Viewer } from "../../domain/users/secret";
import { scopeOfPending } from "../../ledger/journal";
import type { Reader } from "../../ledger/store";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { projectReadings } from "../../model/records/project-list";
import { remainsOf } from "../../model/records/remains";
import { unfinishedTransactions } from "../faults";
import type { Button } from "../kit/buttons";
import type { Notice } from "../kit/widgets";
import { action, asking, discardAction, sending } from "./actions";

/** The steps that wait for the GM's answer: all of them, or those that hold up one actor. */
export function interruptedSteps(env: Env, reader: Reader, user: Viewer, actor?: string): Notice[] {
  return unfinishedTransactions(env, reader).flatMap((pending) => {
    const { site, entry, cursor } = pending;
    if (!cursor.question || (actor && !scopeOfPending(pending).includes(actor))) return [];
    if (!user.isGM) return { id: entry.id, line: text("ledger.halted") };
    const answer = (key: string, yes: boolean): Button => {
      const settle = sending("settle", null, { site, transaction: entry.id, step: cursor.step, yes });
      return action(key, yes ? "check" : "xmark", "", settle);
    };
    const buttons =
      cursor.question.kind === "unclear"
        ? [answer("ledger.yes", true), answer("ledger.no", false)]
        : [answer("ledger.retry", true), answer("ledger.leave", false)];
    return { id: entry.id, line: { sentences: cursor.question.lines }, buttons };
  });
}

/** For a GM: the actor's projects that cannot go on. */
export function strandedProjects(user: Viewer, actor: ActorData): Notice[] {
  if (!user.isGM) return [];
  return projectReadings(actor).flatMap(({ id, fault }) => {
    if (!fault) return [];
    const { name } = remainsOf(actor, id);
    const who = text("approval.rating", { field: actor.name, value: name });
    return { id: `${actor.uuid} ${id}`, who, line: fault, tone: "bad", buttons: [discardAction(actor.uuid, id, name)] };
  });
}

/** For a GM: what deleted leads held from the stash. */
export function loans(env: Env, user: Viewer): Notice[] {
  if (!user.isGM) return [];
  return keptLoans(env).map(({ key, loan }) => ({
    id: key,
    line: text("loan.line", { lead: loan.lead, name: loan.name, list: { list: listOf(loan) } }),
    buttons: [
      action("loan.giveBack", "rotate-left", loan.name, asking("recoverLoan", { loan: key })),
      action("loan.writeOff", "xmark", loan.name, sending("writeOffLoan", null, { key })),
    ],
  }));
}
