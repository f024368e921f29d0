import { same, type Json } from "../../core/json";
import { stringAt } from "../../core/paths";
import { refuse, Refused } from "../../core/refusal";
import { text } from "../../core/text";
import { rollViewers } from "../../domain/cards/audience";
import { itemRedaction } from "../../domain/items/known-items";
import { insightInto, projectRedaction } from "../../domain/projects/known-projects";
import { knowsOf } from "../../domain/users/known-actors";
import { redact } from "../../domain/users/redaction";
import { isSecret, readBy, secret, STRANGER, type Viewer } from "../../domain/users/secret";
import type { Change, Transaction } from "../../ledger/transaction";
import type { Context, Done, Redaction } from "../../model/ports/context";
import { ownedItem, type Env } from "../../model/ports/env";
import type { Order } from "../../model/ports/order";
import type { Project } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";

// What every command gets without asking. An order names what it is about as `item` or `project` in its input.

function projectIn(env: Env, { actor, input }: Order): Project | undefined {
  const lead = env.world.actor(actor ?? "");
  return lead && projectsOf(lead).find(({ id }) => id === stringAt(input, "project"));
}

/** Refuses, as if it did not exist, an actor or project that the sender is not to know of. */
export function mustKnowSubject(env: Env, sender: Viewer, order: Order): void {
  if (order.actor === null) return;
  const project = projectIn(env, order);
  if (project && insightInto(env, sender, order.actor, project) !== "none") return;
  if (!knowsOf(env, sender, order.actor)) refuse("workshop.noActor");
  if (project) refuse("workshop.noProject");
}

export function subjectRedaction(env: Env, order: Order): Redaction | undefined {
  const project = projectIn(env, order);
  if (project) return projectRedaction(env, order.actor ?? "", project);
  const named = stringAt(order.input, "item") ?? "";
  const item = ownedItem(env, order.actor ?? "", named) ?? env.world.peek(named);
  return item && itemRedaction(env, item);
}

export function refusalFor({ sender, redaction }: Context, { reasons }: Refused): Refused {
  const words = reasons.map((reason) => redact(reason, redaction));
  return new Refused(readBy(words, sender));
}

/** The ledger names a change when it fails, and tells the sender. */
export function disguised(env: Env, change: Change): Change {
  if (change.kind === "create" || change.kind === "delete") {
    const sources = change.kind === "create" ? change.items : [change.item];
    const aliases = sources.map((source) => itemRedaction(env, { uuid: "", actor: change.actor, source })?.alias);
    return { ...change, name: aliases.find(Boolean) };
  }
  if (change.kind !== "update" && change.kind !== "effect") return change;
  const item = ownedItem(env, change.actor ?? "", change.item ?? "");
  return { ...change, name: (item && itemRedaction(env, item)?.alias) ?? change.name };
}

/** What is kept of a command and answered to it. Anyone may read the summary, and the details hold the rest. */
export function recordOf(
  context: Context,
  done: Done,
  rolled: boolean,
): Pick<Transaction, "summary" | "details" | "result"> {
  const viewers = rolled ? rollViewers(context) : null;
  // A command that keeps secrets of its own has seen to its rolls too.
  const isCovered = !viewers || isSecret(done.summary);
  const told = isCovered ? done.summary : secret(done.summary, viewers, text("secret.roll"));
  const whole = isSecret(done.summary) ? told : redact(told, context.redaction);
  const summary = readBy(whole, STRANGER);
  const isBlind = viewers && !context.sender.isGM && !viewers.includes(context.sender.id);
  return {
    summary,
    details: same(summary, whole) ? undefined : (whole as Json),
    result: isBlind ? null : (done.result ?? null),
  };
}
