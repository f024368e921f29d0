import { text, type Text } from "../../core/text";
import type { Bonus, JobField, SettingField } from "../contract/field";
import type { Job, Situation } from "../contract/ruleset";
import { COMMON_SETTINGS, FIXED_FIELDS, jobFrom, type CommonSettings, type QuoteBuilder } from "../kit/common";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, money, row, select, type ValuesOf } from "../kit/table";

export const MAX_UNITS = 1_000_000;

const MAX_CREW = 10_000;
const AMEND = { amend: true };

export const toolsName = (tools: string): Text => text(`assembly.tools.${tools}`);

const item = {
  term: select(["short", "mid", "long"], (term) => text(`assembly.term.${term}`), "short"),
  dr: integer(11, 0, 1000, HINT),
  mr: integer(1, 1, MAX_CREW, HINT),
  wr: integer(5, 1, MAX_UNITS, HINT),
  cost: money(null, HINT),
};
const choice = {
  investedBase: flag(false, AMEND),
  investedFirst: flag(false, AMEND),
  investedSecond: flag(false, AMEND),
  idle: flag(false, { amend: true, hint: true }),
};
const crafter = {
  modifier: integer(0, -1000, 1000, AMEND),
  bonuses: row<Bonus[]>("bonuses", [], { amend: true, hint: true }),
  crew: integer(null, 0, 2 * MAX_CREW, AMEND),
  invested: integer(0, 0, 2 * MAX_CREW, AMEND),
};
const place = {
  hands: integer(0, 0, MAX_CREW, { amend: true, hint: true }),
  tools: select(["adequate", "poor", "good"], toolsName, "adequate", { amend: true, compare: true }),
  fixedTime: integer(null, 1, MAX_UNITS, { amend: true, hint: true, overrides: true }),
};

export type Fields = ValuesOf<typeof item & typeof choice & typeof crafter & typeof place>;
export type JobDraft = QuoteBuilder<Fields>;

export const FIELDS = [
  ...jobFieldsOf({ item, choice, crafter, place }, (name) => `assembly.field.${name}`),
  ...FIXED_FIELDS,
];

const HOUSE = {
  formula: row<string>("formula", "3d6 + @modifier", HINT),
  dayHours: integer(8, 1, 24),
  weekDays: integer(5, 1, 7),
};

export type Settings = ValuesOf<typeof HOUSE> & CommonSettings;

export const SETTINGS: SettingField[] = [
  ...fieldsOf(HOUSE, (name) => `assembly.setting.${name}`, { house: true }),
  ...COMMON_SETTINGS,
];

export function fields(job?: Job): JobField[] {
  if (!job) return FIELDS;
  const crews = job.crew ? Number(job.crew) / Number(job.mr ?? 1) : 1;
  // With a named crew, the counts of a bare job follow from the other fields.
  const matters: Record<string, boolean> = {
    crew: !job.team,
    invested: !job.team,
    investedFirst: crews >= 2,
    investedSecond: crews >= 3,
  };
  return FIELDS.filter(({ name }) => matters[name] ?? true);
}

export function jobFor(situation: Situation): Job {
  const { crew, given } = situation;
  const talent = crew[0]?.talents[0];
  const job = jobFrom("assembly", FIELDS, situation, {
    modifier: talent?.modifier,
    crew: crew.length + (Number(given.hands) || 0),
  });
  const lines = talent && talent.modifier === job.modifier ? talent.lines : [];
  return { ...job, team: { named: crew.length, lines } as Job["team"] };
}
