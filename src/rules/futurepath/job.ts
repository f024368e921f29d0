import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { JobField } from "../contract/field";
import type { Job, Situation, Worker } from "../contract/ruleset";
import { readFields } from "../contract/values";
import { FIXED_FIELDS, FIXED_MINUTES_FIELDS, jobFrom, PRICE_FIELDS, type QuoteBuilder } from "../kit/common";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, select, type Row, type ValuesOf } from "../kit/table";
import { kitAmong } from "./materials";
import {
  CATEGORIES,
  categoryName,
  disciplineName,
  DISCIPLINES,
  HELP,
  KITS,
  MAX_LEVEL,
  MAX_MASTERWORK,
  MAX_UP_TECH,
  sizeName,
  SIZES,
  usualDiscipline,
  type Discipline,
} from "./tables";
import { MAX_SCARS } from "./wear";

const level = integer(0, 0, MAX_LEVEL);
const standing = { modifier: integer(0, -100, 100, HINT), advantageLevel: integer(1, 1, MAX_LEVEL), branch: level };
const numbers = { rank: level, ...standing, kit: select(KITS, (kit) => text(`futurepath.kit.${kit}`), "normal") };

const choice = {
  masterwork: integer(0, 0, MAX_MASTERWORK, { setsQuality: true }),
  upTech: integer(0, 0, MAX_UP_TECH, { setsQuality: true }),
  advanced: flag(false, HINT),
  scars: integer(1, 1, MAX_SCARS),
  jerryRig: flag(false, HINT),
  help: select(HELP, (help) => text(`futurepath.help.${help}`), "none", { compare: true }),
  hirelings: integer(0, 0, 50, { amend: true, hint: true }),
  halfDays: flag(false, { amend: true, hint: true }),
  hireWorkshop: flag(true, HINT),
};
const item = {
  category: select(CATEGORIES, categoryName, "gear", { describes: "category" }),
  discipline: select(DISCIPLINES, disciplineName, null),
  size: select(SIZES, sizeName, "medium"),
  heavy: flag(),
  holdsPerson: flag(false, HINT),
  needsAdvanced: flag(),
  days: integer(null, 0, 1e6, HINT),
  dc: integer(null, 1, 100, HINT),
  itemRank: level,
  procure: integer(0, 0, 999),
};
// A bare job that asks to jerry-rig is taken to have the feat.
const crafter = { ...numbers, jerryRigging: flag(true), ownWorkshop: flag(), crew: integer(1, 1, 100) };
const place = { workshop: flag() };

export type Fields = ValuesOf<typeof choice & typeof item & typeof crafter & typeof place>;
export type JobDraft = QuoteBuilder<Fields>;

/** One worker's standing in the skill that the job calls for. */
export type Member = ValuesOf<typeof numbers> & { name: string };

const keyOf = (name: string) => `futurepath.field.${name}`;
const ranks = Object.fromEntries(DISCIPLINES.map((name) => [name, level])) as Record<Discipline, Row<number>>;
const profile = { ...ranks, ...standing, jerryRigging: flag(), ownWorkshop: flag() };

export const PROFILE = fieldsOf(profile, keyOf);
export const MEMBER_FIELDS = fieldsOf(numbers, keyOf);
export const FIELDS = [
  ...PRICE_FIELDS,
  ...jobFieldsOf({ choice, item, crafter, place }, keyOf),
  ...FIXED_FIELDS,
  ...FIXED_MINUTES_FIELDS,
];

const MAKING_ONLY = [
  "masterwork",
  "upTech",
  "halfDays",
  "heavy",
  "days",
  "itemRank",
  "procure",
  "branch",
  "workshop",
  "ownWorkshop",
  "hireWorkshop",
];
const REPAIR_ONLY = ["scars", "jerryRig", "jerryRigging"];

export function fields(job?: Job): JobField[] {
  if (!job) return FIELDS;
  const repair = job.task === "repair";
  const idle = [...(repair ? MAKING_ONLY : REPAIR_ONLY)];
  if (job.team) idle.push("crew");
  if (job.ownWorkshop || !(job.workshop || job.hireWorkshop === false)) idle.push("hireWorkshop");
  return FIELDS.filter(({ name }) => !idle.includes(name)).map((field) =>
    // Rule 23: only Aid can help a repair.
    repair && field.name === "help" ? { ...field, options: field.options?.slice(0, 2) } : field,
  );
}

function standingOf({ name, profile: stored, carries }: Worker, discipline: Discipline) {
  const own = readFields(PROFILE, stored).values as ValuesOf<typeof profile>;
  const { modifier, advantageLevel, branch, jerryRigging, ownWorkshop } = own;
  const kit = kitAmong(carries, discipline);
  return { name, rank: own[discipline], modifier, advantageLevel, branch, kit, jerryRigging, ownWorkshop };
}

export function jobFor(situation: Situation, settings: Values): Job {
  const { task, subject, condition, crew, given } = situation;
  const discipline =
    DISCIPLINES.find((name) => name === given.discipline) ?? usualDiscipline(given.category ?? subject?.category);
  const team = crew.map((worker) => standingOf(worker, discipline));
  const size = Math.max(1, team.length) + (Number(given.hirelings) || 0);
  const levels = condition && { masterwork: condition.masterwork ?? 0, upTech: condition.upTech ?? 0 };
  const job = jobFrom("futurepath", FIELDS, situation, {
    ...team[0],
    ...levels,
    discipline,
    category: subject?.category,
    size: SIZES.find((name) => name === subject?.size),
    heavy: subject?.heavy,
    scars: condition?.scars || 1,
    crew: size,
    help: size > 1 ? "aid" : "none",
    workshop: team[0]?.ownWorkshop || (settings.workshopHere && given.hireWorkshop !== false),
  });
  // A repair follows the item's own levels, whatever a blueprint aims at.
  return { ...job, team, ...(task !== "craft" && condition && { condition }), ...(task === "repair" && levels) };
}
