import { toCoins } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActiveProject, OpenProject, ProposedProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { Ask } from "../../rules/contract/ruleset";
import { coinOf } from "../inventory/coin";
import { cannotPay } from "../inventory/purse";
import { shortages } from "../inventory/supply";
import { inCombat, wants } from "../jobs/needs";
import { isDecision, isFollowUp, stashNeededFor, supplyNeed } from "../projects/asks";
import { startNeedsOf } from "../projects/begin";
import { stepBefore } from "../projects/chain-order";
import { awaitedFrom } from "../projects/consent";
import { feesLeft, feesOfLabour, minutesCovered } from "../projects/fees";
import { ofProject } from "../projects/known-projects";
import { asksOf, memberAt, worthOf } from "../projects/read";
import { unmetToday } from "../projects/requirements";
import { forObservers } from "../users/known-actors";

export type StopCode =
  "check" | "request" | "consent" | "chain" | "start" | "choice" | "supply" | "fees" | "paused" | "blocked";

/** Why more time would not move a project on. */
export interface Stop {
  code: StopCode;
  why: Text;
  /** The actors whose players must act. With none, the GM must. */
  actors: string[];
  /** For `fees`: the total that would see the labour through, in the job's coins. */
  fees?: number;
}

function labourStop(env: Env, lead: string, project: ActiveProject, ask: Ask): Stop | undefined {
  const actors = [lead];
  if (ask.minutes > 0 && !minutesCovered(project, ask)) {
    const due = feesOfLabour(project, ask, ask.minutes);
    const cost = { money: worthOf(project, due - feesLeft(project)) };
    const why = text("stop.fees", { cost, name: actorOf(env, lead).name });
    return { code: "fees", why, actors, fees: project.tally.paid + due };
  }
  const toBegin = toCoins(worthOf(project, feesOfLabour(project, ask, 1)), coinOf(env));
  const [why] = cannotPay(env, lead, toBegin);
  return why && { code: "blocked", why, actors };
}

/** Undefined when a queue may answer the ask by itself. */
export function stopAt(env: Env, lead: string, project: ActiveProject, ask: Ask): Stop | undefined {
  if (ask.kind === "labour") return labourStop(env, lead, project, ask);
  const isCovered = ask.kind === "supply" && ask.quoted && !stashNeededFor(env, lead, project, ask);
  if (isCovered && !shortages(env, lead, supplyNeed(env, project, ask.coins), true).length) return undefined;
  // No project showed what replacing its materials would take.
  if (ask.kind !== "supply" && !isDecision(ask)) return undefined;
  const code = ask.kind === "supply" ? "supply" : "choice";
  const actor = memberAt(lead, project, ask.who);
  const name = (env.world.actor(actor) ?? actorOf(env, lead)).name;
  return { code, why: text(`stop.${code}`, { name, what: ask.label }), actors: [actor] };
}

/** A choice can be made without the tool or spell that the work needs. */
function lacks(env: Env, lead: string, project: ActiveProject): Text[] {
  return asksOf(project).some(isDecision) ? [] : unmetToday(env, lead, project);
}

function activeStop(env: Env, lead: string, project: ActiveProject): Stop | undefined {
  const kind = kindOfWork(project);
  // A roll that follows a check is owed, whatever has happened since.
  const own = isFollowUp(asksOf(project)[0])
    ? []
    : [...kind.obstacles(env, lead, project), ...lacks(env, lead, project)];
  const [why] = kind.usesCrew ? [...own, ...inCombat(env, [lead])] : own;
  if (why) return { code: "blocked", why, actors: [lead] };
  if (!kind.usesCrew) return undefined;
  const stops = asksOf(project).map((ask) => stopAt(env, lead, project, ask));
  if (!stops.length) return { code: "paused", why: text("project.paused", { name: project.name }), actors: [lead] };
  return stops.every(Boolean) ? stops[0] : undefined;
}

function startStop(env: Env, lead: string, project: ProposedProject): Stop {
  const actors = [lead];
  const before = stepBefore(env, lead, project);
  if (before) {
    const why = ofProject(env, lead, before, text("stop.chain", { name: before.name }), text("overview.waits.chain"));
    return { code: "chain", why, actors };
  }
  const { name } = actorOf(env, lead);
  const sentences = wants(env, lead, { ...startNeedsOf(env, lead, project), buyMissing: true });
  const lacks = forObservers(env, lead, text("plain", { text: { sentences } }), text("secret.lacks", { name }));
  return { code: "start", why: sentences.length ? lacks : text("stop.start", { name }), actors };
}

/** Worked out from the world as it is, so it ends as soon as its cause does. */
export function stopOf(env: Env, lead: string, project: OpenProject): Stop | undefined {
  if (project.phase === "active") return activeStop(env, lead, project);
  if (project.phase === "awaiting-approval") return { code: "check", why: text("stop.check"), actors: [] };
  if (project.requests.length) return { code: "request", why: text("stop.request"), actors: [] };
  const actors = awaitedFrom(env, lead, project);
  const names = { list: actors.map((uuid) => actorOf(env, uuid).name) };
  if (actors.length) return { code: "consent", why: text("stop.consent", { names }), actors };
  return startStop(env, lead, project);
}

/** Its lead's player asked for it to wait, and need not be told. */
export function isExpected({ code }: Pick<Stop, "code">): boolean {
  return code === "paused" || code === "chain";
}

/** An answer will soon set the work going again, so it keeps first call on its lead's time. */
export function holdsUpQueue({ code }: Pick<Stop, "code">): boolean {
  return ["check", "choice", "supply", "fees"].includes(code);
}

/** It ends with someone's answer. */
export function isQuestion(stop: Pick<Stop, "code">): boolean {
  return holdsUpQueue(stop) || stop.code === "request";
}
