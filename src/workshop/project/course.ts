import { toCoins } from "../../rules/numbers";
import type { Ask } from "../../rules/ruleset";
import { refuse, text, type Text } from "../../rules/text";
import { downtimeOf } from "../downtime/calendar";
import { actorOf, type Env } from "../env";
import { coinOf } from "../goods/coin";
import { cannotPay } from "../goods/purse";
import { stashFor } from "../goods/stash";
import { shortages, type Need } from "../goods/supply";
import { inCombat, needOf } from "../job/needs";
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

export function supplyNeed(env: Env, project: Project, coins: number): Need {
  return {
    ...needOf(env, { ...project, quote: quoteOf(project) }),
    coins: toCoins(worthOf(project, coins), coinOf(env)),
  };
}

export function minutesFor(sitting: Sitting, ask: Ask, course: Course, reply: Reply): number {
  if (ask.kind !== "labour") return ask.minutes;
  const wanted = Math.min(ask.minutes, reply.minutes ?? ask.minutes);
  return course.timed && !course.overrule ? Math.min(wanted, minutesFree(sitting, ask.workers)) || wanted : wanted;
}

/** What stands in the way of answering the ask now. */
export function hindrances(sitting: Sitting, ask: Ask, course: Course, reply: Reply = {}): Text[] {
  const { context, lead, project, ruleset } = sitting;
  if (ask.kind === "choice") return [];
  const minutes = minutesFor(sitting, ask, course, reply);
  const found = inCombat(context, [...new Set([lead, ...actorsAt(sitting, ask.workers)])]);
  // A check that takes no time of its own still opens days of work.
  const needsTime = ask.kind !== "supply" && !(project.banked && project.banked >= minutes);
  if (course.timed && needsTime && !minutesFree(sitting, ask.workers)) found.push(text("downtime.noTime"));
  if (ask.kind === "supply")
    found.push(...shortages(context, lead, supplyNeed(context, project, ask.coins), course.buyMissing));
  if (ask.kind === "labour") {
    const { effects } = ruleset.step(project.state, { kind: "labour", ask, minutes }, project.job, project.settings);
    const fees = effects.reduce((total, effect) => total + (effect.kind === "pay" ? effect.coins : 0), 0);
    found.push(...cannotPay(context, lead, toCoins(worthOf(sitting.project, fees), coinOf(context))));
  }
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

export function isUnattended({ context }: Sitting): boolean {
  return !context.world.users().some(({ writesWorld, active }) => writesWorld && active);
}

/**
 * Only a GM can change two actors in one step. If that were found out after the dice, the outcomes that reach another
 * actor would be refused and rolled again, and the others would stand.
 */
export function mustBeAttended(sitting: Sitting): void {
  const { context, lead, project } = sitting;
  if (!isUnattended(sitting)) return;
  const borrowed = [...project.held, ...goodsOf(actorOf(context, lead), project.id).taken].some(({ stash }) => stash);
  const reaches =
    project.target?.actor ||
    ((project.toStash || borrowed) && stashFor(context, lead)) ||
    (project.crew.length && downtimeOf(context)?.actors.includes(lead));
  if (reaches) refuse("ledger.needsGM");
}
