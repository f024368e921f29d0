import { isRecord, type Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { JobField, SettingField } from "../contract/field";
import type { Job, Situation } from "../contract/ruleset";
import {
  COMMON_SETTINGS,
  FIXED_FIELDS,
  FIXED_MINUTES_FIELDS,
  jobFrom,
  PRICE_FIELDS,
  type CommonSettings,
  type QuoteBuilder,
} from "../kit/common";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, money, select, type ValuesOf } from "../kit/table";
import { SETTLEMENT_SETTINGS } from "./earn-income";
import { memberOf, readFacts, type Facts, type Member } from "./facts";
import { modifierFor } from "./modifier";
import { RANKS } from "./tables";

const RARITIES = ["common", "uncommon", "rare", "unique"] as const;
const FINISHES = ["decide", "pay", "work"] as const;

export const rarityName = (rarity: string): Text => text(`pathfinder-2e.rarity.${rarity}`);
export const rankName = (rank: number): Text => text(`pathfinder-2e.rank.${RANKS[rank] ?? "untrained"}`);

const choice = {
  quantity: integer(1, 1, 10_000),
  finish: select(FINISHES, (finish) => text(`pathfinder-2e.finish.${finish}`), "decide"),
  assurance: flag(false, { amend: true, hint: true }),
};
const item = {
  level: integer(0, 0, 30),
  rarity: select(RARITIES, rarityName, "common"),
  consumable: flag(false, { describes: "consumable" }),
  bundle: integer(1, 1, 10_000, HINT),
  replaces: money(0),
  moving: flag(),
};
const crafter = {
  crafterLevel: integer(1, -1, 30),
  rank: integer(1, 0, 4, HINT),
  modifier: integer(0, -100, 100, { amend: true }),
  formula: flag(),
};
const place = { withoutLevel: flag(false, { overrides: true }) };

export type Fields = ValuesOf<typeof choice & typeof item & typeof crafter & typeof place>;
export type JobDraft = QuoteBuilder<Fields>;

const keyOf = (name: string) => `pathfinder-2e.field.${name}`;

export const FIELDS = [
  ...PRICE_FIELDS,
  ...jobFieldsOf({ choice, item, crafter, place }, keyOf),
  ...FIXED_FIELDS,
  ...FIXED_MINUTES_FIELDS,
];

const HOUSE = { dayHours: integer(8, 1, 24) };
const OPTIONS = { aidDC: integer(15, 1, 100, HINT) };

export type Settings = ValuesOf<typeof HOUSE & typeof OPTIONS> & CommonSettings;

export const SETTINGS: SettingField[] = [
  ...fieldsOf(OPTIONS, keyOf),
  ...fieldsOf(HOUSE, keyOf, { house: true }),
  ...COMMON_SETTINGS,
  ...SETTLEMENT_SETTINGS,
];

export function fields(job?: Job): JobField[] {
  if (!job) return FIELDS;
  const making = job.task !== "repair";
  const isRune = Boolean(readFacts(job.facts)?.rune || job.replaces || job.moving);
  const isBatch = job.consumable === true || Number(job.bundle) > 1 || Number(job.quantity) > 1;
  const matters: Record<string, boolean> = {
    price: making,
    assurance: Array.isArray(job.team) && job.team.some((member) => isRecord(member) && "assured" in member),
    quantity: making && isBatch,
    finish: making && job.moving !== true,
    consumable: making && !isRune,
    bundle: making && isBatch,
    replaces: making && isRune,
    moving: making && isRune,
    crafterLevel: making,
    formula: making,
  };
  return FIELDS.filter(({ name }) => matters[name] ?? true);
}

function itemValues(facts: Facts, making: boolean): Partial<Values> {
  const { rune, spell, withoutLevel } = facts;
  const product = making ? (rune ?? spell) : null;
  const bundle = making && !product ? facts.bundle : 1;
  return {
    price: product?.price,
    level: product?.level ?? facts.level,
    rarity: product?.rarity ?? facts.rarity,
    bundle,
    quantity: bundle,
    withoutLevel,
    ...(making && rune && { consumable: false, replaces: rune.replaces?.price, moving: rune.movedFrom !== null }),
  };
}

function leadValues(lead: Member, making: boolean): Values {
  const modifier = modifierFor(lead, making ? "craft" : "repair");
  return { crafterLevel: lead.level, rank: lead.rank, modifier, formula: lead.hasFormula };
}

export function jobFor(situation: Situation): Job {
  const { subject, crew, task } = situation;
  const making = task !== "repair";
  const facts = readFacts(subject?.facts);
  const team = crew.map(memberOf);
  const job = jobFrom("pathfinder-2e", FIELDS, situation, {
    consumable: subject?.consumable,
    ...(facts && itemValues(facts, making)),
    ...(team[0] && leadValues(team[0], making)),
  });
  const spoils = situation.recipe?.outputs.some(({ role }) => role === "failure");
  return {
    ...job,
    team: team as Job["team"],
    ...(subject?.facts && { facts: subject.facts }),
    ...(spoils && { recipe: { spoils } }),
  };
}
