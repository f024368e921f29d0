import * as v from "valibot";
import { same, stringAt } from "../../ledger/paths";
import type { Change, Plan } from "../../ledger/plan";
import type { Step } from "../../ledger/steps";
import { Words } from "../../ledger/stored";
import { refuse, Refused, text, type Json, type Text } from "../../rules/text";
import { ownedItem, type Env } from "../env";
import type { Context, Done } from "../orders/context";
import type { Order } from "../orders/order";
import { projectsOf, type Project } from "../project/project";
import { knowsOf } from "./actors";
import { itemVeil } from "./items";
import { insightInto, projectVeil } from "./projects";
import { isSecret, readBy, secret, STRANGER, type Viewer } from "./secret";
import { veiled, type Veil } from "./veil";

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

export function subjectVeil(env: Env, order: Order): Veil | undefined {
  const project = projectIn(env, order);
  if (project) return projectVeil(env, order.actor ?? "", project);
  const named = stringAt(order.input, "item") ?? "";
  const item = ownedItem(env, order.actor ?? "", named) ?? env.world.peek(named);
  return item && itemVeil(env, item);
}

export function refusalFor({ sender, veil }: Context, { reasons }: Refused): Refused {
  const words = reasons.map((reason) => veiled(reason, veil));
  return new Refused(readBy(words, sender));
}

/** The players who may know what this order's dice showed; null for all. */
export function rollViewers({ order, sender }: Context): string[] | null {
  if (order.mode === "public") return null;
  return order.mode === "blind" || sender.isGM ? [] : [sender.id];
}

/** The ledger names a change when it fails, and tells the sender. */
export function disguised(env: Env, change: Change): Change {
  if (change.kind !== "update" && change.kind !== "effect") return change;
  const item = ownedItem(env, change.actor ?? "", change.item ?? "");
  return { ...change, name: (item && itemVeil(env, item)?.alias) ?? change.name };
}

/** What is kept of a command and answered to it. Anyone may read the summary, and the details hold the rest. */
export function recordOf(context: Context, done: Done, rolled: boolean): Pick<Plan, "summary" | "details" | "result"> {
  const viewers = rolled ? rollViewers(context) : null;
  // A command that keeps secrets of its own has seen to its rolls too.
  const isCovered = !viewers || isSecret(done.summary);
  const told = isCovered ? done.summary : secret(done.summary, viewers, text("secret.roll"));
  const whole = isSecret(done.summary) ? told : veiled(told, context.veil);
  const summary = readBy(whole, STRANGER);
  const isBlind = viewers && !context.sender.isGM && !viewers.includes(context.sender.id);
  return {
    summary,
    details: same(summary, whole) ? undefined : (whole as Json),
    result: isBlind ? null : (done.result ?? null),
  };
}

/** A step of the history, with its secrets for those who may read them. */
export function stepWords({ summary, details }: Pick<Step, "summary" | "details">): Text {
  return v.is(Words, details) ? details : summary;
}
