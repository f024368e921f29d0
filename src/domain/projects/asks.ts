import { largestBelow, toCoins } from "../../core/numbers";
import { reasonFor, refuseAs } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import type { OpenProject, StartedProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { StartedDraft } from "../../model/work/project-draft";
import { weightOf } from "../../rules/contract/draw";
import type { Ask, RollAsk } from "../../rules/contract/ruleset";
import { totalsIn } from "../../rules/kit/dice";
import { downtimeOf } from "../crafters/calendar";
import { coinOf } from "../inventory/coin";
import { cannotPay, wealthOf } from "../inventory/purse";
import { stashFor } from "../inventory/stash";
import { shortages, supplyOf, type Need } from "../inventory/supply";
import { inCombat, needOf } from "../jobs/needs";
import { today } from "../places/days";
import type { Viewer } from "../users/secret";
import { isAttended } from "../users/users";
import { isTooLongForNow, plannedMinutesOf } from "./days-needed";
import { feesOfLabour } from "./fees";
import { goodsOf } from "./goods";
import { needsApproval } from "./pending";
import { memberAt, quoteOf, worthOf } from "./read";
import { unmetToday } from "./requirements";
import { actorsAt } from "./step";
import { firstFreeDay, minutesFree } from "./time";

/** What a table that rolls its own dice enters: the outcome, or the total for the ruleset to judge. */
export type Entered = { outcome: string } | { total: number };

export interface WorkOptions {
  /** How many checks to roll at most. Other asks on the way are answered too, short of a choice. */
  checks: number;
  /** Checks wait for the GM. */
  held: boolean;
  /** Work must fit in the granted time. */
  timed: boolean;
  /** Nothing but a choice stops it. */
  overrule: boolean;
  buyMissing: boolean;
  /** A queue does it, somewhere within the granted days. */
  queued?: boolean;
}

/** How the first ask is answered, where that is not the plain way. */
export interface Reply {
  value?: string;
  minutes?: number;
  entered?: Entered;
}

export function isDecision(ask: Ask): boolean {
  return ask.kind === "choice" && ask.options.length > 1;
}

export function isFollowUp(ask: Ask | Text[] | undefined): boolean {
  return ask !== undefined && "kind" in ask && ask.kind === "roll" && ask.follows === true;
}

export function mayAnswer({ context, lead, project }: StartedDraft, ask: Ask): boolean {
  return context.world.owns(context.sender.id, memberAt(lead, project, ask.who));
}

/** What buying the missing materials for a supply would cost, in smallest coins. */
export function costOfSupply(env: Env, lead: string, project: OpenProject, coins: number): number {
  const { missing, cost } = supplyOf(env, lead, supplyNeed(env, project, coins));
  return missing && typeof cost === "number" ? cost : 0;
}

/** The stash, if this ask is for materials and some would come from there. */
export function stashNeededFor(env: Env, lead: string, project: OpenProject, ask: Ask): ActorData | undefined {
  if (ask.kind !== "supply") return undefined;
  const need = supplyNeed(env, project, ask.coins);
  const isDrawnOn = supplyOf(env, lead, need).missing < supplyOf(env, lead, { ...need, fromStash: false }).missing;
  return isDrawnOn ? env.world.actor(stashFor(env, lead) ?? "") : undefined;
}

/** Why the ask's dice could not have given this total. */
export function totalProblems({ formula, rows }: RollAsk, total: number): Text[] {
  if (rows) {
    const most = weightOf(rows);
    return total >= 1 && total <= most ? [] : [text("work.impossible", { total, formula, least: 1, most })];
  }
  const totals = totalsIn(formula);
  if (!totals.length || totals.includes(total)) return [];
  return [text("work.impossible", { total, formula, least: Math.min(...totals), most: Math.max(...totals) })];
}

export function supplyNeed(env: Env, project: OpenProject, coins: number): Need {
  return {
    ...needOf(env, { ...project, quote: quoteOf(project) }),
    coins: toCoins(worthOf(project, coins), coinOf(env)),
  };
}

/** The wages and fees for so many minutes of labour, in today's smallest coins. */
function feesFor({ context, project }: StartedDraft, ask: Ask, minutes: number): number {
  return toCoins(worthOf(project, feesOfLabour(project, ask, minutes)), coinOf(context));
}

/** How long the labour goes on: as long as was asked, while the granted time and the purse last. */
export function minutesFor(draft: StartedDraft, ask: Ask, options: WorkOptions, reply: Reply): number {
  if (ask.kind !== "labour") return ask.minutes;
  const wanted = Math.min(ask.minutes, reply.minutes ?? ask.minutes);
  if (options.overrule) return wanted;
  const granted = options.timed ? minutesFree(draft, ask.workers) : 0;
  const free = granted ? Math.min(wanted, granted) : wanted;
  const wealth = wealthOf(draft.context, draft.lead);
  const affordable = largestBelow(free + 1, (minutes) => feesFor(draft, ask, minutes) <= wealth);
  // With nothing affordable, the next day is what the refusal is about.
  return affordable || Math.min(free, draft.report.day);
}

/** A queue works through the days that have just passed. Anyone else works today. */
export function dayOfWork(draft: StartedDraft, { workers }: Ask, { queued }: WorkOptions): number {
  return (queued ? firstFreeDay(draft, workers) : undefined) ?? today(draft.context);
}

export function buysFor(ask: Ask, { buyMissing }: Pick<WorkOptions, "buyMissing">): boolean {
  return buyMissing || (ask.kind === "supply" && ask.quoted === true);
}

/** A check that takes no time of its own still opens days of work, unless it has no workers. */
export function needsFreeTime({ banked }: StartedProject, ask: Ask, minutes = ask.minutes): boolean {
  if (ask.kind === "choice" || ask.kind === "supply" || isFollowUp(ask)) return false;
  return ask.workers.length > 0 && !(banked && banked >= minutes);
}

/** What stands in the way of answering the ask now. */
export function hindrances(draft: StartedDraft, ask: Ask, options: WorkOptions, reply: Reply = {}): Text[] {
  const { context, lead, project } = draft;
  if (ask.kind === "choice" || isFollowUp(ask)) return [];
  const minutes = minutesFor(draft, ask, options, reply);
  const found = inCombat(context, [...new Set([lead, ...actorsAt(draft, ask.workers)])]);
  if (options.timed && needsFreeTime(project, ask, minutes) && !minutesFree(draft, ask.workers))
    found.push(reasonFor("no-downtime"));
  if (ask.kind === "supply")
    found.push(...shortages(context, lead, supplyNeed(context, project, ask.coins), buysFor(ask, options)));
  if (ask.kind === "labour") found.push(...cannotPay(context, lead, feesFor(draft, ask, minutes)));
  return [
    ...found,
    ...unmetToday(context, lead, project),
    ...kindOfWork(project).obstacles(context, lead, project, dayOfWork(draft, ask, options)),
  ];
}

/** The ask to take next: the first that the sender may answer and nothing hinders, else why there is none. */
export function next(draft: StartedDraft, asks: Ask[], options: WorkOptions): Ask | Text[] {
  const mine = asks.filter((ask) => !isDecision(ask) && mayAnswer(draft, ask));
  const free = mine.find((ask) => options.overrule || !hindrances(draft, ask, options).length);
  return free ?? (mine[0] ? hindrances(draft, mine[0], options) : []);
}

/** Whether the granted time runs out before the work that leads up to this check is done. */
export function outlasts(draft: StartedDraft, ask: Ask, { timed, overrule }: WorkOptions): boolean {
  return timed && !overrule && draft.project.banked + minutesFree(draft, ask.workers) < ask.minutes;
}

/**
 * Only a GM can change two actors in one step. If that were found out after the dice, the outcomes that reach another
 * actor would be refused and rolled again, and the others would stand.
 */
export function mustBeAttended(draft: StartedDraft): void {
  const { context, lead, project } = draft;
  if (isAttended(context)) return;
  const borrowed = [...project.held, ...goodsOf(actorOf(context, lead), project.id).taken].some(({ stash }) => stash);
  const reaches =
    project.target?.actor ||
    kindOfWork(project).changesWorld(context, project) ||
    ((project.toStash || borrowed) && stashFor(context, lead)) ||
    (project.crew.length && downtimeOf(context)?.actors.includes(lead));
  if (reaches) refuseAs("needs-gm");
}

/** Whether the user can work on the project only in downtime. */
export function usesDowntime(env: Env, user: Viewer, project: OpenProject): boolean {
  return kindOfWork(project).needsDowntime(env, project) || isTooLongForNow(env, user, plannedMinutesOf(project));
}

/** How the sender works on a project by hand. */
export function byHand({ context, lead, project }: StartedDraft, checks: number, overrule = false): WorkOptions {
  return {
    checks,
    held: !context.sender.isGM && needsApproval(context, lead, project),
    timed: usesDowntime(context, context.sender, project),
    overrule,
    buyMissing: false,
  };
}
