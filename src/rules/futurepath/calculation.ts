import type { Values } from "../../core/json";
import { fromCoins, roundUp, toCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { Job, Outcome, Quote, Refusal, Task } from "../contract/ruleset";
import { QuoteBuilder, remembered } from "../kit/common";
import { formulaOf, outcomeOdds } from "./check";
import { checkPlace, checkSkill, crewOf, type Crew } from "./crew";
import { FIELDS, type JobDraft } from "./job";
import { materials, stockOf, unitOf } from "./materials";
import type { Settings } from "./settings";
import { BASE_DC, categoryName, usualDiscipline } from "./tables";
import { crewTime, scheduleOf, span, spareDays } from "./time";
import { isDestroyed, NEW_CONDITION, readCondition, type Condition } from "./wear";

export const TASKS: Task[] = ["craft", "repair", "improve"];

const DC_PER_LEVEL = 4;
const JERRY_RIG_DC = 6;

/** The item before the work. A bare job names none, so take a plain one with just the scars to be removed. */
function itemOf(draft: JobDraft): Condition {
  const { task, scars, masterwork, upTech } = draft.job;
  const stored = task === "craft" ? undefined : draft.extra("condition", readCondition);
  if (stored && isDestroyed(stored)) draft.unmet("rules.destroyed");
  if (task === "repair") {
    if (stored?.scars === 0) draft.refuse("rules.undamaged");
    else if (stored && scars > stored.scars) draft.refuse("futurepath.unmet.scars", { count: stored.scars });
    return stored ?? { ...NEW_CONDITION, scars, masterwork, upTech };
  }
  const item = stored ?? NEW_CONDITION;
  const gains = [masterwork - item.masterwork, upTech - item.upTech];
  if (task === "improve" && (Math.min(...gains) < 0 || Math.max(...gains) === 0)) {
    draft.refuse("futurepath.unmet.noGain", { masterwork: item.masterwork, upTech: item.upTech });
  }
  return item;
}

/** Rules 7, 10 and 22: the item once the work has succeeded. */
function productOf(draft: JobDraft, item: Condition): Condition {
  const { task, scars, masterwork, upTech, procure } = draft.job;
  if (task === "repair") return { ...item, scars: item.scars - scars };
  const first = masterwork > 0 && !item.masterwork;
  if (first) draft.say("other", 7, "futurepath.line.procure");
  return { ...item, masterwork, upTech, procure: (item.procure || procure) + Number(first) };
}

/** Rules 9, 10, 22 and 24. */
function billOf(draft: JobDraft, item: Condition, advanced: boolean, settings: Settings): number {
  const { task, masterwork, upTech, scars, jerryRig } = draft.job;
  const plain = draft.job.price ?? 0;
  const levels = masterwork + upTech;
  const times = task === "improve" ? levels - item.masterwork - item.upTech : 1 + levels;
  const price = { money: plain * times };
  if (task === "repair" && jerryRig) {
    draft.say("materials", 24, "futurepath.line.jerryRig");
    return draft.bill(0);
  }
  if (task === "improve") draft.say("materials", 10, "futurepath.line.difference", { count: times, price });
  else if (levels) draft.say("materials", 10, "futurepath.line.levels", { count: levels, price });

  let cost = price.money;
  if (task !== "repair" || settings.repairFromBill) {
    cost /= advanced ? 2 : 3;
    draft.say("materials", 9, advanced ? "futurepath.line.advanced" : "futurepath.line.normal", {
      price,
      cost: draft.cost(cost),
    });
  }
  if (task === "repair") {
    const basis = draft.cost(cost);
    cost = (cost * scars) / 10;
    draft.say("materials", 22, "futurepath.line.repair", { basis, count: scars, cost: draft.cost(cost) });
  }
  return draft.bill(cost);
}

/** Rules 6, 22 and 24. */
function dcOf(draft: JobDraft): number {
  const { task, category, dc: own, masterwork, upTech, jerryRig, jerryRigging } = draft.job;
  let dc = own ?? BASE_DC[category];
  draft.say("difficulty", 6, own ? "futurepath.line.ownDc" : "futurepath.line.dc", {
    category: categoryName(category),
    dc,
  });
  const rise = DC_PER_LEVEL * (masterwork + upTech);
  if (rise) draft.say("difficulty", 6, "futurepath.line.levelDc", { masterwork, upTech, rise });
  if (task === "repair" && jerryRig) {
    if (!jerryRigging) draft.unmet("futurepath.unmet.feat");
    draft.say("difficulty", 24, "futurepath.line.jerryRigDc", { rise: JERRY_RIG_DC });
    dc += JERRY_RIG_DC;
  }
  return draft.difficulty(dc + rise);
}

/** Rule 19: how many of a team must pass. */
export function passesNeeded(size: number, { teamShare }: Settings): number {
  return roundUp((size * teamShare) / 100);
}

/** Rule 15, and the hirelings: what each day of work costs, in coins. */
function dailyCosts(draft: JobDraft, { hirelings }: Crew, hired: boolean, days: number, settings: Settings) {
  const { workshopFee, hirelingWage } = settings;
  const fee = hired ? toCoins(workshopFee, draft.job.coin) : 0;
  const wages = toCoins(hirelings * hirelingWage, draft.job.coin);
  if (fee) draft.say("fees", 15, "futurepath.line.fee", { fee: { money: workshopFee }, count: days });
  if (wages)
    draft.say("fees", undefined, "futurepath.line.wages", { hirelings, wage: { money: hirelingWage }, count: days });
  if (!Number.isSafeInteger((fee + wages) * days)) draft.refuse("rules.tooDear");
  return { fee, wages };
}

function work(source: Job, values: Values) {
  const settings = values as Settings;
  const draft: JobDraft = new QuoteBuilder(source, FIELDS, TASKS);
  const { job } = draft;
  const making = job.task !== "repair";
  const discipline = job.discipline ?? usualDiscipline(job.category);
  const workshop = making && job.workshop && (job.ownWorkshop || job.hireWorkshop);

  const item = itemOf(draft);
  const masterwork = making && job.masterwork > item.masterwork ? job.masterwork : 0;
  const crew = crewOf(draft, settings);
  checkSkill(draft, crew, discipline, masterwork, settings);
  if (making) checkPlace(draft, discipline, workshop);

  if (masterwork) draft.say("materials", 2, "futurepath.line.masterworkMaterials");
  else if (job.needsAdvanced) draft.say("materials", 9, "futurepath.line.needsAdvanced");
  const advanced = job.advanced || job.needsAdvanced || masterwork > 0;
  const needs = stockOf(discipline, advanced);
  const bill = billOf(draft, item, advanced, settings);
  const units = Number(((bill * job.coin) / unitOf(needs).worth).toPrecision(4));
  if (bill) draft.say("materials", 8, "futurepath.line.units", { units, kind: materials.name(needs) });
  const dc = dcOf(draft);

  const { help, members, named, rollers, aids } = crew;
  const size = members.length;
  const schedule = scheduleOf(draft, workshop, settings);
  const minutes = crewTime(schedule, help, size);
  const time = span(minutes, schedule.day);
  if (job.fixedTime) draft.say("duration", undefined, "rules.fixed", { value: time });
  else if (minutes !== schedule.base)
    draft.say("duration", 17, `futurepath.line.crew.${minutes === schedule.floor ? "floor" : help}`, { size, time });
  const halfDays = making && job.halfDays && minutes >= schedule.day;
  const dayMinutes = schedule.day / (halfDays ? 2 : 1);
  const days = Math.ceil(minutes / dayMinutes);
  if (halfDays) draft.say("duration", 13, "futurepath.line.halfDays", { days });
  else if (minutes >= dayMinutes && help !== "share")
    draft.say("other", 13, "futurepath.line.tiring", { hours: settings.dayHours });
  const rule = { none: 11, aid: 18, share: 19, shifts: 19, divide: 20 }[help];
  draft.say("checks", rule, `futurepath.line.checks.${help}`, { size, aids, needed: passesNeeded(size, settings) });

  const spare = help === "divide" ? 0 : spareDays(schedule, minutes);
  const known = new Map<string, [Outcome, number][]>();
  const odds = (formula: string) => {
    if (!known.has(formula)) known.set(formula, outcomeOdds(formula, dc, spare));
    return known.get(formula);
  };
  return {
    ...dailyCosts(draft, crew, workshop && !job.ownWorkshop, days, settings),
    draft,
    job,
    settings,
    discipline,
    needs,
    bill,
    dc,
    help,
    size,
    named,
    rollers,
    aids,
    schedule,
    minutes,
    halfDays,
    dayMinutes,
    days,
    odds,
    formulas: members.map((member) => formulaOf(member, aids)),
    product: productOf(draft, item),
  };
}

export type Calculation = ReturnType<typeof work>;

export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, bill, needs, fee, wages, minutes, dayMinutes, days, rollers, dc } = work(source, settings);
  return draft.quote({
    materials: fromCoins(bill, job.coin),
    needs,
    fees: fromCoins((fee + wages) * days, job.coin),
    duration: minutes % dayMinutes ? { value: minutes, unit: "minutes" } : { value: days, unit: "days" },
    checks: rollers,
    difficulty: dc,
    difficultyLabel: text("futurepath.difficulty", { dc }),
    quantity: 1,
  });
}
