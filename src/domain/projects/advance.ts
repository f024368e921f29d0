import type { Json } from "../../core/json";
import { toCoins } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { RolledCheck, WaitingChecks } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { StartedDraft } from "../../model/work/project-draft";
import { drawnRow } from "../../rules/contract/draw";
import type { Rolled } from "../../rules/contract/rolled";
import type { Ask, Input, RollAsk } from "../../rules/contract/ruleset";
import { rollViewers } from "../cards/audience";
import { shownDice } from "../cards/post";
import { coinOf } from "../inventory/coin";
import { takeMaterials } from "../inventory/supply";
import { hasCreatedEnough, MOST_CREATED } from "../items/limit";
import { isAttended } from "../users/users";
import {
  buysFor,
  dayOfWork,
  isFollowUp,
  minutesFor,
  mustBeAttended,
  next,
  outlasts,
  stashNeededFor,
  supplyNeed,
  type Entered,
  type Reply,
  type WorkOptions,
} from "./asks";
import { openAsks } from "./draft";
import { feesLeft, feesOfLabour } from "./fees";
import { isBlind } from "./pending";
import { awaitingApproval } from "./phases";
import { rollerName, worthOf } from "./read";
import { cardRoll, playersRoll } from "./report";
import { step } from "./step";
import { bankTime, freeBookedTime, shareOfGrantReached, spendTime } from "./time";

/** The most checks that one click rolls, and that wait for one approval. */
export const MOST_CHECKS = 10_000;
export const MOST_PENDING = 50;

async function check(draft: StartedDraft, state: Json, ask: RollAsk, entered?: Entered): Promise<RolledCheck> {
  const { context, project, ruleset, report } = draft;
  const common = { ask: ask.id, who: ask.who, entered: Boolean(entered) };
  if (entered && "outcome" in entered) {
    if (!ask.outcomes.some(({ id }) => id === entered.outcome))
      refuse("project.noSuchOption", { value: entered.outcome });
    return { ...common, outcome: { id: entered.outcome }, total: null, dice: [] };
  }
  const roll = entered ? undefined : await context.dice.roll(ask.formula);
  const rolled: Rolled = roll ?? { total: entered?.total ?? 0, dice: [] };
  // The host shows a roll's dice, which for a draw would give a secret source's weights.
  if (roll && !ask.minor) report.records.push(roll.record);
  if (roll && context.order.mode === "blind") project.rolledBlind = true;
  const outcome = ask.rows
    ? drawnRow(ask.rows, rolled.total)
    : ruleset.judge(state, ask, rolled, project.job, project.settings);
  return { ...common, outcome, total: rolled.total, dice: shownDice(rolled) };
}

function show(draft: StartedDraft, ask: RollAsk, result: RolledCheck): void {
  const { rolls, lines } = draft.report;
  if (!rolls.length) lines.push(...ask.notes);
  const by = rollerName(draft.context, draft.lead, draft.project, ask.who);
  const roll = playersRoll(draft.project, cardRoll(ask, by, result));
  if (roll) rolls.push(roll);
}

/** Rolls ahead on a copy of the state. The results are kept for the GM, and only the time is set aside. */
async function rollForApproval(
  draft: StartedDraft,
  first: RollAsk,
  options: WorkOptions,
  entered?: Entered,
): Promise<void> {
  const { context, project, ruleset } = draft;
  const pending: WaitingChecks = {
    results: [],
    viewers: rollViewers(context),
    bookings: [],
    banked: project.banked,
  };
  const wanted = Math.min(Math.max(1, options.checks), MOST_PENDING);
  let { state } = project;
  let ask: Ask | Text[] = first;
  let checks = 0;
  while ("kind" in ask && ask.kind === "roll" && !outlasts(draft, ask, options) && (checks < wanted || ask.follows)) {
    if (!ask.follows) checks++;
    kindOfWork(project).beforeAnswer(draft, ask, dayOfWork(draft, ask, options));
    const result = await check(draft, state, ask, pending.results.length ? undefined : entered);
    pending.results.push(result);
    pending.bookings.push(...spendTime(draft, ask.workers, ask.minutes));
    show(draft, ask, result);
    ({ state } = ruleset.step(state, { kind: "roll", ask, outcome: result.outcome }, project.job, project.settings));
    const rolls = ruleset.asks(state, project.job, project.settings).filter(({ kind }) => kind === "roll");
    ask = next(draft, rolls, options);
  }
  if (isBlind(pending)) {
    // How many checks it took would tell how they went, so time is set aside for all that were asked for.
    freeBookedTime(draft, pending);
    pending.bookings = spendTime(draft, first.workers, wanted * first.minutes);
  }
  draft.project = awaitingApproval(project, pending);
}

async function answer(draft: StartedDraft, ask: Ask, options: WorkOptions, reply: Reply): Promise<Input> {
  const { context, lead, project, report } = draft;
  const minutes = minutesFor(draft, ask, options, reply);
  kindOfWork(project).beforeAnswer(draft, ask, dayOfWork(draft, ask, options));
  spendTime(draft, ask.workers, minutes);
  switch (ask.kind) {
    case "roll": {
      const result = await check(draft, project.state, ask, reply.entered);
      show(draft, ask, result);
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
      const lots = takeMaterials(context, lead, supplyNeed(context, project, ask.coins), buysFor(ask, options));
      project.held.push(
        ...lots.map((lot) => ({ ...lot, coins: toCoins(lot.coins * coinOf(context), Number(project.job.coin)) })),
      );
      return { kind: "supply", ask };
    }
  }
}

/** Days that tire a helper, or materials from the stash, would make the checks just rolled depend on a GM too. */
function wouldNeedAbsentGM({ context, project }: StartedDraft, ask: Ask): boolean {
  if (isAttended(context)) return false;
  return ask.kind === "supply" || (ask.kind === "labour" && project.crew.length > 0);
}

/** For each turn of work that goes on by itself. It lets the browser draw, and says when the step has done enough. */
export async function mustPause(draft: StartedDraft, ask: Ask): Promise<boolean> {
  await draft.context.yieldToBrowser(shareOfGrantReached(draft));
  const isEnough = hasCreatedEnough(draft.context) && !isFollowUp(ask);
  if (isEnough) draft.report.lines.push(text("project.enoughItems", { limit: MOST_CREATED }));
  return isEnough;
}

/** Works on until the checks are used up, the project ends, or someone must decide something. */
export async function advance(
  draft: StartedDraft,
  options: WorkOptions,
  first?: Ask,
  reply: Reply = {},
): Promise<void> {
  const { report } = draft;
  kindOfWork(draft.project).endIfDone(draft, true);
  if (draft.ending) return;
  let ask = first ?? next(draft, openAsks(draft), options);
  // The count of steps also ends a ruleset whose asks never come to a check.
  for (let steps = 0, checks = 0; "kind" in ask && steps < 2 * MOST_CHECKS; steps++) {
    const { entered } = steps ? ({} as Reply) : reply;
    if (ask.kind === "roll") mustBeAttended(draft);
    if (checks && wouldNeedAbsentGM(draft, ask)) return;
    if (steps && (await mustPause(draft, ask))) return;
    const fees = ask.kind === "labour" && steps ? feesOfLabour(draft.project, ask, ask.minutes) : 0;
    if (fees && fees > feesLeft(draft.project)) {
      report.lines.push(text("work.feesAbove", { cost: { money: worthOf(draft.project, fees) } }));
      return;
    }
    const stash = steps && stashNeededFor(draft.context, draft.lead, draft.project, ask);
    if (stash) return void report.lines.push(text("work.stashNeeded", { name: stash.name }));
    if (ask.kind === "roll" && outlasts(draft, ask, options)) {
      bankTime(draft, ask);
      ask = next(draft, openAsks(draft), options);
      continue;
    }
    if (ask.kind === "roll" && (options.held || (entered && !draft.context.sender.isGM))) {
      return rollForApproval(draft, ask, { ...options, checks: options.checks - checks }, entered);
    }
    if (ask.kind === "roll" && !ask.follows) checks++;
    step(draft, await answer(draft, ask, options, steps ? {} : reply));
    kindOfWork(draft.project).endIfDone(draft, true);
    if (checks >= options.checks && !isFollowUp(openAsks(draft)[0])) {
      if (checks === MOST_CHECKS) report.lines.push(text("project.breather", { count: checks }));
      return;
    }
    ask = next(draft, openAsks(draft), options);
  }
  if (Array.isArray(ask)) report.lines.push(...ask);
}
