import * as v from "valibot";
import { flagOf } from "../core/flags";
import { refuse, refuseAs } from "../core/refusal";
import { Short } from "../core/schemas";
import { text } from "../core/text";
import { post } from "../domain/cards/post";
import { totalOf } from "../domain/inventory/supply";
import { forget, saveProject } from "../domain/projects/draft";
import { ended } from "../domain/projects/phases";
import { asFarAsPossible, giveBackRemains, keepLoan, keptLoans } from "../domain/projects/remains";
import { freeBookedTime } from "../domain/projects/time";
import { takeReceiptLines } from "../domain/receipts/words";
import { secret } from "../domain/users/secret";
import { gmsOf } from "../domain/users/users";
import type { Context } from "../model/ports/context";
import { actorOf } from "../model/ports/env";
import { isOpen, isStarted, projectRecord, type EndedProject, type OpenProject } from "../model/records/project";
import { projectReadings } from "../model/records/project-list";
import { Loan, remainsOf } from "../model/records/remains";
import { kindOfWork } from "../model/work/kind";
import { command } from "./command";

function emptied(project: OpenProject): EndedProject {
  const returned = project.tally.returned + (isStarted(project) ? totalOf(project.held) : 0);
  return ended({ ...project, tally: { ...project.tally, returned } }, "cancelled");
}

/** Ends any project without asking its ruleset, which may be gone, and gives back all that it holds. */
export const discard = command("gm", v.object({ project: Short }), (context, lead, { project: id }) => {
  const actor = actorOf(context, lead);
  if (!projectReadings(actor).some((reading) => reading.id === id)) refuse("workshop.noProject");
  const project = projectRecord.read(flagOf(actor.source, `projects.${id}`)).value;
  if (project && !isOpen(project)) refuse("project.ended", { name: project.name });

  const remains = remainsOf(actor, id);
  giveBackRemains(context, lead, remains);
  if (project?.phase === "awaiting-approval") freeBookedTime({ context, lead, project }, project.pending);
  if (project?.id === id) saveProject(context, lead, emptied(project));
  else forget(context, lead, id);

  const lines = [text("discard.done", { name: remains.name }), ...takeReceiptLines(context, { actor: lead })];
  if (project) lines.push(...kindOfWork(project).onEnd(context, lead, project));
  if (!remains.isWhole) lines.push(text("discard.unreadable"));
  const title = text("discard.title", { name: actor.name });
  post(context, { actor: lead, title, lines }, { only: gmsOf(context) });
  return { summary: title, changes: asFarAsPossible(context) };
});

/**
 * Remembers what a deleted actor held from the stash. It is not given back unasked, since the actor may live on as a
 * copy or in a compendium.
 */
export const keepLoans = command(
  "world",
  v.object({ lead: Short, loans: v.pipe(v.array(Loan), v.minLength(1)) }),
  (context, _world, { lead, loans }) => {
    for (const loan of loans) keepLoan(context, lead, loan);
    const title = text("loan.title", { name: loans[0]?.lead ?? "" });
    post(context, { actor: null, title, lines: [text("loan.where")], step: undefined }, { only: gmsOf(context) });
    return { summary: title, undoable: false };
  },
);

function takeLoan(context: Context, key: string): Loan {
  const { loan } = keptLoans(context).find((kept) => kept.key === key) ?? refuseAs("stale");
  context.world.setEntry("grants", key, null);
  return loan;
}

/** Gives a deleted lead's loan to the actor, usually the stash. */
export const recoverLoan = command("gm", v.object({ key: Short }), (context, actor, { key }) => {
  const { lead, name, lots, taken } = takeLoan(context, key);
  const asOwn = <Held>(held: Held): Held => ({ ...held, stash: false });
  giveBackRemains(context, actor, { name, lots: lots.map(asOwn), taken: taken.map(asOwn) });
  const summary = text("loan.returned", { lead, name: actorOf(context, actor).name });
  return { summary: secret(summary, [], text("secret.step")), changes: asFarAsPossible(context) };
});

export const writeOffLoan = command("world", v.object({ key: Short }), (context, _world, { key }) => ({
  summary: text("loan.writtenOff", { lead: takeLoan(context, key).lead }),
  undoable: false,
}));
