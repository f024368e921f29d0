import { toCoins } from "../../rules/numbers";
import type { Ask, Input, RollAsk, Rolled } from "../../rules/ruleset";
import { refuse, text, type Json, type Text } from "../../rules/text";
import { coinOf } from "../goods/coin";
import { cannotPay } from "../goods/purse";
import { gather, shortages } from "../goods/supply";
import { memberAt, quoteOf, rollerName, worthOf } from "./lookup";
import { inCombat, needOf } from "./needs";
import { asksOf, type Result } from "./project";
import { cardRoll } from "./report";
import type { Sitting } from "./sitting";
import { actorsAt, step } from "./step";
import { minutesFree, spendTime } from "./time";

/** The most checks that one click rolls, and that wait for one approval. */
export const MOST_CHECKS = 10_000;
export const MOST_PENDING = 50;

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

export function mayAnswer({ context, lead, project }: Sitting, ask: Ask): boolean {
  return context.world.owns(context.sender.id, memberAt(lead, project, ask.who));
}

function supplyNeed(sitting: Sitting, coins: number): ReturnType<typeof needOf> {
  const { context, project } = sitting;
  return {
    ...needOf(context, { ...project, quote: quoteOf(sitting.project) }),
    coins: toCoins(worthOf(sitting.project, coins), coinOf(context)),
  };
}

function minutesFor(sitting: Sitting, ask: Ask, course: Course, reply: Reply): number {
  if (ask.kind !== "labour") return ask.minutes;
  const wanted = Math.min(ask.minutes, reply.minutes ?? ask.minutes);
  return course.timed && !course.overrule ? Math.min(wanted, minutesFree(sitting, ask)) || wanted : wanted;
}

/** What stands in the way of answering the ask now. */
export function hindrances(sitting: Sitting, ask: Ask, course: Course, reply: Reply = {}): Text[] {
  const { context, lead, project, ruleset } = sitting;
  if (ask.kind === "choice") return [];
  const minutes = minutesFor(sitting, ask, course, reply);
  const found = inCombat(context, [...new Set([lead, ...actorsAt(sitting, ask.workers)])]);
  if (course.timed) {
    const free = minutesFree(sitting, ask);
    // A check that takes no time of its own still opens days of work.
    if (free < Math.max(minutes, 1) && ask.kind !== "supply")
      found.push(text("downtime.noTime", { need: { minutes }, free: { minutes: free } }));
  }
  if (ask.kind === "supply") found.push(...shortages(context, lead, supplyNeed(sitting, ask.coins), course.buyMissing));
  if (ask.kind === "labour") {
    const { effects } = ruleset.step(project.state, { kind: "labour", ask, minutes }, project.job, project.settings);
    const fees = effects.reduce((total, effect) => total + (effect.kind === "pay" ? effect.coins : 0), 0);
    found.push(...cannotPay(context, lead, toCoins(worthOf(sitting.project, fees), coinOf(context))));
  }
  return found;
}

async function check(sitting: Sitting, state: Json, ask: RollAsk, entered?: Entered): Promise<Result> {
  const { context, project, ruleset, report } = sitting;
  const common = { ask: ask.id, who: ask.who, entered: Boolean(entered) };
  if (entered && "outcome" in entered) {
    if (!ask.outcomes.some(({ id }) => id === entered.outcome))
      refuse("project.noSuchOption", { value: entered.outcome });
    return { ...common, outcome: { id: entered.outcome }, total: null, dice: [] };
  }
  const roll = entered ? undefined : await context.dice.roll(ask.formula);
  const rolled: Rolled = roll ?? { total: entered?.total ?? 0, dice: [] };
  if (roll) report.records.push(roll.record);
  const outcome = ruleset.judge(state, ask, rolled, project.job, project.settings);
  return { ...common, outcome, total: rolled.total, dice: rolled.dice.flatMap(({ results }) => results).slice(0, 30) };
}

function show(sitting: Sitting, ask: RollAsk, result: Result): void {
  const { rolls, lines } = sitting.report;
  if (!rolls.length) lines.push(...ask.notes);
  rolls.push(cardRoll(ask, rollerName(sitting.context, sitting.lead, sitting.project, ask.who), result));
}

/** The ask to take next: the first that the sender may answer and nothing hinders, else why there is none. */
function next(sitting: Sitting, asks: Ask[], course: Course): Ask | Text[] {
  const mine = asks.filter((ask) => ask.kind !== "choice" && mayAnswer(sitting, ask));
  const free = mine.find((ask) => course.overrule || !hindrances(sitting, ask, course).length);
  return free ?? (mine[0] ? hindrances(sitting, mine[0], course) : []);
}

/** Rolls ahead on a copy of the state. The results are kept for the GM, and only the time is set aside. */
async function rollForApproval(sitting: Sitting, first: RollAsk, course: Course, entered?: Entered): Promise<void> {
  const { context, project, ruleset } = sitting;
  const pending: NonNullable<typeof project.pending> = {
    results: [],
    blind: context.order.mode === "blind",
    bookings: [],
  };
  let { state } = project;
  let ask: Ask | Text[] = first;
  while (
    "kind" in ask &&
    ask.kind === "roll" &&
    pending.results.length < Math.min(Math.max(1, course.checks), MOST_PENDING)
  ) {
    const result = await check(sitting, state, ask, pending.results.length ? undefined : entered);
    pending.results.push(result);
    pending.bookings.push(...spendTime(sitting, ask, ask.minutes));
    show(sitting, ask, result);
    ({ state } = ruleset.step(state, { kind: "roll", ask, outcome: result.outcome }, project.job, project.settings));
    const rolls = ruleset.asks(state, project.job, project.settings).filter(({ kind }) => kind === "roll");
    ask = next(sitting, rolls, course);
  }
  Object.assign(project, { pending, status: "awaiting-approval" });
}

async function answer(sitting: Sitting, ask: Ask, course: Course, reply: Reply): Promise<Input> {
  const { context, lead, project, report } = sitting;
  const minutes = minutesFor(sitting, ask, course, reply);
  spendTime(sitting, ask, minutes);
  switch (ask.kind) {
    case "roll": {
      const result = await check(sitting, project.state, ask, reply.entered);
      show(sitting, ask, result);
      if (result.entered) report.lines.push(text("project.enteredByGM"));
      return { kind: "roll", ask, outcome: result.outcome };
    }
    case "choice": {
      const value = reply.value ?? ask.usual;
      const option = ask.options.find((known) => known.value === value) ?? refuse("project.noSuchOption", { value });
      report.lines.push(text("project.chose", { option: option.label }));
      return { kind: "choice", ask, value };
    }
    case "labour":
      return { kind: "labour", ask, minutes };
    case "supply": {
      const { lots, lines } = gather(context, lead, supplyNeed(sitting, ask.coins), course.buyMissing);
      project.held.push(
        ...lots.map((lot) => ({ ...lot, coins: toCoins(lot.coins * coinOf(context), Number(project.job.coin)) })),
      );
      report.lines.push(...lines, text("project.supplied", { worth: { money: worthOf(sitting.project, ask.coins) } }));
      return { kind: "supply", ask };
    }
  }
}

/** Works on until the checks are used up, the project ends, or someone must decide something. */
export async function advance(sitting: Sitting, course: Course, first?: Ask, reply: Reply = {}): Promise<void> {
  const { project, report } = sitting;
  let ask = first ?? next(sitting, asksOf(project), course);
  // The count of steps also ends a ruleset whose asks never come to a check.
  for (let steps = 0, checks = 0; "kind" in ask && steps < 2 * MOST_CHECKS; steps++) {
    const { entered } = steps ? ({} as Reply) : reply;
    if (ask.kind === "roll" && (course.held || (entered && !sitting.context.sender.isGM))) {
      return rollForApproval(sitting, ask, { ...course, checks: course.checks - checks }, entered);
    }
    if (ask.kind === "roll") checks++;
    step(sitting, await answer(sitting, ask, course, steps ? {} : reply));
    if (checks >= course.checks) {
      if (checks === MOST_CHECKS) report.lines.push(text("project.breather", { count: checks }));
      return;
    }
    ask = next(sitting, asksOf(project), course);
  }
  if (Array.isArray(ask)) report.lines.push(...ask);
}
