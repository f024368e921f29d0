import { toCoins } from "../../rules/numbers";
import type { Ask, Input, RollAsk, Rolled } from "../../rules/ruleset";
import { refuse, text, type Json, type Text } from "../../rules/text";
import { coinOf } from "../goods/coin";
import { gather } from "../goods/supply";
import { shownDice } from "../orders/post";
import { rollViewers } from "../secrecy/orders";
import { isAttended } from "../users";
import {
  minutesFor,
  mustBeAttended,
  next,
  outlasts,
  supplyNeed,
  type Course,
  type Entered,
  type Reply,
} from "./course";
import { rollerName, worthOf } from "./lookup";
import { isBlind } from "./pending";
import { asksOf, type Result } from "./project";
import { cardRoll } from "./report";
import type { Sitting } from "./sitting";
import { step } from "./step";
import { bankTime, freeBookedTime, spendTime } from "./time";

/** The most checks that one click rolls, and that wait for one approval. */
export const MOST_CHECKS = 10_000;
export const MOST_PENDING = 50;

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
  if (roll && context.order.mode === "blind") project.rolledBlind = true;
  const outcome = ruleset.judge(state, ask, rolled, project.job, project.settings);
  return { ...common, outcome, total: rolled.total, dice: shownDice(rolled) };
}

function show(sitting: Sitting, ask: RollAsk, result: Result): void {
  const { rolls, lines } = sitting.report;
  if (!rolls.length) lines.push(...ask.notes);
  rolls.push(cardRoll(ask, rollerName(sitting.context, sitting.lead, sitting.project, ask.who), result));
}

/** Rolls ahead on a copy of the state. The results are kept for the GM, and only the time is set aside. */
async function rollForApproval(sitting: Sitting, first: RollAsk, course: Course, entered?: Entered): Promise<void> {
  const { context, project, ruleset } = sitting;
  const pending: NonNullable<typeof project.pending> = {
    results: [],
    viewers: rollViewers(context),
    bookings: [],
    banked: project.banked,
  };
  const wanted = Math.min(Math.max(1, course.checks), MOST_PENDING);
  let { state } = project;
  let ask: Ask | Text[] = first;
  while ("kind" in ask && ask.kind === "roll" && !outlasts(sitting, ask, course) && pending.results.length < wanted) {
    const result = await check(sitting, state, ask, pending.results.length ? undefined : entered);
    pending.results.push(result);
    pending.bookings.push(...spendTime(sitting, ask.workers, ask.minutes));
    show(sitting, ask, result);
    ({ state } = ruleset.step(state, { kind: "roll", ask, outcome: result.outcome }, project.job, project.settings));
    const rolls = ruleset.asks(state, project.job, project.settings).filter(({ kind }) => kind === "roll");
    ask = next(sitting, rolls, course);
  }
  if (isBlind(pending)) {
    // How many checks it took would tell how they went, so time is set aside for all that were asked for.
    freeBookedTime(sitting, pending);
    pending.bookings = spendTime(sitting, first.workers, wanted * first.minutes);
  }
  Object.assign(project, { pending, status: "awaiting-approval" });
}

async function answer(sitting: Sitting, ask: Ask, course: Course, reply: Reply): Promise<Input> {
  const { context, lead, project, report } = sitting;
  const minutes = minutesFor(sitting, ask, course, reply);
  spendTime(sitting, ask.workers, minutes);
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
      const { lots, lines } = gather(context, lead, supplyNeed(context, project, ask.coins), course.buyMissing);
      project.held.push(
        ...lots.map((lot) => ({ ...lot, coins: toCoins(lot.coins * coinOf(context), Number(project.job.coin)) })),
      );
      report.lines.push(...lines, text("project.supplied", { worth: { money: worthOf(project, ask.coins) } }));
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
    if (ask.kind === "roll") mustBeAttended(sitting);
    // Days that tire a helper, or materials from the stash, would make the checks just rolled depend on a GM too.
    else if (
      checks &&
      ask.kind !== "choice" &&
      !isAttended(sitting.context) &&
      (project.crew.length || ask.kind === "supply")
    )
      return;
    if (ask.kind === "roll" && outlasts(sitting, ask, course)) {
      bankTime(sitting, ask);
      ask = next(sitting, asksOf(project), course);
      continue;
    }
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
