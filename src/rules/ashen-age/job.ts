import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { JobField, Skill } from "../contract/field";
import type { Job, Situation, Worker } from "../contract/ruleset";
import { FIXED_FIELDS, FIXED_MINUTES_FIELDS, jobFrom, PRICE_FIELDS, type QuoteBuilder } from "../kit/common";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, row, select, type ValuesOf } from "../kit/table";
import { QUALITIES, qualityName } from "./quality";
import { MAX_ML, type Settings } from "./settings";

const RARITIES = ["common", "uncommon", "rare", "very-rare"] as const;
const PACES = ["normal", "fast", "slow"] as const;

export const rarityName = (rarity: string): Text => text(`ashen-age.rarity.${rarity}`);
export const paceName = (pace: string): Text => text(`ashen-age.pace.${pace}`);

const choice = {
  quality: select(QUALITIES, qualityName, "normal", { compare: true, setsQuality: true }),
  pace: select(PACES, paceName, "normal", { compare: true }),
  quantity: integer(1, 1, 10_000),
  buyParts: flag(false, HINT),
};
const item = {
  rarity: select(RARITIES, rarityName, "common"),
  techmantic: flag(),
  consumable: flag(false, { hint: true, describes: "consumable" }),
  dangerous: flag(false, HINT),
  ml: integer(null, 1, MAX_ML, HINT),
};
const crafter = {
  skills: row<Skill[]>("skills", [{ name: "Craft", target: 10 }], { min: 1, max: 10, hint: true }),
  helpers: integer(0, 0, 100, { amend: true, hint: true }),
};
const place = { workshop: flag(false, { amend: true }) };

export type Fields = ValuesOf<typeof choice & typeof item & typeof crafter & typeof place>;
export type JobDraft = QuoteBuilder<Fields>;

/** A named worker, as the job keeps them. */
export type Member = { name: string; role: string; skills: Skill[]; lines: Text[] };

export const MEMBER: Member = { name: "", role: "", skills: [{ name: "", target: 0 }], lines: [{ key: "" }] };

const keyOf = (name: string) => `ashen-age.field.${name}`;

export const FIELDS = [
  ...PRICE_FIELDS,
  ...jobFieldsOf({ choice, item, crafter, place }, keyOf),
  ...FIXED_FIELDS,
  ...FIXED_MINUTES_FIELDS,
];

export const PROFILE = fieldsOf({ ownWorkshop: flag() }, keyOf);

export function fields(job?: Job): JobField[] {
  if (!job) return FIELDS;
  const making = job.task !== "repair";
  const matters: Record<string, boolean> = {
    quality: making,
    dangerous: making,
    buyParts: making && job.quality === "improvised",
    quantity: job.consumable === true || (job.quantity ?? 1) !== 1,
  };
  return FIELDS.filter(({ name }) => matters[name] ?? true).map((field) =>
    field.name === "quality"
      ? { ...field, options: field.options?.filter(({ value }) => value !== "masterwork") }
      : field,
  );
}

function memberOf({ name, role, talents }: Worker, { targetBase }: Settings): Member {
  return {
    name,
    role,
    skills: talents.map((talent) => ({ name: talent.name, target: talent.target ?? targetBase + talent.modifier })),
    lines: talents.flatMap((talent) => talent.lines),
  };
}

export function jobFor(situation: Situation, values: Values): Job {
  const settings = values as Settings;
  const { subject, condition, crew, task } = situation;
  const team = crew.map((worker) => memberOf(worker, settings));
  const job = jobFrom("ashen-age", FIELDS, situation, {
    rarity: subject?.rarity,
    consumable: subject?.consumable,
    ml: subject?.ml ?? settings.unmarkedMl,
    skills: team[0]?.skills,
    helpers: team.filter(({ role }) => role === "assist").length,
    workshop: settings.workshopHere || crew[0]?.profile.ownWorkshop === true,
  });
  // A repair follows the item as it was built, whatever a blueprint aims at.
  if (task === "repair" && condition) Object.assign(job, { condition, quality: condition.built ?? "normal" });
  return { ...job, team: team as Job["team"] };
}
