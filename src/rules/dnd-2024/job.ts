import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { JobField, SettingField } from "../contract/field";
import type { Job, Situation } from "../contract/ruleset";
import {
  COMMON_SETTINGS,
  FIXED_FIELDS,
  FIXED_MINUTES_FIELDS,
  jobFrom,
  PRICE_FIELDS,
  type QuoteBuilder,
} from "../kit/common";
import { fieldsOf, flag, HINT, integer, jobFieldsOf, money, select, type ValuesOf } from "../kit/table";
import { consumedCost, memberOf, readFacts, type Facts } from "./facts";
import { RARITIES } from "./tables";

const KINDS = ["mundane", "healing", "scroll", "magic"] as const;
const SOURCES = ["gm", "city", "settlement", "always"] as const;

export const rarityName = (rarity: string): Text => text(`dnd-2024.rarity.${rarity}`);

const sourceOfMaterials = select(SOURCES, (source) => text(`dnd-2024.source.${source}`), "gm", HINT);

const choice = { quantity: integer(1, 1, 10_000) };
const item = {
  kind: select(KINDS, (kind) => text(`dnd-2024.kind.${kind}`), "mundane"),
  rarity: select(RARITIES, rarityName, null),
  consumable: flag(false, { describes: "consumable" }),
  per: integer(1, 1, 1000, HINT),
  spellLevel: integer(0, 0, 9),
  components: money(null, HINT),
  base: money(null, HINT),
};
const crafter = { crew: integer(1, 1, 100, { amend: true, hint: true }) };
const place = {
  sourceOfMaterials,
  borrowed: flag(false, { amend: true, hint: true }),
  crewAllowed: integer(null, 1, 100, { amend: true, hint: true, overrides: true }),
};

export type Fields = ValuesOf<typeof choice & typeof item & typeof crafter & typeof place>;
export type JobDraft = QuoteBuilder<Fields>;

const keyOf = (name: string) => `dnd-2024.field.${name}`;

export const FIELDS = [
  ...PRICE_FIELDS,
  ...jobFieldsOf({ choice, item, crafter, place }, keyOf),
  ...FIXED_FIELDS.filter(({ type }) => type === "money"),
  ...FIXED_MINUTES_FIELDS,
];

export const SETTINGS: SettingField[] = [
  ...fieldsOf({ sourceOfMaterials }, keyOf, { place: true }),
  ...COMMON_SETTINGS,
];

export function fields(job?: Job): JobField[] {
  if (!job) return FIELDS;
  const { kind = "mundane" } = job;
  const isMagic = kind === "magic";
  const matters: Record<string, boolean> = {
    price: kind === "mundane",
    spellLevel: kind === "scroll",
    components: kind === "scroll",
    rarity: isMagic,
    consumable: isMagic,
    per: isMagic && job.consumable === true,
    base: isMagic,
    sourceOfMaterials: isMagic,
  };
  return FIELDS.filter(({ name }) => matters[name] ?? true);
}

/** Rule 11. The game system writes "veryRare". */
function rarityOf({ enchantment, rarity }: Facts): string | undefined {
  const written = (enchantment?.rarity || rarity)?.replace("veryRare", "very-rare");
  return RARITIES.find((known) => known === written);
}

function itemValues(facts: Facts): Partial<Values> {
  const { spell, base, enchantment } = facts;
  const ownKind = enchantment ? "magic" : facts.kind;
  return {
    kind: spell ? "scroll" : ownKind,
    rarity: rarityOf(facts),
    consumable: facts.consumable,
    per: facts.per,
    // Fewer pieces would cost as much, but the crafter may have fewer to supply.
    quantity: base?.supplied ? 1 : facts.per,
    spellLevel: spell?.level,
    components: spell && consumedCost(facts),
    base: base?.supplied ? 0 : (base?.price ?? facts.basePrice),
  };
}

export function jobFor(situation: Situation, settings: Values): Job {
  const { subject, crew } = situation;
  const facts = readFacts(subject?.facts);
  const job = jobFrom("dnd-2024", FIELDS, situation, {
    ...(facts && itemValues(facts)),
    crew: crew.length,
    sourceOfMaterials: settings.sourceOfMaterials,
  });
  return { ...job, team: crew.map(memberOf), ...(subject?.facts && { facts: subject.facts }) };
}
