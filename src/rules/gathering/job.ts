import type { Values } from "../../core/json";
import { range } from "../../core/numbers";
import { text } from "../../core/text";
import type { FindRow, Job, Quote, Refusal, Situation } from "../contract/ruleset";
import { jobFrom, like, QuoteBuilder, remembered } from "../kit/common";
import { DAY_MINUTES } from "../kit/days";
import {
  CHECK_FIELDS,
  CHECK_SETTINGS,
  difficultyOf,
  ROLLER,
  rollerOf,
  skillCheck,
  UNSKILLED,
  type CheckFields,
  type CheckSettings,
  type SkillCheck,
} from "../kit/skill-check";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, type ValuesOf } from "../kit/table";

const MOST_ATTEMPTS = 1000;

const keyOf = (name: string): string => `gathering.field.${name}`;
const choice = { attempts: integer(1, 1, MOST_ATTEMPTS) };
const item = { minutes: integer(60, 0, 1e7), every: flag() };
const HOUSE = { helperBonus: integer(2, 0, 20, HINT), mostHelpers: integer(2, 0, 20) };

export const FIELDS = [...jobFieldsOf({ choice, item }, keyOf), ...CHECK_FIELDS];
export const SETTINGS = [...CHECK_SETTINGS, ...fieldsOf(HOUSE, keyOf, { house: true })];
export type Settings = ValuesOf<typeof HOUSE> & CheckSettings;
type Fields = ValuesOf<typeof choice & typeof item> & CheckFields;

const FIND: FindRow = { label: { key: "" }, weight: 1, count: "" };

export function jobFor(situation: Situation): Job {
  const job = jobFrom("gathering", FIELDS, situation, {});
  const team = situation.crew.flatMap(({ talents }) => talents.slice(0, 1)).map(rollerOf);
  return { ...job, team, finds: situation.finds ?? [] };
}

/** Every row with its own check, the easiest first. One with no check is always found. */
function ladderOf(checks: (SkillCheck | undefined)[]): { row: number; check?: SkillCheck }[] {
  const hardness = (check?: SkillCheck): number => (check ? check.against * (check.under ? -1 : 1) : -Number.MAX_VALUE);
  return checks.map((check, row) => ({ row, check })).sort((a, b) => hardness(a.check) - hardness(b.check));
}

function work(source: Job, given: Values) {
  const settings = given as Settings;
  const draft = new QuoteBuilder<Fields>(source, FIELDS);
  const { job } = draft;
  const [lead = UNSKILLED, ...helpers] = draft.extra("team", like([ROLLER])) ?? [];
  const finds = draft.extra("finds", like([FIND])) ?? [];
  if (!finds.length) draft.refuse("gathering.noFinds");

  const counted = Math.min(helpers.length, settings.mostHelpers);
  const bonus = counted * settings.helperBonus;
  const checkAgainst = (dc: number | null): SkillCheck | undefined =>
    skillCheck({ skill: job.skill, dc }, job.skill ? lead : UNSKILLED, settings, bonus);
  const ladder = job.every ? ladderOf(finds.map(({ dc }) => checkAgainst(dc ?? job.dc))) : undefined;
  const check = ladder ? ladder.find((rung) => rung.check)?.check : checkAgainst(job.dc);
  draft.say("duration", undefined, "gathering.line.time", { time: { minutes: job.minutes, day: DAY_MINUTES } });
  draft.lines.push(...(check?.lines ?? []));
  if (check && bonus)
    draft.say("skill", undefined, "gathering.line.helpers", { count: counted, bonus: { signed: bonus } });
  const usual = check ? "gathering.line.draws" : "gathering.line.noCheck";
  draft.say("other", undefined, ladder ? "gathering.line.every" : usual);
  if (check && helpers.length > counted) draft.warnings.push(text("rules.spareHelpers", { max: counted }));
  if (!check && helpers.length) draft.warnings.push(text("gathering.idleHelpers"));
  return { draft, job, settings, finds, check, ladder, workers: range(helpers.length + 1) };
}

export type Calculation = ReturnType<typeof work>;
export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, check } = work(source, settings);
  return draft.quote({
    materials: 0,
    needs: "coins",
    fees: 0,
    duration: { value: job.minutes * job.attempts, unit: "minutes" },
    checks: check ? job.attempts : 0,
    ...difficultyOf(check),
    quantity: 1,
  });
}
