import { spreadOf } from "../../rules/dice";
import { largestBelow, toCoins } from "../../rules/numbers";
import type { Ask, RollAsk } from "../../rules/ruleset";
import { refuse, text, type Text } from "../../rules/text";
import { downtimeOf } from "../downtime/calendar";
import { actorOf, type Env } from "../env";
import { coinOf } from "../goods/coin";
import { cannotPay, wealthOf } from "../goods/purse";
import { stashFor } from "../goods/stash";
import { shortages, supplyOf, type Need } from "../goods/supply";
import { inCombat, needOf } from "../job/needs";
import { isAttended } from "../users";
import { goodsOf } from "./goods";
import { memberAt, quoteOf, worthOf } from "./lookup";
import type { Project } from "./project";
import type { Sitting } from "./sitting";
import { actorsAt } from "./step";
import { minutesFree } from "./time";

/** What a table that rolls its own dice enters: the outcome, or the total for the ruleset to judge. */
export type Entered = { outcome: string } | { total: number };

export interface Course {
  /** How many checks to roll at most. Other asks on the way are answered too, short of a choice. */
  checks: number;
  /** Checks wait for the GM. */
  held: boolean;
  /** Work must fit in the granted time. */
  timed: boolean;
  /** Nothing but a choice stops it. */
  overrule: boolean;
  buyMissing: boolean;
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

export function mayAnswer({ context, lead, project }: Sitting, ask: Ask): boolean {
  return context.world.owns(context.sender.id, memberAt(lead, project, ask.who));
}

/** What buying the missing materials for a supply would cost, in smallest coins. */
export function costOfSupply(env: Env, lead: string, project: Project, coins: number): number {
  const { missing, cost } = supplyOf(env, lead, supplyNeed(env, project, coins));
  return missing && typeof cost === "number" ? cost : 0;
}

/** Why the ask's dice could not have given this total. */
export function totalProblems({ formula }: RollAsk, total: number): Text[] {
  const totals = [...(spreadOf(formula)?.keys() ?? [])];
  if (!totals.length || totals.includes(total)) return [];
  return [text("work.impossible", { total, formula, least: Math.min(...totals), most: Math.max(...totals) })];
}

export function supplyNeed(env: Env, project: Project, coins: number): Need {
  return {
    ...needOf(env, { ...project, quote: quoteOf(project) }),
    coins: toCoins(worthOf(project, coins), coinOf(env)),
  };
}

/** The wages and fees for so many minutes of labour, in today's smallest coins. */
function feesFor({ context, project, ruleset }: Sitting, ask: Ask, minutes: number): number {
  const { effects } = ruleset.step(project.state, { kind: "labour", ask, minutes }, project.job, project.settings);
  const fees = effects.reduce((total, effect) => total + (effect.kind === "pay" ? effect.coins : 0), 0);
  return toCoins(worthOf(project, fees), coinOf(context));
}

/** How long the labour goes on: as long as was asked, while the granted time and the purse last. */
export function minutesFor(sitting: Sitting, ask: Ask, course: Course, reply: Reply): number {
  if (ask.kind !== "labour") return ask.minutes;
  const wanted = Math.min(ask.minutes, reply.minutes ?? ask.minutes);
  if (course.overrule) return wanted;
  const free = (course.timed && Math.min(wanted, minutesFree(sitting, ask.workers))) || wanted;
  const wealth = wealthOf(sitting.context, sitting.lead);
  const affordable = largestBelow(free + 1, (minutes) => feesFor(sitting, ask, minutes) <= wealth);
  // With nothing affordable, the next day is what the refusal is about.
  return affordable || Math.min(free, sitting.report.day);
}

/** What stands in the way of answering the ask now. */
export function hindrances(sitting: Sitting, ask: Ask, course: Course, reply: Reply = {}): Text[] {
  const { context, lead, project } = sitting;
  if (ask.kind === "choice") return [];
  const minutes = minutesFor(sitting, ask, course, reply);
  const found = inCombat(context, [...new Set([lead, ...actorsAt(sitting, ask.workers)])]);
  // A check that takes no time of its own still opens days of work.
  const needsTime = ask.kind !== "supply" && !(project.banked && project.banked >= minutes);
  if (course.timed && needsTime && !minutesFree(sitting, ask.workers)) found.push(text("downtime.noTime"));
  if (ask.kind === "supply")
    found.push(...shortages(context, lead, supplyNeed(context, project, ask.coins), course.buyMissing));
  if (ask.kind === "labour") found.push(...cannotPay(context, lead, feesFor(sitting, ask, minutes)));
  return found;
}

/** The ask to take next: the first that the sender may answer and nothing hinders, else why there is none. */
export function next(sitting: Sitting, asks: Ask[], course: Course): Ask | Text[] {
  const mine = asks.filter((ask) => !isDecision(ask) && mayAnswer(sitting, ask));
  const free = mine.find((ask) => course.overrule || !hindrances(sitting, ask, course).length);
  return free ?? (mine[0] ? hindrances(sitting, mine[0], course) : []);
}

/** Whether the granted time runs out before the work that leads up to this check is done. */
export function outlasts(sitting: Sitting, ask: Ask, { timed, overrule }: Course): boolean {
  return timed && !overrule && sitting.project.banked + minutesFree(sitting, ask.workers) < ask.minutes;
}

/**
 * Only a GM can change two actors in one step. If that were found out after the dice, the outcomes that reach another
 * actor would be refused and rolled again, and the others would stand.
 */
export function mustBeAttended(sitting: Sitting): void {
  const { context, lead, project } = sitting;
  if (isAttended(context)) return;
  const borrowed = [...project.held, ...goodsOf(actorOf(context, lead), project.id).taken].some(({ stash }) => stash);
  const reaches =
    project.target?.actor ||
    ((project.toStash || borrowed) && stashFor(context, lead)) ||
    (project.crew.length && downtimeOf(context)?.actors.includes(lead));
  if (reaches) refuse("ledger.needsGM");
}
