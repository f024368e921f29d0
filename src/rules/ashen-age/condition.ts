import { text } from "../../core/text";
import type { Field } from "../contract/field";
import { readComplete, readFields } from "../contract/values";
import type { Gear, WearContext } from "../contract/wear";
import { fieldsOf, flag, HINT, integer, row, select, type ValuesOf } from "../kit/table";
import { levelOf, QUALITIES, qualityName, raised } from "./quality";
import type { Settings } from "./settings";

const KINDS = ["armour", "melee", "ranged", "thrown", "other"] as const;

const EDITED = {
  built: select(QUALITIES, qualityName, "normal"),
  current: select(QUALITIES, qualityName, "normal"),
  destroyed: flag(),
  jammed: flag(),
  score: integer(null, 0, 100, HINT),
  kind: select(KINDS, (kind) => text(`ashen-age.kind.${kind}`), null, HINT),
  pv: integer(null, 0, 1000, HINT),
  maxDamage: integer(null, 0, 1000, HINT),
  locations: row<string[]>("words", [], HINT),
  magazine: select(["yes", "no"], (answer) => text(`ashen-age.magazine.${answer}`), null, HINT),
  failureEffect: row<string>("text", "", HINT),
  scrounged: flag(),
  partsShare: row<number | null>("number", null, { min: 0, hint: true }),
};

/** Rule 25: misfires count only within the combat that they happened in. */
const COUNTED = { misfires: integer(0, 0, 1e9), misfireCombat: row<string>("text", "") };

export type Condition = ValuesOf<typeof EDITED & typeof COUNTED>;

const keyOf = (name: string) => `ashen-age.condition.${name}`;
const STORED = fieldsOf({ ...EDITED, ...COUNTED }, keyOf);

export const EDITED_FIELDS = fieldsOf(EDITED, keyOf);

export const NEW_CONDITION = readFields(STORED, {}).values as Condition;

export function readCondition(stored: unknown): Condition | undefined {
  return readComplete(STORED, stored) as Condition | undefined;
}

/** Rule 1: one level down, and below Improvised it is destroyed. */
export function worsened(condition: Condition): Condition {
  const current = QUALITIES[levelOf(condition.current) - 1];
  return current ? { ...condition, current } : { ...condition, destroyed: true };
}

/** Rule 17. Only a GM's overrule gets a destroyed item this far, and it comes back as Improvised. */
export function mended(condition: Condition): Condition {
  if (condition.destroyed) return { ...condition, destroyed: false, current: "improvised" };
  return { ...condition, current: raised(condition.current) };
}

/** Rule 21. */
export function scoreOf({ score, current }: Condition, settings: Settings): number {
  return (score ?? settings.reliabilityScore) + settings[`${current}Reliability`];
}

/** The item as the game system sees it, with the table's corrections. */
export function gearOf(condition: Condition, { gear }: WearContext): Gear {
  return {
    ...gear,
    kind: condition.kind ?? gear.kind,
    pv: condition.pv ?? gear.pv,
    maxDamage: condition.maxDamage ?? gear.maxDamage,
    magazine: condition.magazine ? condition.magazine === "yes" : gear.magazine,
  };
}

/** Armour's PV, or a weapon's maximum damage, where nobody has said what it is. */
export function missingNumbers(condition: Condition, context: WearContext): Field[] {
  const gear = gearOf(condition, context);
  const name = gear.kind === "armour" ? "pv" : "maxDamage";
  if (!gear.numbersUnknown || gear.kind === "other" || gear[name] !== null) return [];
  const hint = text("ashen-age.wear.askedOnce");
  return EDITED_FIELDS.filter((field) => field.name === name).map((field) => ({ ...field, hint }));
}

export function locationField({ locations }: Settings): Field {
  const options = locations.map((name) => ({ value: name, label: text("plain", { text: name }) }));
  return { name: "location", label: text("wear.location"), type: "select", initial: null, options };
}

export function covers({ locations }: Condition, location?: string): boolean {
  return !location || !locations.length || locations.some((own) => own.toLowerCase() === location.toLowerCase());
}
