import type { Values } from "../../core/json";
import { fromCoins, roundUp } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import type { Job, Outcome, Quote, Refusal, Task } from "../contract/ruleset";
import { like, QuoteBuilder, remembered } from "../kit/common";
import { formulaOdds } from "../kit/dice";
import { readCondition, type Condition } from "./condition";
import { FIELDS, MEMBER, paceName, rarityName, type JobDraft, type Member } from "./job";
import { levelOf, qualityName } from "./quality";
import { priceFactor, type Settings } from "./settings";

export const TASKS: Task[] = ["craft", "repair"];
export const DAY_MINUTES = 600;

const MAX_BATCH = 50;
const RARITY_DICE = { common: 3, uncommon: 4, rare: 5, "very-rare": 6 };
const QUALITY_DICE = { improvised: -2, poor: -1, normal: 0, fine: 1, excellent: 2, masterwork: 2 };
const PACE = { normal: { dice: 0, time: 1 }, fast: { dice: 2, time: 1 / 2 }, slow: { dice: -1, time: 2 } };

function checkRequirements(draft: JobDraft, condition: Condition | undefined): void {
  const { task, quality, quantity, consumable } = draft.job;
  if (task === "craft" && quality === "masterwork") draft.unmet("ashen-age.unmet.masterwork");
  if (quantity > 1 && !consumable) draft.unmet("ashen-age.unmet.single");
  if (quantity > MAX_BATCH && consumable) draft.unmet("ashen-age.unmet.batch", { max: MAX_BATCH });
  if (task !== "repair" || !condition) return;
  if (condition.destroyed) draft.unmet("rules.destroyed");
  else if (levelOf(condition.current) >= levelOf(condition.built)) draft.refuse("rules.undamaged");
}

/** Rules 5, 8 and 17. `price` is of one unit at its quality. */
function billOf(draft: JobDraft, price: number, scrounged: boolean, settings: Settings): number {
  const { task, quantity } = draft.job;
  if (scrounged) {
    draft.say("materials", 8, "ashen-age.line.scrounged", { worth: { percent: settings.scroungedWorth } });
    if (!settings.canScrounge) draft.unmet("ashen-age.unmet.scrounge");
    return draft.bill(0);
  }
  const cost = (price * quantity) / (task === "repair" ? 10 : 2);
  const values = { price: { money: price }, count: quantity, cost: draft.cost(cost) };
  if (task === "repair") draft.say("materials", 17, "ashen-age.line.repairParts", values);
  else draft.say("materials", 5, "ashen-age.line.parts", values);
  return draft.bill(cost);
}

/** Rule 8: improvised work counts against a limit, and is worth no more than a multiple of its parts. */
function limitImprovised(
  draft: JobDraft,
  bill: number,
  settings: Settings,
): Pick<Quote, "allowance"> & { partsShare: number | null } {
  const { task, quality, quantity, price, coin } = draft.job;
  const worth = (price ?? 0) * quantity;
  if (task !== "craft" || quality !== "improvised" || !worth) return { partsShare: null };
  const limit = settings.scroungeLimit;
  const request = text("ashen-age.improvisedRequest", { limit: { money: limit } });
  if (worth > limit) draft.requests.push(request);
  const paid = fromCoins(bill, coin);
  const most = { money: paid * settings.improvisedWorth };
  if (bill) draft.say("materials", 8, "ashen-age.line.improvisedWorth", { most });
  return { allowance: { worth, limit, request }, partsShare: paid / worth };
}

/** Rules 9, 10, 13 to 15 and 18. */
function timeOf(draft: JobDraft, price: number, settings: Settings): { minutes: number; checks: number } {
  const { task, quality, pace, quantity, skills, fixedTime } = draft.job;
  const repair = task === "repair";
  const omn = price / settings.omn / (repair ? 10 : 1);
  const perHour = !repair && quality === "improvised" ? 100 : 10;
  const unpaced = (omn * quantity * 60) / perHour;
  const exact = fixedTime ?? unpaced * PACE[pace].time;
  const minutes = Math.max(1, roundUp(exact));

  const values = { omn: Number((omn * quantity).toPrecision(10)), perHour, time: { minutes: roundUp(unpaced) } };
  if (repair) draft.say("duration", 18, "ashen-age.line.repairTime", values);
  else draft.say("duration", 9, "ashen-age.line.time", values);
  if (fixedTime) draft.say("duration", undefined, "rules.fixed", { value: { minutes } });
  else if (pace !== "normal") draft.say("duration", 10, `ashen-age.line.pace.${pace}`, { time: { minutes } });
  if (!Number.isSafeInteger(minutes)) draft.refuse("rules.tooLong");

  const needed = Math.max(1, roundUp(exact / quantity / DAY_MINUTES));
  const checks = Math.ceil(needed / skills.length) * skills.length;
  draft.say("checks", 13, "ashen-age.line.checks", { count: needed });
  if (quantity > 1) draft.say("checks", 15, "ashen-age.line.batch", { quantity });
  if (skills.length > 1) {
    draft.say("checks", 14, "ashen-age.line.skills", { skills: skills.length, each: checks / skills.length, checks });
  }
  return { minutes, checks };
}

/** Rules 11, 12 and 19. */
function diceOf(draft: JobDraft): number {
  const { task, rarity, techmantic, quality, pace, workshop } = draft.job;
  let dice = RARITY_DICE[rarity];
  draft.say("difficulty", 11, "ashen-age.line.rarity", { rarity: rarityName(rarity), dice });
  const changes: [rule: number, cause: Text, dice: number][] = [
    [11, text("ashen-age.field.techmantic.label"), techmantic ? 1 : 0],
    [12, text("ashen-age.cause.pace", { pace: paceName(pace) }), PACE[pace].dice],
    [12, text("ashen-age.cause.quality", { quality: qualityName(quality) }), QUALITY_DICE[quality]],
    [12, text("ashen-age.field.workshop.label"), workshop ? -1 : 0],
    [19, text("ashen-age.cause.repair"), task === "repair" ? -1 : 0],
  ];
  for (const [rule, cause, signed] of changes) {
    if (signed) draft.say("difficulty", rule, "ashen-age.line.dice", { cause, dice: { signed } });
    dice += signed;
  }
  if (dice < 1) draft.say("difficulty", 12, "ashen-age.line.floor");
  return draft.difficulty(Math.max(1, dice));
}

/** Rules 3, 4 and 14: for each skill, who may roll it and against what, best first. */
function turnsOf(draft: JobDraft, team: Member[], settings: Settings) {
  const { skills, helpers } = draft.job;
  const count = Math.min(helpers, settings.maxHelpers);
  const bonus = count * settings.assistBonus;
  const assistants = team.flatMap(({ role }, who) => (role === "assist" ? [who] : [])).slice(0, count);
  const [lead] = team;
  // The system's sums explain the lead's own targets, not ones typed over them.
  if (lead && skills.every(({ target }, index) => target === lead.skills[index]?.target)) {
    for (const line of lead.lines) draft.say("skill", undefined, line.key, line.values);
  }
  if (count) draft.say("skill", 4, "ashen-age.line.helpers", { count, bonus: { signed: bonus } });
  if (helpers > count) draft.warnings.push(text("rules.spareHelpers", { max: count }));

  return skills.map(({ name: skill, target }, index) => {
    const rollers = [{ who: 0, target: target + bonus }];
    draft.say("skill", 3, "ashen-age.line.target", { skill, target: target + bonus, margin: settings.criticalMargin });
    team.forEach((member, who) => {
      const own = member.skills.find(({ name }) => name === skill) ?? member.skills[index];
      if (member.role !== "share" || !own) return;
      rollers.push({ who, target: own.target + bonus });
      draft.say("skill", 14, "ashen-age.line.sharer", { name: member.name, skill, target: own.target + bonus });
    });
    rollers.sort((a, b) => b.target - a.target);
    return { skill, rollers: rollers.map((roller) => ({ ...roller, workers: [roller.who, ...assistants] })) };
  });
}

export function outcomeOf(total: number, target: number, { criticalMargin }: Settings): Outcome {
  if (total <= target) return { id: target - total >= criticalMargin ? "critical-success" : "success" };
  return { id: total - target >= criticalMargin ? "critical-failure" : "failure" };
}

function work(source: Job, values: Values) {
  const settings = values as Settings;
  const draft: JobDraft = new QuoteBuilder(source, FIELDS, TASKS);
  const { job } = draft;
  const condition = draft.extra("condition", readCondition);
  checkRequirements(draft, condition);

  const factor = priceFactor(job.quality, settings);
  const price = (job.price ?? 0) * factor;
  if (factor !== 1) {
    draft.say("materials", 2, "ashen-age.line.price", {
      quality: qualityName(job.quality),
      factor,
      price: { money: price },
    });
  }
  const scrounged = job.task === "craft" && job.quality === "improvised" && !job.buyParts;
  const bill = billOf(draft, price, scrounged, settings);
  const improvised = limitImprovised(draft, bill, settings);
  const ml = job.ml ?? settings.unmarkedMl;
  if (bill) draft.say("materials", 6, "ashen-age.line.ml", { ml });
  const time = timeOf(draft, price, settings);
  const dice = diceOf(draft);
  const turns = turnsOf(draft, draft.extra("team", like([MEMBER])) ?? [], settings);
  for (const { skill, rollers } of turns) {
    if (rollers.every(({ target }) => target < dice)) draft.warnings.push(text("ashen-age.hopeless", { skill, dice }));
  }
  if (job.dangerous && job.task === "craft") draft.say("other", 16, "ashen-age.line.dangerous");

  const formula = `${dice}d${settings.dieFaces}`;
  const known = new Map<number, [Outcome, number][] | undefined>();
  const odds = (target: number) => {
    const judge = (total: number): Outcome => outcomeOf(total, target, settings);
    if (!known.has(target)) known.set(target, formulaOdds(formula, judge));
    return known.get(target);
  };
  return { draft, job, settings, condition, scrounged, ...improvised, bill, ml, ...time, dice, formula, turns, odds };
}

export type Calculation = ReturnType<typeof work>;

export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, bill, ml, minutes, checks, dice, allowance } = work(source, settings);
  return draft.quote({
    materials: fromCoins(bill, job.coin),
    needs: { kind: "parts", grade: ml },
    fees: 0,
    duration: { value: minutes, unit: "minutes" },
    checks,
    difficulty: dice,
    difficultyLabel: text("ashen-age.difficulty", { dice }),
    quantity: job.quantity,
    ...(allowance && { allowance }),
  });
}
